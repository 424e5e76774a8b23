import type { Rules, ValuesOf } from "../rules/rule.js";
import type { Goal } from "./goal.js";
import type { Verdict } from "./targets.js";

/**
 * `exact`: right to 1e-9 relative, and 0 means impossible.
 * `bounded`: the truth is certainly between `low` and `high`.
 * `equilibrium`: worked out for a way of playing that no seat can better by more than `gain`. Others may exist.
 * `simulation`: `low` and `high` are a 95% interval.
 */
export type Method = "exact" | "bounded" | "equilibrium" | "simulation";

/** The odds of one game under one set of rule values. Plain data. */
export interface Report<R extends Rules = Rules, Outcome extends string = string> {
  game: string;
  rules: ValuesOf<R>;
  method: Method;
  /** Where the game has choices. */
  strategy?: string;
  /** Where the opponent has choices. */
  rival?: string;
  /** In their place, where the game has `toMove()`: the strategy of each seat that had a decision. */
  strategies?: Record<string, string>;
  /** The same seats' aims, for those that played `best` or `learned`. */
  goals?: Record<string, Goal>;
  /** The most that any seat could add to its own goal by playing otherwise, found by solving its best reply. */
  gain?: number;
  /** Best replies went round in circles, so other equilibria are likely, and their chances may differ by a point or two. */
  repliesCycle?: true;
  /** What the strategies were chosen for, where one of them was. */
  goal?: Goal;
  /** `best` was asked for and is out of reach, so the strongest strategy at hand took its place. */
  standsIn?: true;
  /** If it took the place of just one seat or team: the goal, by which the best play does at least as well as this. */
  floor?: Goal;
  /** Where the rival has choices: whether any is made in secret, at the same time as the player's. */
  isSimultaneous?: boolean;
  /** The fight has a `view`, so `best` and `learned` know only what their seats have seen. */
  hasView?: true;
  /** A sentence on what the strategies could see, where `faceUp` or `view` doesn't settle that. */
  assumes?: string;
  /** Where the first decision is mixed: by seat, the chance of each choice. */
  opening?: Record<string, Record<string, number>>;
  /** Unless simulated: the unfinished positions explored. */
  states?: number;
  /** If simulated. */
  games?: number;
  seed?: number;
  /** The outcomes, the measures and the tracks are for just these fights. */
  given?: Given;
  outcomes: Record<Outcome, Chance>;
  /** The chance that the fight never ends. In a bounded report, it is at least this. */
  endless: number;
  /** `steps`, the game's tallies and its `measures()`. */
  measures: Record<string, Measure>;
  /** Which of them are tallies. */
  tallies?: string[];
  /** For each field named in `track`: how it goes, from the start. */
  tracks?: Record<string, TrackPoint[]>;
  /** The sampled games that those come from. */
  tracked?: { games: number; seed: number };
  /** Whether each of the game's `targets` is met. */
  targets?: Verdict[];
  /** What this answer trusts: the game's speed-ups, and that what it keeps outside its fields doesn't change play. The audit checks them only by sampling. */
  restsOn?: ("key" | "defineRoll" | "outsideState")[];
  /** What the user should know about this answer, such as why it is not exact. */
  notices?: string[];
}

export interface Chance {
  probability: number;
  low: number;
  high: number;
}

/** A condition, with its chance among all fights. */
export interface Given extends Chance {
  name: string;
  /** If simulated: how many of the games met it. */
  games?: number;
}

/** What a report would say of the fights that meet a condition. If none does, only `given` means anything. */
export type Conditional = Required<Pick<Report, "given" | "method" | "outcomes" | "endless" | "measures">>;

/** A field after some steps, among the fights that are still going. The start is step 0. */
export interface TrackPoint {
  step: number;
  /** The share of the fights that are. */
  going: number;
  mean: number;
  /** The 10th and the 90th percentile. */
  low: number;
  high: number;
}

export interface Measure {
  /** `null` when infinite, or if its `share` is 0. */
  mean: number | null;
  /** If some fights don't report it: the share that do. The mean is of those, and the distribution adds up to this. */
  share?: number;
  /** The game gives it as a text, so it is a `TextMeasure`, with no mean. */
  isText?: true;
  /** Unless exact. `null` where there is no bound: with `high: null`, the mean is "at least `low`". */
  low?: number | null;
  high?: number | null;
  /** The game gives it as a boolean, so its mean is a chance. */
  isChance?: true;
  /** For a tally of a fight that can go on for ever: what it then gains in a step, in the long run. */
  perStep?: number;
  /** For the measures named in `show`. */
  standardDeviation?: number;
  /** The same: for each of `PERCENTILES`, the least value with that many percent at or under it. */
  percentiles?: Record<number, number | null>;
  /** Each value with its chance, lowest value first. */
  distribution?: [value: number, chance: number][];
  /** The ends beyond which there are more values, too rare to list. */
  goesOn?: ("below" | "above")[];
  /** Where simulated values were too many to list: each stands for those up to this fraction farther from 0. */
  rounding?: number;
  /** Where the distribution and the percentiles were simulated and the rest of the report was not: the games. */
  games?: number;
}

export interface TextMeasure extends Pick<Measure, "share"> {
  isText: true;
  /** Each text with its chance, the likeliest first. */
  distribution: [text: string, chance: number][];
}

/** Reports are typed for numbers, as nearly all who read them want, so this and `textsOf` convert. */
export function textMeasure(chances: TextMeasure["distribution"]): Measure {
  const distribution = chances.toSorted(([a, first], [b, second]) => second - first || (a < b ? -1 : 1));
  return { isText: true, distribution } satisfies TextMeasure as unknown as Measure;
}

export function textsOf(measure: Measure): TextMeasure["distribution"] {
  return measure.isText ? (measure as unknown as TextMeasure).distribution : [];
}

/** The names of the measures that have a mean. */
export function meansIn({ measures }: Pick<Report, "measures">): string[] {
  return Object.keys(measures).filter((name) => !measures[name].isText);
}

/** How many simulated games a report's figures are of. */
export function gamesCounted({ given, games }: Report): number | undefined {
  return given?.games ?? games;
}

/** The chance that a bounded report leaves unaccounted for. */
export function doubtIn({ outcomes, given }: Pick<Report, "outcomes" | "given">): number {
  const widths = Object.values(outcomes).map(({ low, high }) => high - low);
  return Math.max(...widths, given ? 1 - given.low / given.high : 0);
}

/** A measure that no fight reports. */
export const UNREPORTED: Measure = { mean: null, share: 0 };

/** Whether a report's figures are right to rounding, for the play that it names. */
export function isPrecise({ method, outcomes }: Report): boolean {
  return (
    method === "exact" || (method === "equilibrium" && Object.values(outcomes).every(({ low, high }) => low === high))
  );
}

/** About how far other equilibria may move a chance, where best replies don't settle. */
export const CYCLE_SPREAD = 0.02;

export const PERCENTILES = [1, 5, 10, 25, 50, 75, 90, 95, 99] as const;

/** How far some long work has come. `total` is absent where it can't be known. Practice counts in percent. */
export interface Progress {
  unit: "states" | "games" | "points" | "practice" | "questions";
  done: number;
  total?: number;
  /** In the browser, the odds by the games that have been played. */
  soFar?: Report;
}
