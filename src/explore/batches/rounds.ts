// Explores costly positions a round of batches at a time. The batches are the same on any number of threads, one
// included, so the chain is too.

import { isReference, kindOf } from "../../state/kinds.js";
import type { Explorer } from "../explorer.js";
import type { Graph } from "../graph.js";
import { FaultySpeedUp } from "../out-of-reach.js";
import { RowQueue } from "../states/row-queue.js";
import type { Batch, Fragment } from "./batch.js";
import type { Crew } from "./crew.js";
import { familiesOf, type Position } from "./families.js";
import { Splicer } from "./splice.js";

/** A game that takes less than this is over before a thread has started. */
const WORK_ALONE = 1_000_000;
/** With less than this for each position, splicing its edges in costs about as much as finding them. */
const COSTLY_POSITION = 40;
/** A batch is about this much work. It has more positions where they are few, as their paths can meet only within it. */
const BATCH = { work: 200_000, positions: 400 };
/** A round has at least so many batches, so that no thread idles for long at its end. */
const BATCHES_IN_ROUND = { fewest: 6, most: 48 };
/** A batch that proves so many times longer than was expected is cut short. */
const MOST_OVERRUN = 50;

/** Explores a little by itself, and tells whether the rest is worth sharing out, and can be. */
export function paysToShare(explorer: Explorer): boolean {
  const { states, stepper, watcher, meter } = explorer.bench;
  if (explorer.advance(WORK_ALONE) || explorer.work < COSTLY_POSITION * explorer.explored) return false;
  // A few positions gain more from sharing their tables than from sharing out.
  if (meter.found - explorer.explored < BATCHES_IN_ROUND.most) return false;
  const { shared } = explorer.expander.general;
  // Each batch would have to work out again whatever the positions share.
  if (explorer.costliest > usualBatch(explorer).work || shared?.areMostlyReused) return false;
  // Nothing but sharing could bring so many within reach.
  if (shared?.areUsed && meter.found > BATCH.positions * explorer.explored) return false;
  // A batch has dice and tables of its own.
  if (stepper.calls?.arePaying) return false;
  const isOurs = (atom: unknown): boolean =>
    atom === stepper.tallies.add ||
    (isReference(atom) && !watcher.constants.has(atom) && kindOf(atom).name === "apparatus");
  return !(states.usesKey || stepper.compounds?.isUsed || watcher.suspects() || states.codec.atoms.values.some(isOurs));
}

export class Rounds {
  private readonly splicer: Splicer;
  /** Whether positions may have some of their steps in common. */
  private areRelated: boolean;

  constructor(
    private readonly explorer: Explorer,
    private readonly graph: Graph,
    readonly crew: Crew,
  ) {
    this.splicer = new Splicer(explorer.bench, graph, explorer.nodeOf);
    this.areRelated = Boolean(explorer.expander.general.shared?.areUsed);
  }

  /** Explores one round, toward the work `until`. Gives whether there may be another. */
  explore(queue: RowQueue, until: number, isDiving: boolean): boolean {
    const { explorer, crew } = this;
    const { explored, work, budget, bench } = explorer;
    const waiting = bench.meter.found - explored;
    if (waiting < BATCHES_IN_ROUND.fewest) return false;
    const perPosition = work / explored;
    const usual = usualBatch(explorer);
    const affordable = Math.min(budget.maxStates - explored, Math.ceil((until - work) / perPosition));
    const offered = Math.min(waiting, Math.min(usual.positions, affordable) * BATCHES_IN_ROUND.most);
    const count = Math.min(offered, affordable);
    const size = Math.min(usual.positions, Math.ceil(count / BATCHES_IN_ROUND.fewest));
    const take = (many: number): RowQueue => queue.split(many, isDiving);
    // Finding a position's family takes too long beside expanding any but the costliest.
    const families = this.areRelated && usual.positions === BATCH.positions ? familiesOf(bench, take(offered)) : [];
    // Whole families lose nothing by being in small batches, which keep all threads busy to the round's end.
    const areMany = families.length >= BATCHES_IN_ROUND.most;
    const enough = areMany ? Math.min(size, count / BATCHES_IN_ROUND.most) : size;
    const shares =
      families.length > 0
        ? divide(families, count, enough, size).map((members) => queueOf(members))
        : Array.from({ length: Math.ceil(count / size) }, (_, at) => take(Math.min(size, count - at * size)));
    queueOf(families.flat().slice(count), queue);
    const batchOf = (positions: RowQueue): Batch => ({
      positions,
      show: this.graph.show,
      mostWork: MOST_OVERRUN * usual.work,
      mostWorkOfOne: usual.work,
    });
    const batches = shares.map(batchOf);

    const lessons: Batch[] = [];
    let [at, sharing] = [0, 0];
    for (const fragment of crew.expand(batches)) {
      this.areRelated ||= fragment.mayShare;
      if (fragment.sharesMuch) sharing++;
      const rest = this.splice(batches[at++], fragment);
      if (rest.isEmpty) continue;
      lessons.push(batchOf(rest.split(1)));
      moveAll(rest, queue);
    }
    // A position that can't be expanded even so is left to the explorer, which says why.
    const isStuck = lessons.map((lesson) => moveAll(this.splice(lesson, crew.learn(lesson)), queue)).includes(true);
    if (bench.watcher.suspects()) throw new FaultySpeedUp("batches", "Batches differ by what was played before them.");
    if (sharing > batches.length / 2 && !areMany) return false;
    // A game that keeps coming up with new texts would be mostly lessons.
    return !isStuck && explorer.explored - explored >= Math.min(count, size) / 2;
  }

  /** Gives the positions that the fragment left out. */
  private splice(batch: Batch, fragment: Fragment): RowQueue {
    const { explorer } = this;
    const positions = RowQueue.copyOf(batch.positions);
    if (fragment.expanded.length === 0) return positions;
    const addActions = this.splicer.open(fragment);
    for (const [at, local] of fragment.expanded.entries()) {
      const node = positions.takeOldest();
      addActions(local, node, positions.row);
      explorer.noteShortcut(fragment.shortcuts[at], node, positions.row, positions.length);
      explorer.noteExplored(node, positions.row, positions.length);
    }
    explorer.weigh(fragment.work);
    return positions;
  }
}

/** The first `count` positions, in lists of up to `most`. One that has `enough` ends where a family does. */
function divide(families: readonly Position[][], count: number, enough: number, most: number): Position[][] {
  const lists: Position[][] = [];
  let left = count;
  for (const family of families) {
    for (let member = 0; member < family.length && left > 0; member++, left--) {
      if ((lists.at(-1)?.length ?? most) >= (member === 0 ? enough : most)) lists.push([]);
      lists[lists.length - 1].push(family[member]);
    }
  }
  return lists;
}

function queueOf(positions: readonly Position[], queue = new RowQueue()): RowQueue {
  for (const { node, row } of positions) queue.put(node, row, row.length);
  return queue;
}

function usualBatch({ work, explored }: Explorer): typeof BATCH {
  const positions = Math.max(BATCH.positions, Math.ceil((BATCH.work * explored) / work));
  return { positions, work: (positions * work) / explored };
}

/** Gives whether there were any. */
function moveAll(from: RowQueue, to: RowQueue): boolean {
  const hadAny = !from.isEmpty;
  while (!from.isEmpty) to.put(from.takeOldest(), from.row, from.length);
  return hadAny;
}
