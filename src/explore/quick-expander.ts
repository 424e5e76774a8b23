import { REMAINDER } from "../chain/chain.js";
import type { Fight } from "../game/fight.js";
import type { Codec } from "../state/rows/codec.js";
import { Expander } from "./expander.js";
import type { Frontier } from "./frontier.js";
import type { Graph } from "./graph.js";
import type { Stepper } from "./replay/stepper.js";

export interface QuickExpander {
  /** With no row, the node is the one before `start`. */
  expand(node: number, row?: Int32Array): void;
  readonly general: Expander;
}

export type ShortcutKind = "merged" | "tabulated";

/** Expands a position, and says which speed-up that relied on, if any. */
export function shortcutTakenBy(
  expander: QuickExpander,
  { compounds, faces }: Stepper,
  node: number,
  row?: Int32Array,
): ShortcutKind | undefined {
  const joins = expander.general.joins + faces.joins;
  const uses = compounds?.uses;
  expander.expand(node, row);
  return compounds?.uses !== uses ? "tabulated" : expander.general.joins + faces.joins !== joins ? "merged" : undefined;
}

/** In paths. Closing their action costs about as much as one. */
export function workOfPaths(paths: number, draws: number): number {
  return 1 + paths + ((draws / DRAWS_PER_PATH_OF_WORK) | 0);
}

/** A path with more draws than this may be in a reroll loop. */
const MOST_DRAWS = 200;
const DRAWS_PER_PATH_OF_WORK = 8;

/**
 * The engine's hot loop: restores a position and steps it, once for each way that the dice can fall. That serves a
 * step with few paths. Any other is left to the general `Expander`.
 * It is a closure and not a class, because the JavaScript engine can then treat all that it works with as constants.
 */
export function quickExpander(stepper: Stepper, codec: Codec, graph: Graph, frontier: Frontier): QuickExpander {
  const general = new Expander(stepper, codec, graph, frontier);
  const { dice, tallies, faces } = stepper;
  let position: Int32Array;
  let action = 0;
  let takesOverAt = 0;
  let positions = 0;

  const remake = (): Fight => {
    const fight = codec.load(position);
    dice.rewind();
    stepper.step(fight, action);
    return fight;
  };

  /** Gives false, with nothing added, if there are too many paths. */
  const addAction = (row: Int32Array): boolean => {
    let paths = 0;
    let draws = 0;
    let isQuick = true;
    // Merging spares the grouping of faces as it does paths.
    const { work } = faces;
    dice.reset();
    do {
      const fight = codec.load(row);
      if (paths++ + action > 0) stepper.stepAgain(fight, action);
      else {
        stepper.step(fight, 0);
        takesOverAt = general.takesOverAt(stepper.menu, positions++);
      }
      draws += dice.depth;
      isQuick = paths + faces.work - work <= takesOverAt && dice.depth < MOST_DRAWS;
      if (!isQuick) break;
      if (dice.isCut) graph.addEdge(~REMAINDER, dice.weight);
      else graph.addEdge(frontier.targetOf(fight, remake), dice.weight, tallies.amounts);
    } while (dice.advance());
    frontier.spend(workOfPaths(paths, draws));
    return isQuick;
  };

  const addActions = (row: Int32Array): boolean => {
    position = row;
    dice.deepest = MOST_DRAWS;
    for (action = 0; addAction(row); ) {
      graph.closeAction();
      if (++action === stepper.menu.actions) return true;
    }
    graph.discardAction(action);
    return false;
  };

  return {
    general,
    expand(node, row) {
      stepper.groupFaces(true);
      try {
        if (row !== undefined && addActions(row)) graph.assignActions(node, stepper.menu);
        else {
          if (row !== undefined) graph.economize();
          stepper.tabulateCalls(true);
          general.expand(node, row);
        }
      } finally {
        stepper.groupFaces(false);
        stepper.tabulateCalls(false);
      }
    },
  };
}
