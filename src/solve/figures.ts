// Turns a solution into a report's figures, and decides whether they can be called exact.

import { LIMITS } from "../base/limits.js";
import type { Chain } from "../chain/chain.js";
import { hasRemainder, REMAINDER } from "../chain/chain.js";
import { goalScores, SCORE, type Scores } from "../game/goal.js";
import { STEPS } from "../game/referee.js";
import type { Chance, Measure, Report } from "../game/report.js";
import type { Solution } from "./solution.js";

/** A smaller chance has lost digits. */
const SMALLEST_EXACT = 1e-300;
/** Bounds are moved outward by this fraction, to hold in spite of rounding. */
const ROUNDING = 1e-12;

export type Figures = Pick<Report, "method" | "outcomes" | "endless" | "measures">;

/** Which ways the part that was not worked out could move a mean. */
interface Leeway {
  canRise: boolean;
  canFall: boolean;
}

export function figuresOf(chain: Chain, solution: Solution): Figures {
  const { flow, chances, isPossible, regret, values } = solution;
  // What was never explored could have changed a decision, even if the chosen ones avoid it.
  const isPartial = flow.isPossible[REMAINDER] === 1 || (values !== undefined && hasRemainder(chain));
  const isLoose = isPartial || flow.stuck > 0;
  // Each visit to a state can lose a little to underflow.
  const smallest = Math.max(SMALLEST_EXACT, flow.steps * 1e-310);
  const hasTiny = chances.some((chance, outcome) => isPossible[outcome] && chance < smallest);
  const isExact = !isLoose && !hasTiny && !(flow.canBeEndless && flow.endless < smallest);

  const outcomes = chain.outcomes.map((name, outcome) => [name, chanceOf(outcome)] as const);
  const steps = flow.canBeEndless ? Number.POSITIVE_INFINITY : flow.steps;
  const measures: [string, Measure][] = [[STEPS, meanOf(steps, 0, { canRise: true, canFall: false })]];
  for (const [tally, { name, rises, falls }] of chain.tallies.entries()) {
    const leeway = { canRise: rises || !falls, canFall: falls };
    measures.push([name, meanOf(flow.gains[tally] ?? 0, flow.losses[tally] ?? 0, leeway)]);
  }
  for (const [name, sums] of finalMeasures(chain, solution)) measures.push([name, measureOf(sums)]);
  const scores = goalScores(solution.goal);
  if (scores !== undefined) measures.push([SCORE, scoreOf(scores)]);
  return {
    method: isExact ? "exact" : "bounded",
    outcomes: Object.fromEntries(outcomes),
    endless: isPartial || isPossible.includes(true) ? Math.min(1, flow.endless) : 1,
    measures: Object.fromEntries(measures),
  };

  function chanceOf(outcome: number): Chance {
    const known = Math.min(1, chances[outcome]);
    const isOnlyEnd =
      !isPartial && !flow.canBeEndless && isPossible.every((possible, other) => possible === (other === outcome));
    if (isOnlyEnd) return { probability: 1, low: 1, high: 1 };
    if (isExact || (!isPartial && !isPossible[outcome])) return { probability: known, low: known, high: known };
    const low = known < smallest ? 0 : Math.max(0, known * (1 - ROUNDING) - regret);
    const high = Math.min(1, Math.max(smallest, (known + solution.gap + flow.stuck) * (1 + ROUNDING)));
    return { probability: known < smallest ? high / 2 : known, low, high };
  }

  function meanOf(gains: number, losses: number, { canRise, canFall }: Leeway): Measure {
    if (!Number.isFinite(gains + losses)) return isExact ? { mean: null } : { mean: null, low: null, high: null };
    const noise = ROUNDING * (gains + losses);
    const mean = Math.abs(gains - losses) < noise / 10 ? 0 : gains - losses;
    if (isExact) return { mean };
    return { mean, low: isLoose && canFall ? null : mean - noise, high: isLoose && canRise ? null : mean + noise };
  }

  function scoreOf(scores: Scores): Measure {
    const parts = Object.entries(scores).map(([name, score]) => score * chances[chain.outcomes.indexOf(name)]);
    const total = (sign: number): number => parts.reduce((sum, part) => sum + Math.max(0, sign * part), 0);
    const measure = meanOf(total(1), total(-1), { canRise: false, canFall: false });
    if (isExact) return measure;
    const [least, most] = [Math.min(0, ...Object.values(scores)), Math.max(0, ...Object.values(scores))];
    const unknown = flow.chances[REMAINDER] + flow.stuck;
    const low = Math.max(least, (measure.low ?? 0) + least * unknown - (most - least) * regret);
    return { ...measure, low, high: Math.min(most, (measure.high ?? 0) + most * unknown + (most - least) * regret) };
  }

  /** The mean is over the fights that end and report the measure. */
  function measureOf({ reported, gains, losses, canFall, isChance, byValue }: Sums): Measure {
    const share = reported + (isLoose ? solution.gap + flow.stuck : 0);
    const measure = meanOf(gains / share, losses / share, { canRise: true, canFall });
    if (isChance) measure.isChance = true;
    if (isChance && !isExact) measure.high = Math.min(1, ((gains + share - reported) / share) * (1 + ROUNDING));
    if (byValue === undefined) return measure;
    const distribution = [...byValue].filter(([, chance]) => chance >= smallest).sort(([a], [b]) => a - b);
    return { ...measure, distribution };
  }
}

/** One of the game's `measures()`, added up over the endings. */
interface Sums {
  /** The chance of an ending that has it. */
  reported: number;
  gains: number;
  losses: number;
  canFall: boolean;
  isChance: boolean;
  /** The chance of each value, unless there are too many to list. */
  byValue: Map<number, number> | undefined;
}

function finalMeasures({ endings, measures }: Chain, { flow }: Solution): Map<string, Sums> {
  const byName = new Map<string, Sums>();
  for (let ending = REMAINDER + 1; ending < endings.length; ending++) {
    if (!flow.isPossible[ending]) continue;
    const chance = flow.chances[ending];
    for (const { name, values, isChance } of measures) {
      const value = values[ending];
      if (Number.isNaN(value)) continue;
      const sums = byName.get(name) ?? {
        reported: 0,
        gains: 0,
        losses: 0,
        canFall: false,
        isChance,
        byValue: new Map(),
      };
      sums.reported += chance;
      sums[value > 0 ? "gains" : "losses"] += Math.abs(value) * chance;
      sums.canFall ||= value < 0;
      sums.byValue?.set(value, (sums.byValue.get(value) ?? 0) + chance);
      if (sums.byValue?.size === LIMITS.distributionValues + 1) sums.byValue = undefined;
      byName.set(name, sums);
    }
  }
  return byName;
}
