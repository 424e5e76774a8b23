import type { Dice } from "../dice/dice.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { RuleValues } from "../rules/rule.js";
import { type Chooser, type Decision, inOrder, SIDES } from "./decision.js";
import type { Game } from "./define-game.js";
import type { Fight } from "./fight.js";
import { AT_RANDOM } from "./players.js";
import { openTurn, outcomeIndex, playTurn, startFight } from "./referee.js";

/**
 * Gives two words that stand for a fight at a decision, until the next call. They depend on values, not on which copy
 * of an object holds them, so they are the same for a restored fight and a live one, in any thread. Take them after
 * `decisionAt`, as `choices()` may sort a field.
 */
export type Fingerprinter = (fight: Fight, decision: Decision, isOfKey: boolean) => Int32Array;

export function fingerprinterFor(game: Game, rules: RuleValues): Fingerprinter {
  const numbers = numberLookAlikes(game, rules);
  return (fight, decision, isOfKey) => {
    begin(isOfKey && fight.key ? fight.key() : fight, numbers);
    for (const side of SIDES) {
      add(decision[side].length);
      for (const option of inOrder(decision[side])) addValue(option);
    }
    return words;
  };
}

const SURVEY = { games: 40, steps: 50 };
const NO_NUMBERS: ReadonlyMap<object, number> = new Map();

/**
 * Constants can look alike and still differ, as two attacks made by one function do. These are numbered in the order
 * in which some seeded games meet them, which is the same in every thread.
 */
function numberLookAlikes(game: Game, rules: RuleValues): Map<object, number> {
  const firstGames = new Map<object, number>();
  const shared = new Set<object>();
  for (let number = 0; number < SURVEY.games; number++) {
    const [player, rival] = SIDES.map(
      (side): Chooser =>
        (fight, decision, rolls) => {
          begin(fight, NO_NUMBERS);
          for (const object of met.keys()) {
            if (!firstGames.has(object)) firstGames.set(object, number);
            else if (firstGames.get(object) !== number) shared.add(object);
          }
          return AT_RANDOM[side](fight, decision, rolls);
        },
    );
    const dice = new SeededDice(0, number);
    const turn = openTurn(dice, () => {});
    const fight = startFight(game, rules, dice);
    for (let step = 0; step < SURVEY.steps && outcomeIndex(game, fight) < 0; step++) {
      playTurn(fight, turn, { player, rival }, { dice, ownDice: dice });
    }
  }
  const constants = [...shared];
  const looks = constants.map((object) => String(begin(object, NO_NUMBERS)));
  const twins = constants.filter((_, place) => looks.indexOf(looks[place]) < place);
  return new Map(twins.map((object, place) => [object, place]));
}

const words = new Int32Array(2);
/** The objects met so far, in order: one that is met again adds its place. */
const met = new Map<object, number>();
let objectsMet = 0;
let lookAlikes = NO_NUMBERS;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);
/** The texts of functions and classes are long, and each is read once. */
const digests = new WeakMap<object, number>();

const [NUMBER, TEXT, OTHER, MET_BEFORE, LIST, END] = [1, 2, 3, 4, 5, 6];

function begin(root: unknown, numbers: ReadonlyMap<object, number>): Int32Array {
  words.fill(1);
  met.clear();
  objectsMet = 0;
  lookAlikes = numbers;
  addValue(root);
  return words;
}

/** Two lanes of multiply and shift, each with a constant of its own. */
function add(word: number): void {
  const high = Math.imul(words[0] ^ word, 0x9e3779b1);
  const low = Math.imul(words[1] + word, 0x85ebca6b);
  words[0] = high ^ (high >>> 15);
  words[1] = low ^ (low >>> 13);
}

function addValue(value: unknown): void {
  if (typeof value === "number") {
    // Adding 0 turns -0 into 0.
    double[0] = value + 0;
    add(NUMBER ^ halves[0]);
    add(halves[1]);
  } else if ((typeof value === "object" && value !== null) || typeof value === "function") addObject(value);
  else {
    add(typeof value === "string" ? TEXT : OTHER);
    addText(String(value));
  }
}

function addText(text: string): void {
  add(text.length);
  for (let at = 0; at < text.length; at++) add(text.charCodeAt(at));
}

function addObject(object: object): void {
  const place = met.get(object);
  // The engine makes one of a fight's own like functions, so meeting one again says nothing.
  if (place !== undefined && typeof object !== "function") {
    add(MET_BEFORE);
    add(place);
    return;
  }
  met.set(object, objectsMet++);
  if (lookAlikes.size > 0) add(lookAlikes.get(object) ?? -1);
  if (typeof object === "function") add(digestOf(object));
  else if (Array.isArray(object)) {
    add(LIST);
    for (const member of object) addValue(member);
  } else if (!isDice(object)) {
    add(digestOf(object.constructor ?? Object));
    if (object instanceof Map || object instanceof Set) for (const member of object) addValue(member);
    for (const name of Object.keys(object)) {
      addText(name);
      addValue((object as Record<string, unknown>)[name]);
    }
  }
  add(END);
}

/** A fight may keep the dice that `start` was given. They are no part of its state. */
function isDice(object: object): boolean {
  return "successes" in object && typeof (object as Dice).successes === "function" && "between" in object;
}

function digestOf(code: object): number {
  let digest = digests.get(code);
  if (digest === undefined) {
    digest = 0;
    for (const letter of String(code)) digest = Math.imul(digest ^ letter.charCodeAt(0), 0x01000193);
    digests.set(code, digest);
  }
  return digest;
}
