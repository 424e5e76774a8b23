import type { Dice } from "../dice/dice.js";
import { type Decision, inOrder } from "./decision.js";
import type { Fight } from "./fight.js";

/**
 * Two words that stand for a fight at a decision. They depend on values alone, never on which copy of an object holds
 * them, so they are the same for a restored fight and a live one, in any thread. Take them after `decisionAt`, as
 * `choices()` may sort a field. The result is overwritten by the next call.
 */
export function fingerprint(fight: Fight, { player, rival }: Decision, isOfKey: boolean): Int32Array {
  words.fill(1);
  met.clear();
  addValue(isOfKey && fight.key ? fight.key() : fight);
  for (const options of [player, rival]) {
    add(options.length);
    for (const option of inOrder(options)) addValue(option);
  }
  return words;
}

const words = new Int32Array(2);
/** The objects met so far, in order: one that is met again adds its place. */
const met = new Map<object, number>();
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);
/** The texts of functions and classes are long, and each is read once. */
const digests = new WeakMap<object, number>();

const [NUMBER, TEXT, OTHER, MET_BEFORE, LIST, END] = [1, 2, 3, 4, 5, 6];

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
  } else if (typeof value === "object" && value !== null) addObject(value);
  else if (typeof value === "function") add(digestOf(value));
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
  if (place !== undefined) {
    add(MET_BEFORE);
    add(place);
    return;
  }
  met.set(object, met.size);
  if (Array.isArray(object)) {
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
