// A trial is one short, repeatable game that a check plays to see how the game behaves.

import { LIMITS } from "../base/limits.js";
import { DrawTables } from "../dice/draw-tables.js";
import { withMathRandom } from "../dice/math-random.js";
import { ReplayDice, type Steer } from "../dice/replay-dice.js";
import { SeededDice, tooManyDraws } from "../dice/seeded-dice.js";
import { fixedRandom, naturally, type Random } from "../dice/steering.js";
import { type Decision, RIVAL } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { Slip } from "../game/game-fault.js";
import { atRandom, fixedSeats, type Players } from "../game/players.js";
import { finalMeasures, type OpenTurn, openTurn, outcomeIndex, playTurn, startFight } from "../game/referee.js";
import type { RuleValues } from "../rules/rule.js";

/** A game as a job plays it. Where a seat's strategy must first be worked out, a trial chooses at random. */
export interface Table {
  game: Game;
  rules: RuleValues;
  players: Players;
}

export interface TrialOptions {
  /** The draws, steps and tallies after which the game is left unfinished. */
  length?: number;
  say?: OpenTurn["say"];
  /** Sees the fight when it has started and after each step, with the decision that led there. */
  watch?(fight: Fight, steps: number, last?: { decision?: Decision; turn: OpenTurn }): void;
  /** Hears which of its `ways` each draw is about to fall, and may name another. */
  settle?(ways: number, way: number): number | undefined;
  /** Whether to leave the game unfinished now. */
  isOver?(): boolean;
  /** Hears what the game threw. */
  onThrow?(thrown: unknown): void;
}

/** All that the engines could see of one game: its draws, choices, tallies and ending. Fields are no part of it. */
export type Transcript = string[] & { hasMathRandom?: boolean };

const USUAL_LENGTH = 1500;
/** Bent dice can keep a sound loop going for ever. */
const BENT_DRAWS_IN_STEP = 5000;
const BENT_TOO_FAR = new Error("The dice were bent too far.");

const TABLES = new DrawTables(true);

const CONSOLE_METHODS = ["log", "info", "debug", "warn", "error", "table", "trace", "dir"] as const;

/**
 * Plays trial `number`. The odd ones bend half their draws to a rare result or an extreme, to reach the paths that a
 * few games would miss. A throw only ends the transcript: whether the real work meets it is for that work to find.
 */
export function playTrial(table: Table, number: number, options: TrialOptions = {}): Transcript {
  const { length = USUAL_LENGTH, say, watch, settle, isOver, onThrow } = options;
  const transcript: Transcript = [];
  const { game, rules, players } = table;
  const luck = fixedRandom(number);
  const byItsOdds = naturally(luck);
  const isBent = number % 2 === 1;
  const steer: Steer = (ways, chances, depth) => {
    if (depth >= BENT_DRAWS_IN_STEP && (isBent || settle)) throw BENT_TOO_FAR;
    if (depth >= LIMITS.drawsPerStep) throw new Slip(tooManyDraws().message);
    if (transcript.length < length) transcript.push(`draw ${ways} ${chances?.[0]}`);
    // Drawn even if it is then settled, so that the later draws fall as they would have.
    const way = isBent && luck() < 0.5 ? bend(luck, ways) : byItsOdds(ways, chances, depth);
    return settle?.(ways, way) ?? way;
  };
  const dice = new ReplayDice(TABLES);
  const choosersDice = new SeededDice(2, number);
  const rolls = { dice: choosersDice, ownDice: choosersDice };
  const turn = openTurn(
    dice,
    (name, amount = 1) => void (transcript.length < length && transcript.push(`tally ${name} ${amount}`)),
    say,
  );
  const mathRandom = (): number => {
    transcript.hasMathRandom = true;
    // A line may be picked with it, and that is no draw of the game's.
    return (say === undefined ? dice : choosersDice).random();
  };
  try {
    inPrivate(() => {
      const seats = fixedSeats(game, players).map((choose) => choose ?? atRandom);
      dice.reset(steer);
      const fight = startFight(game, rules, dice);
      watch?.(fight, 0);
      for (let steps = 1; transcript.length < length && !isOver?.(); steps++) {
        const outcome = outcomeIndex(game, fight);
        if (outcome >= 0)
          return transcript.push(`end ${game.outcomes[outcome]} ${Object.entries(finalMeasures(fight))}`);
        dice.reset(steer);
        const decision = playTurn(game, fight, turn, seats, rolls);
        transcript.push(`step ${decision ? describe(decision, turn) : ""}`);
        watch?.(fight, steps, { decision, turn });
      }
    }, mathRandom);
  } catch (thrown) {
    if (thrown instanceof Slip) throw thrown;
    if (thrown !== BENT_TOO_FAR) onThrow?.(thrown);
    transcript.push("throw");
  }
  return transcript;
}

export function areAlike(a: Transcript, b: Transcript): boolean {
  return a.length === b.length && a.every((event, index) => event === b[index]);
}

/** Runs a game's code with no console, and with a `Math.random` that repeats. */
export function inPrivate<Result>(gameCode: () => Result, mathRandom = (): number => 0.5): Result {
  const methods = CONSOLE_METHODS.map((name) => console[name]);
  for (const name of CONSOLE_METHODS) console[name] = ignore;
  try {
    return withMathRandom(mathRandom, gameCode);
  } finally {
    for (const [index, name] of CONSOLE_METHODS.entries()) console[name] = methods[index];
  }
}

function bend(luck: Random, ways: number): number {
  return [0, ways - 1, Math.floor(luck() * ways)][Math.floor(luck() * 3)];
}

/** By place, since a choice may be named for a unit whose number differs from game to game. */
function describe({ options }: Decision, { choice = "", rivalChoice = choice }: OpenTurn): string {
  return options.map((open, seat) => `${open.indexOf(seat === RIVAL ? rivalChoice : choice)}/${open.length}`).join(" ");
}

function ignore(): void {}
