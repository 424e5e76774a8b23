// Explores costly positions a round of batches at a time. The batches are the same on any number of threads, one
// included, so the chain is too.

import { isReference, kindOf } from "../../state/kinds.js";
import type { Explorer } from "../explorer.js";
import type { Graph } from "../graph.js";
import { FaultySpeedUp } from "../out-of-reach.js";
import { RowQueue } from "../states/row-queue.js";
import type { Batch, Fragment } from "./batch.js";
import type { Crew } from "./crew.js";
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
  // Each batch would have to work out again whatever the positions share.
  if (explorer.costliest > usualBatch(explorer).work || explorer.expander.general.shared?.areMostlyReused) return false;
  // A batch has dice and tables of its own.
  const isOurs = (atom: unknown): boolean =>
    atom === stepper.tallies.add ||
    (isReference(atom) && !watcher.constants.has(atom) && kindOf(atom).name === "apparatus");
  return !(states.usesKey || stepper.compounds?.isUsed || watcher.suspects() || states.codec.atoms.values.some(isOurs));
}

export class Rounds {
  private readonly splicer: Splicer;

  constructor(
    private readonly explorer: Explorer,
    private readonly graph: Graph,
    readonly crew: Crew,
  ) {
    this.splicer = new Splicer(explorer.bench, graph, explorer.nodeOf);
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
    const count = Math.min(waiting, affordable, usual.positions * BATCHES_IN_ROUND.most);
    const size = Math.min(usual.positions, Math.ceil(count / BATCHES_IN_ROUND.fewest));
    const blank = (): Batch => ({
      positions: new RowQueue(),
      show: this.graph.show,
      mostWork: MOST_OVERRUN * usual.work,
      mostWorkOfOne: usual.work,
    });
    const batches = Array.from({ length: Math.ceil(count / size) }, blank);
    for (let taken = 0; taken < count; taken++) {
      const node = isDiving ? queue.takeNewest() : queue.takeOldest();
      batches[Math.floor(taken / size)].positions.put(node, queue.row, queue.length);
    }

    const lessons: Batch[] = [];
    let [at, sharing] = [0, 0];
    for (const fragment of crew.expand(batches)) {
      if (fragment.sharesMuch) sharing++;
      const rest = this.splice(batches[at++], fragment);
      if (rest.isEmpty) continue;
      lessons.push(blank());
      lessons.at(-1)?.positions.put(rest.takeOldest(), rest.row, rest.length);
      moveAll(rest, queue);
    }
    // A position that can't be expanded even so is left to the explorer, which says why.
    const isStuck = lessons.map((lesson) => moveAll(this.splice(lesson, crew.learn(lesson)), queue)).includes(true);
    if (bench.watcher.suspects()) throw new FaultySpeedUp("batches", "Batches differ by what was played before them.");
    if (sharing > batches.length / 2) return false;
    // A game that keeps coming up with new texts would be mostly lessons.
    return !isStuck && explorer.explored - explored >= Math.min(count, size) / 2;
  }

  /** Gives the positions that the fragment left out. */
  private splice(batch: Batch, fragment: Fragment): RowQueue {
    const { explorer } = this;
    const positions = RowQueue.copyOf(batch.positions);
    if (fragment.expanded.length === 0) return positions;
    const addActions = this.splicer.open(fragment);
    for (const { node: local, shortcut } of fragment.expanded) {
      const node = positions.takeOldest();
      addActions(local, node, positions.row);
      explorer.noteShortcut(shortcut, node, positions.row, positions.length);
      explorer.noteExplored(node, positions.row, positions.length);
    }
    explorer.weigh(fragment.work);
    return positions;
  }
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
