import { REMAINDER } from "../chain/chain.js";
import type { Fight } from "../game/fight.js";
import { Expander } from "./expander.js";
import type { Frontier } from "./frontier.js";
import type { Graph } from "./graph.js";
import type { Stepper } from "./replay/stepper.js";
import type { Codec } from "./states/codec.js";

/** A path with more draws than this may be in a reroll loop. */
const MOST_DRAWS = 200;
const DRAWS_PER_PATH_OF_WORK = 8;

/**
 * The engine's hot loop: restores a position and steps it, once for each way that the dice can fall. That serves a
 * step with few paths. Any other is left to the general `Expander`.
 */
export class QuickExpander {
  readonly general: Expander;
  private row: Int32Array = new Int32Array(0);
  private action = 0;

  constructor(
    private readonly stepper: Stepper,
    private readonly codec: Codec,
    private readonly graph: Graph,
    private readonly frontier: Frontier,
  ) {
    this.general = new Expander(stepper, codec, graph, frontier);
  }

  /** With no row, the node is the one before `start`. */
  expand(node: number, row?: Int32Array): void {
    if (row === undefined) this.general.expand(node);
    else if (this.addActions(row)) this.graph.assignActions(node, this.stepper.menu);
    else {
      this.graph.economize();
      this.general.expand(node, row);
    }
  }

  /** Gives false, with nothing added, if there are too many paths. */
  private addActions(row: Int32Array): boolean {
    const { stepper, codec, graph, frontier, remake } = this;
    const { dice, tallies } = stepper;
    const { takesOverAt } = this.general;
    if (takesOverAt === 0) return false;
    this.row = row;
    dice.deepest = MOST_DRAWS;
    let action = 0;
    do {
      this.action = action;
      let paths = 0;
      let draws = 0;
      dice.reset();
      do {
        const fight = codec.load(row);
        if (paths++ === 0 && action === 0) stepper.step(fight, action);
        else stepper.stepAgain(fight, action);
        draws += dice.depth;
        if (paths > takesOverAt || dice.depth >= MOST_DRAWS) {
          frontier.spend(paths + draws / DRAWS_PER_PATH_OF_WORK);
          graph.discardAction(action);
          return false;
        }
        if (dice.isCut) graph.addEdge(~REMAINDER, dice.weight);
        else graph.addEdge(frontier.targetOf(fight, remake), dice.weight, tallies.amounts);
      } while (dice.advance());
      graph.closeAction();
      frontier.spend(paths + draws / DRAWS_PER_PATH_OF_WORK);
    } while (++action < stepper.menu.actions);
    return true;
  }

  private readonly remake = (): Fight => {
    const fight = this.codec.load(this.row);
    this.stepper.dice.rewind();
    this.stepper.step(fight, this.action);
    return fight;
  };
}
