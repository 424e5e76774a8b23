// Decides how far to explore: to the end, or until the bounds are tight, or no further because it is hopeless.
import { grouped } from "../base/error.js";
import { outOfReach } from "../base/out-of-reach.js";
import type { Chain } from "../chain/chain.js";
import { adviceOnSize } from "./advice.js";
import { mostBytes, mostWork, tooLong } from "./budget.js";
import type { Explorer } from "./explorer.js";
import { estimateUnknownStates, findsLongFight } from "./scout.js";
import { refuseIfHopeless } from "./wide-steps.js";

/** What solving a chain shows about the part of it that is missing. */
export interface Uncertainty {
  /** The widest distance between an outcome's bounds. */
  gap: number;
  /** Whether that is too small to touch any digit that a report shows. */
  isTight: boolean;
}

export type Solver<Solution> = (chain: Chain, spareBytes: number) => Solution;

export interface Extent<Solution> {
  /** Whether the chain is worth solving. It may be so with wide bounds, if the fight has no end to simulate to. */
  isOfUse: boolean;
  /** Set if the chain was solved on the way, as it now stands. */
  solution?: Solution;
  /** Why exploring stopped short, if it did. */
  shortfall?: string;
}

/** Bounds further apart than this say less than a simulation does, with its means and distributions. */
export const WIDEST_USEFUL_GAP = 1e-4;
/** Bounds this close are the same to the six digits that are printed, so there is nothing to mend. */
const UNSEEN_GAP = 1e-7;
/** Bounds this far apart say nothing at all. */
const WIDEST_GAP = 1 - WIDEST_USEFUL_GAP;

/** The work after which to scout ahead: soon, to refuse what is hopeless, and again when more is known. */
export const FIRST_LOOK = 1e6;
const SECOND_LOOK = 25 * FIRST_LOOK;
/** This much is spent on any game that shows promise, before settling for less than all of it. */
const SMALL_GAME = 3 * FIRST_LOOK;
/** The estimate of states to come is rough, so it must pass a limit that `--exact` can't lift this many times over. */
const BENEFIT_OF_DOUBT = 2;

/** The share of the effort that is spent before asking whether the end is any nearer, and again before the last look. */
const SHARE_ON_TRUST = 1 / 6;
/** A game that would take less memory than this for the whole effort has too few positions for walks to tell. */
const BYTES_ON_TRUST = 1.5e9;
/** The end is near if the positions seen to be left are no more than this share of those found. */
const LAST_STRETCH = 1 / 20;
/** Walks that see so many times more than it takes are believed in any game. */
const BEYOND_DOUBT = 3;
const ORIGINS = 10_000;
/** What is seen of a game from its first few positions can be so many times too little. */
const EARLY_UNDERCOUNT = 3;
const WAITING_SAMPLES = 500;

const NO_END_IN_SIGHT =
  'The fight has too many states to solve exactly, with no end in sight. "odds --exact" takes as long as it needs.';
const WHOLE = { isOfUse: true };

/** Sizes the game up from within a position that has taken more than a whole first look. */
export function lookFromWideStep(explorer: Explorer, row: Int32Array): void {
  const { budget, explored } = explorer;
  if (budget.isPatient || budget.quickWork !== undefined) return;
  refuseIfHopeless(explorer, row, workPerPosition(explorer, explored + 1));
}

export function exploreFarEnough<Solution extends Uncertainty>(
  explorer: Explorer,
  solve: Solver<Solution>,
): Extent<Solution> {
  if (explorer.budget.quickWork !== undefined) return { isOfUse: explorer.advance(Infinity) };

  if (explorer.advance(FIRST_LOOK)) return WHOLE;
  const forecast = { found: explorer.bench.meter.found, unknown: scout(explorer) };
  const excess = findExcess(explorer, forecast.unknown);
  if (excess !== undefined) return settleForBounds(explorer, solve, excess);
  if (findsLongFight(explorer.bench)) return explorer.advance(SMALL_GAME) ? WHOLE : settleForBounds(explorer, solve);

  explorer.dive();
  if (explorer.advance(SECOND_LOOK)) return WHOLE;
  const lateExcess = findExcess(explorer, scout(explorer));
  if (lateExcess !== undefined) return settleForBounds(explorer, solve, lateExcess);

  // Diving leaves the likeliest positions to the last, so from here on there are no bounds to speak of.
  for (const share of [SHARE_ON_TRUST, 2 * SHARE_ON_TRUST]) {
    if (explorer.advance(share * mostWork(explorer.budget))) return WHOLE;
    const unknown = scout(explorer);
    // Only the earlier look at a game of many positions is worth a risk.
    const isBold = share === SHARE_ON_TRUST && explorer.bytes >= share * BYTES_ON_TRUST;
    const isReceding = isEndReceding(explorer, forecast, isBold ? unknown : unknown / BEYOND_DOUBT);
    const cause = isReceding ? NO_END_IN_SIGHT : findExcess(explorer, unknown);
    if (cause !== undefined) return { isOfUse: false, shortfall: explain(explorer, cause) };
  }
  return explorer.advance(Infinity) ? WHOLE : { isOfUse: false, shortfall: explain(explorer, findExcess(explorer, 0)) };
}

