// Checks, by sampling, that the saved and restored fights behind the graph are the game that is really played.
// Each function returns if it finds no difference, and otherwise throws the likely cause.
import type { Model } from "../model.js";
import { evenly, fixedRandom, naturally, type Random } from "../replay/steering.js";
import { walkStep } from "../replay/walker.js";
import { GraphCheck } from "./graph-check.js";
import { explainHiddenState } from "./hiding-places.js";
import { habitOf, lingeringStyle, plainStyles, type Style, stylesTowardOutcomes } from "./styles.js";
import { confirmLive, type Move, tryMove } from "./walks.js";

// Budgets count the moves tried. A large graph earns more, as a share of what it took to explore.
const FIRST_LOOK = 150;
const MOVES_PER_WORK = 2;
const MOST_MOVES_PER_STYLE_IN_SMALL_GRAPH = 1000;
const SHARE_OF_WORK = 0.0001;
/** The first walk of each style may go this far, whatever the budget, for what shows only late. */
const LONG_WALK = 2500;
const SECOND_PASS_WORK = 100_000;
const ROLL_PROOF_WORK = 2e6;
const KEY_PROOF_WORK = 200_000;
/** Steering takes a sweep over the whole graph, which in a large one is spent only on outcomes not yet seen. */
const LARGE_GRAPH = 500_000;
const ANY_ACTION = 720_720;

/** A quick look before exploring. Hidden state can make a small game seem endless, or make it throw. */
export function auditFirstSteps(model: Model): void {
  const random = fixedRandom(1);
  for (const style of plainStyles(random)) {
    const budget = { moves: FIRST_LOOK / 3 };
    while (budget.moves > 0) playLive(model, planWalk(model, style, random, budget), random);
  }
}

/** `work` is what exploring took. */
export function auditGraph(model: Model, work: number): void {
  const random = fixedRandom(2);
  const check = new GraphCheck(model);
  const { compounds } = model.stepper.tables;
  // In a small game, the pass below then works out every use of a defineRoll afresh.
  if (compounds !== undefined && compounds.workToCheckAll < ROLL_PROOF_WORK) compounds.allowance += ROLL_PROOF_WORK;
  // A large graph's key can't be proved in any case, and is left mostly to the walks.
  if (model.index.usedKey) check.checkFromStart(work < 10 * KEY_PROOF_WORK ? KEY_PROOF_WORK : KEY_PROOF_WORK / 10);
  else check.checkSavedStates(Math.ceil(work / SECOND_PASS_WORK));
  if (compounds !== undefined) compounds.allowance = 0;

  const moves = Math.min(MOVES_PER_WORK * work, MOST_MOVES_PER_STYLE_IN_SMALL_GRAPH) + SHARE_OF_WORK * work;
  const sampled: Move[] = [];
  const walkIn = (style: Style): void => {
    const budget = { moves: Math.max(LONG_WALK, moves) };
    const spare = budget.moves - moves;
    do {
      const walk = planWalk(model, style, random, budget);
      check.checkEndOf(walk);
      playLive(model, walk, random);
      check.checkMoves(walk);
      for (const move of walk) sampled.push(move);
    } while (budget.moves > spare);
  };
  [...plainStyles(random), lingeringStyle(random)].forEach(walkIn);
  if (model.graph.states < LARGE_GRAPH || missesAnOutcome(model, sampled))
    stylesTowardOutcomes(model, random).forEach(walkIn);

  // Enumerating can cost thousands of moves, so take the fights in an order that spreads over all the walks.
  const stride = 2 * Math.round(0.19 * sampled.length) + 1;
  const until = check.work + 20 * moves;
  for (let taken = 0; taken < sampled.length && check.work < until; taken++) {
    const { target, row } = sampled[(taken * stride) % sampled.length];
    if (target !== undefined && row !== undefined) check.checkFight(target, row);
  }
  rejectChangedSharedObjects(model, random);
}

function planWalk(model: Model, style: Style, random: Random, budget: { moves: number }): Move[] {
  const walk: Move[] = [];
  do {
    const from = walk.at(-1);
    let best: Move | undefined;
    let bestScore = Number.NEGATIVE_INFINITY;
    for (let attempt = 0; attempt < style.tries && bestScore < 0; attempt++) {
      const { action, steer } = habitOf(style, walk, attempt) ?? {
        action: Math.floor(random() * ANY_ACTION),
        steer: style.steer,
      };
      const move = tryMove(model, from?.row, action, steer);
      budget.moves -= 1 + ((move?.row?.length ?? 0) >> 7);
      if (move?.fault !== undefined) return [...walk, move];
      const score = move === undefined ? Number.NEGATIVE_INFINITY : style.score(move, from?.target);
      if (best === undefined || score > bestScore) [best, bestScore] = [move, score];
    }
    if (best === undefined) break;
    walk.push(best);
  } while (walk.at(-1)?.row !== undefined && budget.moves > 0);
  return walk;
}

function missesAnOutcome({ endings }: Model, moves: readonly Move[]): boolean {
  const reached = new Set(moves.map(({ target = 0 }) => (target < 0 ? endings.outcome(~target) : -1)));
  for (let ending = 0; ending < endings.size; ending++) if (!reached.has(endings.outcome(ending))) return true;
  return false;
}

function playLive(model: Model, walk: readonly Move[], random: Random): void {
  const { compounds } = model.stepper.tables;
  const anyBranch = evenly(random);
  if (compounds !== undefined) {
    compounds.allowance += 10 * walk.length;
    compounds.rehearsal = anyBranch;
  }
  confirmLive(model, walk, anyBranch);
  if (compounds !== undefined) compounds.rehearsal = undefined;
}

function rejectChangedSharedObjects({ codec, stepper }: Model, random: Random): void {
  const fight = codec.atoms.hasAnyChanged() ? walkStep(stepper, undefined, 0, naturally(random)) : undefined;
  if (fight !== undefined) throw explainHiddenState(fight, codec.atoms);
}
