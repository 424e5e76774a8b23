// Turns a solution into a report's figures, and decides whether they can be called exact.

import { LIMITS } from "../base/limits.js";
import { type FinalMeasure, REMAINDER, type Tally } from "../chain/chain.js";
import { goalName, goalScores, SCORE, type Scores } from "../game/goal.js";
import { STEPS } from "../game/referee.js";
import { type Chance, type Measure, type Report, textMeasure, UNREPORTED } from "../game/report.js";
import { scoresByOutcome } from "./decisions/objective.js";
import type { Flow } from "./flow.js";
import type { Solution } from "./solution.js";

/** A smaller chance has lost digits. */
export const SMALLEST_EXACT = 1e-300;
/** Bounds are moved outward by this fraction, to hold in spite of rounding. */
export const ROUNDING = 1e-12;

/** The chance of each value, lowest value first. */
export type Distribution = [value: number, chance: number][];

/** How far the part that was not worked out could move a mean. */
interface Leeway {
  down: number;
  up: number;
}

export function figuresOf(solution: Solution): Pick<Report, "method" | "outcomes" | "endless" | "measures"> {
  const { goal, play, flow, chances, isPossible, gap, regret } = solution;
  const { chain } = flow;
  const canBeEndless = flow.stalls.length > 0;
  // What was never explored could have changed a decision, even if the chosen ones avoid it.
  const isPartial = flow.isPossible[REMAINDER] === 1 || play?.isPartial === true || (regret > 0 && play === undefined);
  const isKnown = !isPartial && regret === 0;
  const isLoose = isPartial || flow.stuck > 0;
  // Each visit to a node can lose a little to underflow.
  const smallest = Math.max(SMALLEST_EXACT, flow.steps * 1e-310);
  const hasTiny = chances.some((chance, outcome) => isPossible[outcome] && chance < smallest);
  const isExact = play?.isExact !== false && !isLoose && !hasTiny && !(canBeEndless && flow.endless < smallest);

  const scores = chain.menus.some(({ seat }) => seat !== undefined) ? undefined : goalScores(goal);
  const measures: (readonly [string, Measure | undefined])[] = [
    [STEPS, meanOf(STEPS, canBeEndless ? Number.POSITIVE_INFINITY : flow.steps, 0, unbounded(false, true))],
    ...chain.tallies.map((tally, index) => [tally.name, tallyOf(tally, index)] as const),
    ...chain.measures.map((measure) => [measure.name, measureOf(measure)] as const),
    [SCORE, scores && scoreOf(scores)],
  ];
  return {
    method: isExact ? "exact" : "bounded",
    outcomes: Object.fromEntries(chain.outcomes.map((name, outcome) => [name, chanceOf(outcome)])),
    endless: isPartial || isPossible.includes(true) ? Math.min(1, flow.endless) : 1,
    measures: Object.fromEntries(measures.filter((entry): entry is [string, Measure] => entry[1] !== undefined)),
  };

  function chanceOf(outcome: number): Chance {
    const known = Math.min(1, chances[outcome]);
    const isOnlyEnd = !canBeEndless && isPossible.every((possible, other) => possible === (other === outcome));
    if (isKnown && isOnlyEnd) return { probability: 1, low: 1, high: 1 };
    if (isExact || (isKnown && !isPossible[outcome])) return { probability: known, low: known, high: known };
    const low = known < smallest ? 0 : Math.max(0, known * (1 - ROUNDING) - regret);
    const high = Math.min(1, Math.max(smallest, (known + gap + flow.stuck) * (1 + ROUNDING)));
    return { probability: known < smallest ? high / 2 : known, low, high };
  }

  function unbounded(canFall: boolean, canRise: boolean): Leeway {
    const reach = (can: boolean): number => (isLoose && can ? Number.POSITIVE_INFINITY : 0);
    return { down: reach(canFall), up: reach(canRise) };
  }

  function meanOf(name: string, gains: number, losses: number, { down, up }: Leeway): Measure {
    if (!Number.isFinite(gains + losses)) return isExact ? { mean: null } : { mean: null, low: null, high: null };
    const noise = ROUNDING * (gains + losses);
    const mean = Math.abs(gains - losses) < noise / 10 ? 0 : gains - losses;
    if (isExact) return { mean };
    const slack = noise + (name === goalName(goal) ? (play?.slack ?? 0) : 0);
    const [low, high] = [mean - slack - down, mean + slack + up].map((end) => (Number.isFinite(end) ? end : null));
    return { mean, low, high };
  }

  function tallyOf({ name, means, rises, falls }: Tally, index: number): Measure {
    const runsOn = flow.stalls.some(({ members }) => members.some((node) => means[chain.firstAction[node]] !== 0));
    const gains = runsOn ? Number.POSITIVE_INFINITY : flow.gains[index];
    return meanOf(name, gains, flow.losses[index], unbounded(falls, rises || !falls));
  }

  /** The mean is over the fights that end and report the measure. */
  function measureOf({ name, values, isChance, texts }: FinalMeasure): Measure {
    const found = finalDistribution(values, flow);
    const isPartly =
      canBeEndless || values.some((value, at) => at !== REMAINDER && flow.isPossible[at] && Number.isNaN(value));
    const reported = isPartly && {
      share: Math.min(
        1,
        found.reduce((sum, [, chance]) => sum + chance, 0),
      ),
    };
    if (texts) return { ...textMeasure(found.map(([text, chance]) => [texts[text], chance])), ...reported };
    if (found.length === 0) return { ...UNREPORTED, ...(isChance && { isChance }) };
    const unknown = isLoose ? gap + flow.stuck : 0;
    const share = found.reduce((sum, [, chance]) => sum + chance, unknown);
    const leeway = isChance ? { down: 0, up: unknown / share } : unbounded(found[0][0] < 0, true);
    const mean = meanOf(name, partOf(found, 1) / share, partOf(found, -1) / share, leeway);
    const distribution = found.filter(([, chance]) => chance >= smallest);
    return {
      ...(isChance ? { ...within(mean, 0, 1), isChance } : mean),
      ...reported,
      ...(found.length <= LIMITS.distributionValues && { distribution }),
      ...(distribution.length < found.length && { goesOn: ["below", "above"] }),
    };
  }

  function scoreOf(byName: Scores): Measure {
    const { least, most } = scoresByOutcome(chain, byName);
    const distribution = scoreDistribution(solution, byName);
    const unknown = flow.chances[REMAINDER] + flow.stuck;
    const leeway = { down: -least * unknown, up: most * unknown };
    return {
      ...within(meanOf(SCORE, partOf(distribution, 1), partOf(distribution, -1), leeway), least, most),
      distribution,
    };
  }
}

