// How some of a fight's fields go, step by step, in sampled games.
import { FairfightError, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { matchName } from "../base/names.js";
import { withMathRandom } from "../dice/math-random.js";
import { type Condition, meets } from "../game/condition.js";
import type { FixedSeats, Seats } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { Memories } from "../game/memory.js";
import { allAtRandom, atRandom } from "../game/players.js";
import { finalMeasures, openTurn, outcomeIndex, playTurn, startFight } from "../game/referee.js";
import type { TrackPoint } from "../game/report.js";
import { GameRolls } from "../game/streams.js";
import type { RuleValues } from "../rules/rule.js";
import { type Histogram, record } from "../simulate/sample.js";
import { percentilesIn } from "../simulate/statistics.js";
import { FieldSurvey } from "./fields.js";

export interface Tracking {
  rules: RuleValues;
  seed: number;
  /** Fields, getters or tallies, as typed. */
  names: readonly string[];
  /** The names of the game's tallies. */
  tallies: readonly string[];
  given?: Condition;
  games: number;
  /** Where the games are long. */
  mayPlayFewer: boolean;
  /** Some fights never end. */
  mayStall: boolean;
}

export interface Tracks {
  tracks: Record<string, TrackPoint[]>;
  played: number;
  /** Those that met the condition, or else all. */
  games: number;
}

/** A few seconds' worth. */
const USUAL_STEPS = 2e6;
/** Looking at a fight costs as much as many steps. */
const SURVEY = { games: 200, looks: 5000 };

type Table = Pick<Tracking, "rules" | "seed" | "given" | "mayStall">;
type Totals = ReadonlyMap<string, number>;
type Reader = (fight: Fight, totals: Totals) => unknown;

/** Game number `n` rolls the same dice as in a simulation. */
export function track(game: Game, choosers: FixedSeats, tracking: Tracking): Tracks {
  const { names, given, mayPlayFewer } = tracking;
  // A seat with no chooser never has a decision.
  const seats = choosers.map((choose) => choose ?? atRandom);
  const readers = readersFor(game, seats, tracking);
  const steps: { going: number; values: Map<string, Histogram> }[] = [];
  let [played, games, effort] = [0, 0, 0];
  for (; played < tracking.games && !(mayPlayFewer && effort >= USUAL_STEPS); played++) {
    const rows: unknown[][] = [];
    const isMet = watch(game, seats, tracking, played, (fight, totals) => {
      effort++;
      if (rows.length < LIMITS.trackedSteps) rows.push(readers.map((read) => read(fight, totals)));
    });
    if (given && !isMet) continue;
    games++;
    for (const [step, row] of rows.entries()) {
      steps[step] ??= { going: 0, values: new Map() };
      steps[step].going++;
      for (const [at, value] of row.entries()) {
        if (value !== undefined && value !== null) record(steps[step].values, names[at], amountOf(names[at], value));
      }
    }
  }
  const pointsOf = (name: string): TrackPoint[] =>
    steps.flatMap(({ going, values }, step) => {
      const histogram = values.get(name);
      if (histogram === undefined) return [];
      const { 10: low, 90: high } = percentilesIn(histogram, histogram.count) as Record<number, number>;
      return { step, going: going / games, mean: histogram.mean, low, high };
    });
  return { tracks: Object.fromEntries(names.map((name) => [name, pointsOf(name)])), played, games };
}

/** The names of the fields that random play shows to be worth tracking. */
export function trackable(game: Game, rules: RuleValues): string[] {
  const fields = surveyed(game, allAtRandom(game), { rules, seed: 0, mayStall: true }).measurable();
  return fields.map(({ name }) => name);
}

/** Plays one game, and shows the fight each time that it is still going. Gives whether it met the condition. */
function watch(
  game: Game,
  seats: Seats,
  { rules, seed, given, mayStall }: Table,
  number: number,
  look: (fight: Fight, totals: Totals) => void,
): boolean {
  const rolls = new GameRolls(seed, number);
  const totals = new Map<string, number>();
  const turn = openTurn(rolls.dice, (name, amount = 1) => void totals.set(name, (totals.get(name) ?? 0) + amount));
  const mostSteps = given && !mayStall ? LIMITS.steps : LIMITS.trackedSteps;
  const play = (): boolean => {
    const fight = startFight(game, rules, rolls.dice);
    const memories = Memories.of(game, fight);
    for (let steps = 0; steps < mostSteps; steps++) {
      const outcome = outcomeIndex(game, fight);
      if (outcome >= 0) return given !== undefined && meets(given, game.outcomes[outcome], finalMeasures(fight));
      look(fight, totals);
      rolls.dice.beginStep();
      playTurn(game, fight, turn, seats, rolls, memories);
    }
    return false;
  };
  return runGameCode(() => withMathRandom(() => rolls.dice.random(), play));
}

function surveyed(game: Game, seats: Seats, table: Table): FieldSurvey {
  const survey = new FieldSurvey();
  for (let [number, looks] = [0, 0]; number < SURVEY.games && looks < SURVEY.looks; number++)
    watch(game, seats, table, number, (fight) => looks++ < SURVEY.looks && survey.look(fight, false));
  return survey;
}

/** A field wins over a tally of its name. */
function readersFor(game: Game, seats: Seats, tracking: Tracking): Reader[] {
  const survey = surveyed(game, seats, tracking);
  return tracking.names.map((typed) => {
    try {
      return new Function("fight", `return ${survey.find(typed).code}`) as Reader;
    } catch (error) {
      const tally = matchName(typed, tracking.tallies);
      if (tally === undefined) throw error;
      return (_fight, totals) => totals.get(tally) ?? 0;
    }
  });
}

function amountOf(name: string, value: unknown): number {
  if (typeof value === "boolean" || Number.isFinite(value)) return Number(value);
  throw new FairfightError(
    `Only a number or a boolean can be tracked, and ${name} is ${quote(value)}.\n` +
      `Give the fight a getter that makes a number of it. For a list, try "size of ${name}" or "sum of ${name}".`,
  );
}
