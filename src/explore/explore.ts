// Decides how far to explore: to the end, or until the bounds are tight, or no further because it is hopeless.
import { grouped } from "../base/error.js";
import type { Explorer } from "./explorer.js";
import { describeLargestFields } from "./largest-fields.js";
import { estimateUnknownStates, findsLongFight } from "./scout.js";

/** What solving the graph so far shows about the part that is missing. */
export interface Uncertainty {
  /** The widest distance between an outcome's bounds. */
  gap: number;
  /** Whether that is too small to touch any digit that a report shows. */
  isTight: boolean;
}

export interface Exploration<Solution> {
  /** Set if the graph was solved on the way, as it now stands. */
  solution?: Solution;
  /** Why exploring stopped short, if it did. */
  shortfall?: string;
  /** The states seem to have no end, so a wide bound may be the only answer there is. */
  isOpenEnded: boolean;
}

// In runs of a short step, of which a second holds five to ten million.
const FIRST_CHECKPOINT = 2e6;
const PATIENCE_WITH_LOOSE_BOUNDS = 4e6;
const MOST_WORK_FOR_BOUNDS = 100e6;
const MOST_WORK = 4e8;
/** Asking for more states than the default asks for more time too. */
const WORK_PER_STATE_ALLOWED = 8;

/** The estimate of states to come is rough, so it must pass a limit this many times over. */
const BENEFIT_OF_DOUBT = 2;
/** States found for each one explored, past which the graph is growing like a tree. */
const FANNING_OUT = 2;
const SCOUT_STEPS = 60_000;
const LONG_FIGHT = 60_000;

export function explore<Solution extends Uncertainty>(
  explorer: Explorer,
  solve: () => Solution,
): Exploration<Solution> {
  let isFanningOut = false;
  for (let round = 1; ; round *= 2) {
    explorer.advance(Math.min(mostWork(explorer), FIRST_CHECKPOINT * round ** 2));
    if (explorer.isComplete) return { isOpenEnded: false };

    // Scouting a game whose steps are heavy must not cost more than exploring it did. With a key, it saves no rows.
    const comparableWork = explorer.model.index.usedKey ? explorer.stepWork : explorer.work;
    const effort = round * Math.min(1, (2 * explorer.expander.work) / comparableWork);
    isFanningOut ||= explorer.model.graph.states > FANNING_OUT * explorer.explored;
    const unknown = explorer.isFull ? 0 : estimateUnknownStates(explorer.model, SCOUT_STEPS * effort, isFanningOut);
    const excess = findExcess(explorer, unknown);
    const isOpenEnded = effort >= 0.25 && findsLongFight(explorer.model, LONG_FIGHT * Math.min(1, effort));
    if (excess === undefined && !isOpenEnded) {
      explorer.dive();
      continue;
    }

    const solution = tighten(explorer, solve, excess === undefined);
    if (explorer.isComplete) return { solution, isOpenEnded: false };
    const cause = excess ?? "The fight's states seem to have no end.";
    return {
      solution,
      isOpenEnded,
      shortfall: `${cause}\n${describeLargestFields(explorer.model.codec, explorer.samples)}`.trim(),
    };
  }
}

function mostWork({ budget }: Explorer): number {
  return Math.max(MOST_WORK, WORK_PER_STATE_ALLOWED * budget.maxStates);
}

/** The limit that the whole graph would pass, if `unknown` states are still to be found. */
function findExcess(explorer: Explorer, unknown: number): string | undefined {
  const { explored, budget, model } = explorer;
  const states = model.graph.states + unknown / BENEFIT_OF_DOUBT;
  if (explored > budget.maxStates || (unknown > 0 && states > budget.maxStates)) {
    return `The fight has too many states to solve exactly: more than the limit of ${grouped(budget.maxStates)}.`;
  }
  if (model.codec.atoms.isFull) return "The fight's fields hold too many different texts to solve exactly.";
  if ((explorer.bytes * states) / model.graph.states > explorer.mostBytes) {
    return `The fight has too many states to solve exactly in ${grouped(Math.round(explorer.mostBytes / 1e6))} MB of memory.`;
  }
  if ((explorer.work * states) / explored > mostWork(explorer)) {
    const ways = grouped(Math.round(explorer.expander.work / explored));
    return `The fight has too many states to solve exactly in a minute or two, at about ${ways} ways for each step to go.`;
  }
  return undefined;
}

/** Explores the likeliest states for as long as that narrows the bounds. */
function tighten<Solution extends Uncertainty>(
  explorer: Explorer,
  solve: () => Solution,
  isPatient: boolean,
): Solution {
  explorer.preferLikely();
  // In a hopeless game, breadth first may have spent everything on unlikely states. Give the other order one try.
  if (!isPatient) explorer.advance(explorer.work + FIRST_CHECKPOINT / 2);
  for (let gapBefore = 1; ; ) {
    const solution = solve();
    const { work } = explorer;
    if (solution.isTight || explorer.isComplete || explorer.isFull || work >= MOST_WORK_FOR_BOUNDS) return solution;
    const isPromising = solution.gap < gapBefore / 10;
    if (!isPromising && !(isPatient && work < PATIENCE_WITH_LOOSE_BOUNDS)) return solution;
    gapBefore = solution.gap;
    explorer.advance(2.5 * work);
  }
}
