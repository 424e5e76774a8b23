// Expanding a batch of positions is a pure function of their rows: it starts with new tables, keeps nothing, and
// may not add to the codec's vocabulary. So it gives the same fragment of chain on any thread.
import { outOfReach } from "../../base/out-of-reach.js";
import type { Fight } from "../../game/fight.js";
import type { Choosing } from "../../game/players.js";
import { finalMeasures, outcomeIndex } from "../../game/referee.js";
import { Graph, type Links } from "../graph.js";
import { quickExpander, type ShortcutKind, shortcutTakenBy } from "../quick-expander.js";
import { Endings, UNFINISHED } from "../states/endings.js";
import { RowQueue } from "../states/row-queue.js";
import { workOfPath } from "../states/states.js";
import type { Workbench } from "../workbench.js";

/** Plain data, once it has crossed threads. */
export interface Batch {
  readonly positions: RowQueue;
  /** The tallies whose amounts are kept by edge. */
  readonly show: readonly string[];
  readonly mostWork: number;
  /** For any one of its positions. */
  readonly mostWorkOfOne: number;
}

/** What a batch leads to, in nodes and endings of its own numbering. Plain data, likewise. */
export interface Fragment {
  readonly links: Links;
  /** The node of each position that was expanded. It stops short at one that it can't be sure of. */
  readonly expanded: number[];
  /** The speed-up that each of those relied on. */
  readonly shortcuts: (ShortcutKind | undefined)[];
  /** The entries of a `RowTable`. */
  readonly found: Int32Array;
  /** By ending. */
  readonly endings: { outcome: number; measures: ReturnType<typeof finalMeasures> }[];
  readonly choosing: Choosing;
  readonly keepsAmounts: boolean;
  readonly work: number;
  /** Its positions came to points in mid-step that others might come to. */
  readonly mayShare: boolean;
  /** They had most of their steps in common, as the other batches' may have with them. */
  readonly sharesMuch: boolean;
}

/** With `mayLearn`, the vocabulary may grow. `isWanted` is asked between positions. */
export function expandBatch(
  bench: Workbench,
  batch: Batch,
  mayLearn = false,
  isWanted = (): boolean => true,
): Fragment {
  const { codec } = bench.states;
  const stepper = bench.stepper.another();
  const { game } = stepper;
  const graph = new Graph(stepper.tallies, batch.show);
  const [table, numbers] = [bench.scratch.clear(), new Endings(game)];
  const lists: Pick<Fragment, "expanded" | "shortcuts" | "endings"> = { expanded: [], shortcuts: [], endings: [] };
  const { expanded, shortcuts, endings } = lists;
  let [work, mostWork] = [0, 0];
  const expander = quickExpander(stepper, codec, graph, {
    targetOf(fight: Fight, remake: () => Fight): number {
      const ending = numbers.of(fight);
      if (ending !== UNFINISHED) {
        endings[ending] ??= { outcome: outcomeIndex(game, fight), measures: { ...finalMeasures(fight) } };
        return ~ending;
      }
      if (mayLearn) codec.save(fight, remake);
      else if (!codec.saveFamiliar(fight)) throw outOfReach("The fight holds something new.");
      const node = table.add(codec.row, codec.length, graph.nodes);
      if (node === graph.nodes) graph.addNode();
      return node;
    },
    spend(paths: number): void {
      work += paths * workOfPath(codec.length);
      if (work > mostWork) throw outOfReach("The batch is too long.");
    },
  });

  const positions = RowQueue.copyOf(batch.positions);
  try {
    while (!positions.isEmpty && isWanted()) {
      positions.takeOldest();
      mostWork = Math.min(batch.mostWork, work + batch.mostWorkOfOne);
      // Work is weighed by the last row saved, which must not be another batch's.
      if (expanded.length === 0) codec.saveFamiliar(codec.load(positions.row));
      const node = graph.addNode();
      const shortcut = shortcutTakenBy(expander, stepper, node, positions.row);
      if (stepper.tables.refusal !== undefined) break;
      expanded.push(node);
      shortcuts.push(shortcut);
    }
  } catch {
    // Whatever it was, the explorer meets it again when it takes that position by itself.
  }
  work += stepper.work;
  const { keepsAmounts } = graph;
  const { shared } = expander.general;
  const sharing = { mayShare: Boolean(shared?.areUsed), sharesMuch: Boolean(shared?.areMostlyReused) };
  const found = table.copyEntries();
  return { links: graph.links(), ...lists, found, choosing: stepper.choosing, keepsAmounts, work, ...sharing };
}
