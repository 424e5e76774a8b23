import { REMAINDER } from "../chain/chain.js";
import type { Fight } from "../game/fight.js";
import type { Graph } from "./graph.js";
import { type Experiment, Paths } from "./replay/paths.js";
import type { Stepper } from "./replay/stepper.js";
import type { Codec } from "./states/codec.js";
import { type Endings, UNFINISHED } from "./states/endings.js";

/** Gives an unfinished fight its state's number. `remake` makes the same fight again. */
export type Locate = (fight: Fight, remake: () => Fight) => number;

/** Adds one state's actions to a graph, by restoring it and stepping once for each way that the dice can fall. */
export class Expander implements Experiment {
  // `start` may have a reroll loop where the steps have none, so each has its own cutoff.
  private readonly startPaths: Paths;
  private readonly stepPaths: Paths;
  private row: Int32Array | undefined = undefined;
  private action = 0;

  constructor(
    private readonly stepper: Stepper,
    private readonly codec: Codec,
    private readonly endings: Endings,
    private readonly graph: Graph,
    private readonly locate: Locate,
  ) {
    this.startPaths = new Paths(stepper.dice);
    this.stepPaths = new Paths(stepper.dice);
  }

  get work(): number {
    return this.startPaths.work + this.stepPaths.work;
  }

  /** With no row, the state is the one before `start`. */
  expand(state: number, row?: Int32Array): void {
    this.row = row;
    const paths = row === undefined ? this.startPaths : this.stepPaths;
    this.action = 0;
    do {
      paths.enumerate(this);
      this.graph.closeAction(this.stepper.tallies.means);
      this.stepper.tallies.clearMeans();
    } while (++this.action < this.stepper.menu.actions);
    this.graph.assignActions(state, this.stepper.menu);
  }

  run(): void {
    const { dice, tallies } = this.stepper;
    const fight = this.makeFight();
    if (dice.isCut) return;
    if (tallies.count > 0) tallies.addToMeans(dice.weight);
    const ending = this.endings.of(fight);
    this.graph.addEdge(ending === UNFINISHED ? this.locate(fight, this.remake) : ~ending, dice.weight);
  }

  recordCut(): void {
    this.graph.addEdge(~REMAINDER, this.stepper.dice.weight);
  }

  discard(): void {
    this.graph.discardAction();
    this.stepper.tallies.clearMeans();
  }

  private makeFight(): Fight {
    if (this.row === undefined) return this.stepper.start();
    const fight = this.codec.load(this.row);
    this.stepper.step(fight, this.action);
    return fight;
  }

  private readonly remake = (): Fight => {
    this.stepper.dice.rewind();
    return this.makeFight();
  };
}