/** About how many positions are still to be found. There is no need to look if those found are too many already. */
function scout(explorer: Explorer): number {
  const { bench, budget, explored } = explorer;
  if (findExcess(explorer, 0) !== undefined) return 0;
  const affordable = Math.min(budget.maxStates, mostWork(budget) / workPerPosition(explorer));
  return estimateUnknownStates(bench, BENEFIT_OF_DOUBT * affordable, explored, explorer.waiting(ORIGINS));
}

/**
 * Walks can't size a game whose positions mostly take good play to reach. That shows when exploring has found far more
 * than they foresaw, and yet they see more to come than they did at first.
 */
function isEndReceding(explorer: Explorer, forecast: { found: number; unknown: number }, unknown: number): boolean {
  const { found } = explorer.bench.meter;
  if (explorer.budget.isPatient) return false;
  if (found < BENEFIT_OF_DOUBT * (forecast.found + forecast.unknown)) return false;
  return unknown > Math.max(forecast.unknown, LAST_STRETCH * found);
}

/** It errs low while few are known, as a game's first steps are often its widest, and the rest share their work. */
function averageWork({ work, explored }: Explorer, begun = explored): number {
  return work / (begun + 30 * Math.sqrt(begun + 1));
}

/** Early on, the positions to come are given the benefit of sharing their work. Later, those explored show if they do. */
function workIfShared({ work, expander, bench }: Explorer): number {
  return work < SECOND_LOOK ? EARLY_UNDERCOUNT * expander.general.pathsIfShared * bench.states.workPerPath : Infinity;
}

function workPerPosition(explorer: Explorer, begun?: number): number {
  return Math.min(averageWork(explorer, begun), workIfShared(explorer));
}

/** The limit that the whole chain would pass, if `unknown` positions are still to be found. */
function findExcess(explorer: Explorer, unknown: number): string | undefined {
  const { explored, budget, bench } = explorer;
  const { found } = bench.meter;
  const states = found + unknown / BENEFIT_OF_DOUBT;
  if (states > budget.maxStates) {
    return `The fight has too many states to solve exactly: more than the limit of ${grouped(budget.maxStates)}.`;
  }
  if (bench.states.codec.atoms.isFull) return "The fight's fields hold too many different texts to solve exactly.";
  if ((explorer.bytes * states) / found > mostBytes(budget)) {
    if (budget.isShared) throw outOfReach("The fight needs more than its share of the memory.");
    return `The fight has too many states to solve exactly in ${grouped(Math.round(mostBytes(budget) / 1e6))} MB of memory.`;
  }
  const toCome = Math.min(
    (found - explored + unknown) * averageWork(explorer),
    (found - explored + EARLY_UNDERCOUNT * unknown) * workIfShared(explorer),
  );
  return explorer.work + toCome >= mostWork(budget) ? tooLong(budget) : undefined;
}

/** Explores the likeliest positions for as long as that narrows the bounds. With no `excess`, they have no end. */
function settleForBounds<Solution extends Uncertainty>(
  explorer: Explorer,
  solve: Solver<Solution>,
  excess?: string,
): Extent<Solution> {
  const { budget } = explorer;
  explorer.preferLikely();
  // Breadth first may have spent everything on unlikely positions, so the other order gets a try.
  explorer.advance(explorer.work + FIRST_LOOK / 4);
  let solution: Solution;
  for (let gapBefore = 1; ; gapBefore = solution.gap) {
    solution = solve(explorer.chain(), mostBytes(budget) - explorer.bytes);
    if (explorer.isComplete) return { isOfUse: true, solution };
    const isPromising = solution.gap < gapBefore / 10 || (explorer.work < SMALL_GAME && solution.gap < WIDEST_GAP);
    // Solving again and again costs as much as exploring does.
    const isAffordable = !explorer.isFull && explorer.work < mostWork(budget) / 4;
    if (solution.isTight || !isPromising || !isAffordable) break;
    explorer.advance(2.5 * explorer.work);
  }
  const { gap } = solution;
  if (solution.isTight || gap <= UNSEEN_GAP) return { isOfUse: true, solution };
  const isOfUse = gap <= WIDEST_USEFUL_GAP || (gap < WIDEST_GAP && (!excess || findsLongFight(explorer.bench)));
  return { isOfUse, solution, shortfall: explain(explorer, excess) };
}

function explain(explorer: Explorer, cause = "The fight's states seem to have no end."): string {
  // Those explored may be very few, or all from one corner.
  const samples = [...explorer.samples, ...explorer.waiting(WAITING_SAMPLES)];
  return `${cause}\n${adviceOnSize(explorer.bench.states, samples)}`.trim();
}
