// Checks, by sampling, that the saved and restored fights behind a chain are the game that is really played.
// Each function returns if it finds no difference, and otherwise throws the likely cause.
import type { Chain } from "../../chain/chain.js";
import { evenly, fixedRandom, type Random } from "../../dice/steering.js";
import type { Explorer } from "../explorer.js";
import type { Workbench } from "../workbench.js";
import { ChainCheck } from "./chain-check.js";
import { checkChances } from "./chances.js";
import { checkLongestFight } from "./endurance.js";
import { lingeringStyle, plainStyles, stylesTowardOutcomes } from "./styles.js";
import { confirmLive, isUnfinished, type Move, planWalk, type Style } from "./walks.js";

// Budgets count the moves tried. A large chain earns more, as a share of what it took to explore.
const FIRST_LOOK = 50;
const MOST_MOVES_PER_STYLE_IN_SMALL_CHAIN = 1000;
const SHARE_OF_WORK = 0.0001;
/** The first walk of each style may go this far, whatever the budget, for what shows only late. */
const LONG_WALK = 2500;
/** A game that takes no more work than this is gone through again in full. A larger one is in part. */
const PROOF_WORK = 200_000;
/** A large game gets this part of the checks if it has no key and nothing can hide from the watcher. */
const CARE_IN_PLAIN_SIGHT = 0.2;
/** Steering takes a sweep over the whole chain, which in a large one is spent only on outcomes not yet seen. */
const LARGE_CHAIN = 500_000;

/** A quick look before exploring. Hidden state can make a small game seem endless, or make it throw. */
export function auditFirstSteps(bench: Workbench): void {
  const random = fixedRandom(1);
  for (const style of plainStyles(random)) {
    const budget = { moves: FIRST_LOOK };
    while (budget.moves > 0) playLive(bench, planWalk(bench, style, random, budget), random);
    bench.watcher.look();
  }
}

/** Where several chains of one game make one answer, each takes a `share` of the walks. */
export function auditChain(bench: Workbench, chain: Chain, explorer: Explorer, share = 1): void {
  const { shortcuts } = explorer;
  // A small game's work may all have been put down to one position.
  const work = explorer.work + explorer.costliest;
  const random = fixedRandom(2);
  const check = new ChainCheck(bench, chain);
  bench.watcher.look();
  // A wrong merge would look like hidden state to the walks. A faulty table they can explain better than this can.
  checkChances(
    bench,
    chain,
    shortcuts.filter(({ isTabulated }) => !isTabulated),
    work,
    share,
  );
  const mayHide = bench.states.usesKey || bench.watcher.suspects();
  const care = mayHide ? 1 : CARE_IN_PLAIN_SIGHT;
  exploreAgain(bench, check, work, care);

  const moves = Math.min(2 * work, share * MOST_MOVES_PER_STYLE_IN_SMALL_CHAIN) + care * SHARE_OF_WORK * work;
  const walksIn = (style: Style): Move[][] => {
    const budget = { moves: Math.max(LONG_WALK, moves) };
    const spare = budget.moves - moves;
    const walks: Move[][] = [];
    do {
      const walk = planWalk(bench, style, random, budget);
      // Whatever hides is still as the walk left it.
      check.checkAfter(walk.at(-1) ?? {});
      playLive(bench, walk, random);
      check.checkMoves(walk);
      walks.push(walk);
    } while (budget.moves > spare);
    return walks;
  };
  const [ordinary, ...others] = [...plainStyles(random), lingeringStyle(random)].map(walksIn);
  const walks = [ordinary, ...others].flat();
  if (work <= PROOF_WORK || (mayHide && chain.nodes < LARGE_CHAIN) || missesAnOutcome(chain, walks)) {
    walks.push(...stylesTowardOutcomes(chain, random).flatMap(walksIn));
  }
  checkSample(check, walks.flat(), check.work + 20 * moves);
  if (walks.some(isUnfinished) && bench.watcher.suspects()) checkLongestFight(bench, check, ordinary, random);
  checkChances(
    bench,
    chain,
    shortcuts.filter(({ isTabulated }) => isTabulated),
    work,
    share,
  );
}

function exploreAgain({ stepper, states, watcher }: Workbench, check: ChainCheck, work: number, care: number): void {
  const { compounds } = stepper;
  // In a small game, this pass then checks every use of a defineRoll.
  if (compounds !== undefined && compounds.workToCheckAll < 10 * PROOF_WORK) compounds.allowance += 10 * PROOF_WORK;
  // A large chain's key can't be proved in any case, and is left mostly to the walks.
  if (states.usesKey) check.checkFromStart(work < 10 * PROOF_WORK ? PROOF_WORK : PROOF_WORK / 10);
  else if (watcher.changes.length > 0) check.checkSavedStates(1, Number.POSITIVE_INFINITY);
  else if (work <= PROOF_WORK) check.checkSavedStates(1, 2 * PROOF_WORK);
  // Scattered positions share few junctions, and so can take far more than their part of the work.
  else check.checkSavedStates(Math.ceil((3 * work) / (care * PROOF_WORK)), (care * PROOF_WORK) / 2);
  if (compounds !== undefined) compounds.allowance = 0;
}

/** Enumerating can cost thousands of moves, so this takes them in an order that spreads over all the walks. */
function checkSample(check: ChainCheck, moves: readonly Move[], untilWork: number): void {
  const stride = 2 * Math.round(0.19 * moves.length) + 1;
  for (let taken = 0; taken < moves.length && check.work < untilWork; taken++) {
    check.checkOnce(moves[(taken * stride) % moves.length]);
  }
}

function missesAnOutcome({ endings }: Chain, walks: readonly Move[][]): boolean {
  const reached = new Set(walks.map((walk) => endings[~(walk.at(-1)?.target ?? 0)]));
  return endings.some((outcome) => outcome >= 0 && !reached.has(outcome));
}

function playLive(bench: Workbench, walk: readonly Move[], random: Random): void {
  const { compounds } = bench.stepper;
  const anyBranch = evenly(random);
  if (compounds !== undefined) {
    compounds.allowance += 10 * walk.length;
    compounds.rehearsal = anyBranch;
  }
  confirmLive(bench, walk, anyBranch);
  if (compounds !== undefined) compounds.rehearsal = undefined;
}