/** Of one of a game's `measures()`, given by ending. A value that can happen is listed, however small its chance. */
export function finalDistribution(values: Float64Array, { chances, isPossible }: Flow): Distribution {
  const byValue = new Map<number, number>();
  for (let ending = REMAINDER + 1; ending < values.length; ending++) {
    const value = values[ending];
    if (isPossible[ending] && !Number.isNaN(value)) byValue.set(value, (byValue.get(value) ?? 0) + chances[ending]);
  }
  return [...byValue].sort(([a], [b]) => a - b);
}

function scoreDistribution({ flow, chances }: Solution, scores: Scores): Distribution {
  const byScore = new Map([[0, flow.endless]]);
  for (const [outcome, score] of scoresByOutcome(flow.chain, scores).scores.entries()) {
    byScore.set(score, (byScore.get(score) ?? 0) + chances[outcome]);
  }
  return [...byScore].filter(([, chance]) => chance > 0).sort(([a], [b]) => a - b);
}

/** The size of the part of the mean that has this sign. */
function partOf(distribution: Distribution, sign: number): number {
  return distribution.reduce((sum, [value, chance]) => sum + Math.max(0, sign * value) * chance, 0);
}

/** Rounding and doubt must not take a mean outside the values that there are. */
function within(measure: Measure, least: number, most: number): Measure {
  const clamped = Object.entries(measure).map(([part, value]) => [
    part,
    value && Math.min(most, Math.max(least, value)),
  ]);
  return Object.fromEntries(clamped);
}
