import { grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { outOfReach } from "../../base/out-of-reach.js";
import { START } from "../../chain/chain.js";
import type { Measure } from "../../game/report.js";
import { type Distribution, SMALLEST_EXACT } from "../figures.js";
import type { Flow, Stall } from "../flow.js";
import type { LoopSolver } from "../loops/loop-solver.js";
import { type Amounts, LevelFlow } from "./level-flow.js";
import { type Level, Levels } from "./levels.js";

/** The list stops where no more than this lies beyond either end. */
const TAIL = 1e-13;
/** A total with less chance is not followed. Where amounts have both signs, it could come back to a listed one. */
const FAINT = { oneWay: 1e-18, bothWays: 1e-25 };
/** Totals closer than this fraction of the smallest amount differ only by rounding, as 0.1 + 0.2 and 0.3 do. */
const GRAIN = 1e-6;
const WORK_PER_LEVEL = 400;

/**
 * The distribution of `steps` or a tally. Chance is followed one total at a time: as far as it can go while nothing
 * is added, loops included, and then on to other totals. A fight in `runningOn` has no last total, and is left out.
 * Once the totals prove to be many, `estimateValues` is asked whether they will be far too many.
 */
export function totalsOf(
  flow: Flow,
  amounts: Amounts,
  runningOn: Stall[],
  loops: LoopSolver,
  estimateValues: () => number,
  deviation = 0,
): Pick<Measure, "distribution" | "goesOn"> {
  const { effort } = loops;
  const levelFlow = new LevelFlow(flow, amounts, runningOn, loops);
  const { smallest, largest, rises, falls } = levelFlow;
  if (deviation > LIMITS.shownValues * largest || flow.stuck > 0) throw tooManyValues();
  const levels = new Levels(GRAIN * Math.min(smallest, 1), rises);
  const faint = rises && falls ? FAINT.bothWays : FAINT.oneWay;
  const ended = new Map<number, [value: number, chance: number]>();
  levels.send(levels.at(0), START, 1);
  let hasLookedAhead = false;
  // The range of all totals that a fight may end with, listed or not.
  let [lowest, highest] = [Infinity, -Infinity];
  for (let level = levels.take(), taken = 0; level !== undefined; level = levels.take(), taken++) {
    if (!hasLookedAhead && taken + levels.size > LIMITS.distributionValues) {
      hasLookedAhead = true;
      if (estimateValues() > 2 * LIMITS.shownValues) throw tooManyValues();
    }
    if (level.chance >= faint) levelFlow.follow(level, levels);
    else if (level.chance > 0) {
      lowest = Math.min(lowest, falls ? -Infinity : tidy(level));
      highest = Math.max(highest, rises ? Infinity : tidy(level));
    }
    if (level.ended > 0) ended.set(level.key, [tidy(level), level.ended + (ended.get(level.key)?.[1] ?? 0)]);
    if (ended.size + levels.size > 2 * LIMITS.shownValues) throw tooManyValues();
    effort.spend(WORK_PER_LEVEL);
    if (effort.spent > 1 || levels.bytes > effort.allowance.spareBytes) {
      throw outOfReach("The fight has too many positions, with too many totals at each.");
    }
  }
  const distribution = [...ended.values()].sort(([a], [b]) => a - b);
  const ends = [distribution[0], distribution.at(-1)];
  dropTail(distribution.reverse(), falls || levelFlow.dropsFaintNodes).reverse();
  dropTail(distribution, rises || levelFlow.dropsFaintNodes);
  if (distribution.length > LIMITS.shownValues) throw tooManyValues();
  if (distribution.length === 0) return { distribution };
  const [first, last] = [distribution[0], distribution[distribution.length - 1]];
  const goesOn = [
    ...(first !== ends[0] || lowest < first[0] || first[1] < SMALLEST_EXACT ? ["below" as const] : []),
    ...(last !== ends[1] || highest > last[0] ? ["above" as const] : []),
  ];
  return { distribution, ...(goesOn.length > 0 && { goesOn }) };
}

function tooManyValues(): Error {
  return outOfReach(`It has more than ${grouped(LIMITS.shownValues)} values.`);
}

function tidy({ key, total }: Level): number {
  return key === 0 ? 0 : Number.isInteger(total) ? total : Number(total.toPrecision(11));
}

/** An end that was not followed all the way has lost digits. */
function dropTail(distribution: Distribution, wasCutShort: boolean): Distribution {
  for (let tail = 0; wasCutShort && distribution.length > 1; distribution.pop()) {
    tail += distribution[distribution.length - 1][1];
    if (tail > TAIL) break;
  }
  return distribution;
}
