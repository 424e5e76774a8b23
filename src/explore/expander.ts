import { REMAINDER } from "../chain/chain.js";
import type { Fight } from "../game/fight.js";
import type { Frontier } from "./frontier.js";
import type { Graph } from "./graph.js";
import { type Experiment, Paths } from "./replay/paths.js";
import type { Stepper } from "./replay/stepper.js";
import type { Codec } from "./states/codec.js";

/** Adds one position's actions to a graph, however many ways its dice can fall. */
export class Expander implements Experiment {
  /** A position comes here when one of its actions has more paths than this. */
  takesOverAt = 1000;
  /** The memory that it holds between positions. */
  bytes = 0;
  // `start` may have a reroll loop where the steps have none, so each has its own cutoff.
  private readonly startPaths: Paths;
  private readonly stepPaths: Paths;
  private row: Int32Array | undefined = undefined;
  private action = 0;

  constructor(
    private readonly stepper: Stepper,
    private readonly codec: Codec,
    private readonly graph: Graph,
    private readonly frontier: Frontier,
  ) {
    this.startPaths = new Paths(stepper.dice);
    this.stepPaths = new Paths(stepper.dice);
  }

  /** With no row, the node is the one before `start`. */
  expand(node: number, row?: Int32Array): void {
    this.row = row;
    const paths = row === undefined ? this.startPaths : this.stepPaths;
    this.action = 0;
    do {
      paths.enumerate(this);
      this.graph.closeAction();
    } while (++this.action < this.stepper.menu.actions);
    this.graph.assignActions(node, this.stepper.menu);
    this.stepper.dice.cutoff = 0;
  }

  run(): void {
    const { dice, tallies } = this.stepper;
    const fight = this.makeFight();
    this.frontier.spend(1 + dice.depth / 8);
    if (fight === undefined || dice.isCut) return;
    this.graph.addEdge(this.frontier.targetOf(fight, this.remake), dice.weight, tallies.amounts);
  }

  recordCut(): void {
    this.graph.addEdge(~REMAINDER, this.stepper.dice.weight);
  }

  discard(): void {
    this.graph.discardAction();
  }

  private makeFight(): Fight | undefined {
    if (this.row === undefined) return this.stepper.start();
    const fight = this.codec.load(this.row);
    this.stepper.step(fight, this.action);
    return fight;
  }

  private readonly remake = (): Fight => {
    this.stepper.dice.rewind();
    return this.makeFight() as Fight;
  };
}
