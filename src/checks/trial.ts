// A trial is one short, repeatable game that a check plays to see how the game behaves.
import { LIMITS } from "../base/limits.js";
import { SeededDice, tooManyDraws } from "../dice/seeded-dice.js";
import type { Decision } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import { type OpenTurn, openTurn } from "../game/referee.js";
import { Slip } from "../load/slips/slip.js";
import { LevelDice, type Settle } from "./level-dice.js";
import { type Table, TrialReferee } from "./trial-referee.js";

export type { Table };

export interface TrialOptions {
  /** The draws, steps and tallies after which the game is left unfinished. */
  length?: number;
  say?: OpenTurn["say"];
  /** Sees the fight when it has started and after each step, with the decision that led there. */
  watch?(fight: Fight, steps: number, last?: { decision?: Decision; turn: OpenTurn }): void;
  /** Hears of each draw, and may settle it. */
  settle?: Settle;
  /** Whether to leave the game unfinished now. */
  isOver?(): boolean;
}

/** All that the engines could see of one game: its draws, choices, tallies and ending. Fields are no part of it. */
export type Transcript = string[] & { hasMathRandom?: boolean };

const USUAL_LENGTH = 1500;
/** Bent dice can keep a sound loop going for ever. */
const BENT_DRAWS_IN_STEP = 5000;

const CONSOLE_METHODS = ["log", "info", "debug", "warn", "error", "table", "trace", "dir"] as const;

/**
 * Plays trial `number`. The odd ones bend half their draws to a rare result or an extreme, to reach the paths that a
 * few games would miss. A throw only ends the transcript: whether the real work meets it is for that work to find.
 */
export function playTrial(table: Table, number: number, options: TrialOptions = {}): Transcript {
  const { length = USUAL_LENGTH, say, watch, settle, isOver } = options;
  const transcript: Transcript = [];
  const luck = new SeededDice(1, number);
  const isBent = number % 2 === 1;
  let draws = 0;
  const dice = new LevelDice(number, (ways, terms) => {
    if (++draws > BENT_DRAWS_IN_STEP && (isBent || settle)) throw new Error("The dice were bent too far.");
    if (draws > LIMITS.drawsPerStep) throw new Slip(tooManyDraws().message);
    if (transcript.length < length) transcript.push(`draw ${ways} ${terms}`);
    return settle?.(ways, terms) ?? (isBent ? bend(luck, ways) : undefined);
  });
  const turn = openTurn(
    dice,
    (name, amount = 1) => void (transcript.length < length && transcript.push(`tally ${name} ${amount}`)),
    say,
  );
  let randomsDice: SeededDice | undefined;
  const mathRandom = (): number => {
    transcript.hasMathRandom = true;
    randomsDice ??= new SeededDice(3, number);
    return randomsDice.between(0, 2 ** 32 - 1) / 2 ** 32;
  };
  try {
    inPrivate(() => {
      const referee = new TrialReferee(table, dice, number);
      const { fight } = referee;
      watch?.(fight, 0);
      for (let steps = 1; transcript.length < length && !isOver?.(); steps++) {
        const ending = referee.ending();
        if (ending !== undefined) return transcript.push(`end ${ending}`);
        draws = 0;
        const decision = referee.playTurn(turn);
        transcript.push(`step ${decision ? describe(decision, turn) : ""}`);
        watch?.(fight, steps, { decision, turn });
      }
    }, mathRandom);
  } catch (thrown) {
    if (thrown instanceof Slip) throw thrown;
    transcript.push("throw");
  }
  return transcript;
}

export function areAlike(a: Transcript, b: Transcript): boolean {
  return a.length === b.length && a.every((event, index) => event === b[index]);
}

/** Runs a game's code with no console, and with a `Math.random` that repeats. */
export function inPrivate<Result>(gameCode: () => Result, mathRandom = (): number => 0.5): Result {
  const [methods, { random }] = [CONSOLE_METHODS.map((name) => console[name]), Math];
  for (const name of CONSOLE_METHODS) console[name] = ignore;
  Math.random = function repeating(): number {
    // A fresh copy may have kept this function.
    return Math.random === repeating ? mathRandom() : Math.random();
  };
  try {
    return gameCode();
  } finally {
    for (const [index, name] of CONSOLE_METHODS.entries()) console[name] = methods[index];
    Math.random = random;
  }
}

function bend(luck: SeededDice, ways: number): number | undefined {
  luck.beginStep();
  if (ways === Infinity || luck.chance(0.5)) return undefined;
  return luck.pick([0, ways - 1, luck.between(0, ways - 1)]);
}

/** By place, since a choice may be named for a unit whose number differs from game to game. */
function describe({ player, rival }: Decision, { choice, rivalChoice = choice }: OpenTurn): string {
  return `${player.indexOf(choice ?? "")}/${player.length} ${rival.indexOf(rivalChoice ?? "")}/${rival.length}`;
}

function ignore(): void {}
