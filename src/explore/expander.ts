import { type Menu, REMAINDER } from "../chain/chain.js";
import { sum } from "../dice/distribution.js";
import type { Script } from "../dice/script.js";
import type { Fight } from "../game/fight.js";
import type { Codec } from "../state/rows/codec.js";
import type { Frontier } from "./frontier.js";
import type { Graph } from "./graph.js";
import { collapse, inOrder, type Junction, type Row, type Target } from "./merge/junctions.js";
import { PathRunner, type RandomCode } from "./merge/path-runner.js";
import { Paths } from "./merge/paths.js";
import { SharedJunctions } from "./merge/shared-junctions.js";
import type { Stepper } from "./replay/stepper.js";

/** Up to this many paths are never worth merging. */
const FEW_PATHS = 200;
/** A plain path costs about as much as its row's words and this many more. A merged one costs the second on top. */
const WORDS_PER_PATH = 8;
const WORDS_PER_MERGE = 24;
/** How soon one position's saving is forgotten, and the most that it counts for, either way. */
const FADING = 0.99;
const MOST_SAVED_PER_RUN = 100;
const MOST_LOST = 1000;
/** Where merging has been given up, one position in so many tries it again, as the first may just have had nothing in common. */
const RETRY_EVERY = 32;
/** A junction is shared only if what was left unfollowed is at most this likely from there. */
const MOST_LOSS = 1e-13;
/** A step with more loops than this is a fight of its own, and the solver is better at those. */
const MOST_LOOPS = 100;

/** Adds one position's actions to a graph, however many ways its dice can fall, by merging the paths that meet. */
export class Expander implements RandomCode {
  /** The paths so far that have met an earlier one. */
  joins = 0;
  readonly shared: SharedJunctions | undefined;
  // `start` may have an endless loop where the steps have none.
  private readonly startPaths: Paths;
  private readonly stepPaths: Paths;
  private row: Int32Array | undefined = undefined;
  private action = 0;
  private fight: Fight | undefined = undefined;
  private hasStepped = false;
  private spentOnSteps = 0;
  /** Positions with the same options tend to roll alike. For each menu, the work that merging has saved of late. */
  private readonly records = new Map<Menu, { saving: number; takesOverAt: number }>();

  constructor(
    private readonly stepper: Stepper,
    private readonly codec: Codec,
    private readonly graph: Graph,
    private readonly frontier: Frontier,
  ) {
    this.startPaths = new Paths(new PathRunner(stepper.dice, stepper.runtimes));
    this.stepPaths = new Paths(new PathRunner(stepper.dice, stepper.runtimes));
    const { calls } = this.stepPaths.runner;
    this.shared = calls && new SharedJunctions(calls.keys);
  }

  /** The memory that it holds between positions. */
  get bytes(): number {
    return this.shared?.bytes ?? 0;
  }

  get isStart(): boolean {
    return this.row === undefined;
  }

  get tallies(): Stepper["tallies"] {
    return this.stepper.tallies;
  }

  /** A position comes here when one of its actions has more paths than this. `position` counts those before it. */
  takesOverAt(menu: Menu, position = 1): number {
    const paths = this.records.size === 0 ? FEW_PATHS : (this.records.get(menu)?.takesOverAt ?? FEW_PATHS);
    return paths > FEW_PATHS && position % RETRY_EVERY === 0 ? FEW_PATHS : paths;
  }

  /** About what a position with such a path takes, if it shares all that it could with others. */
  leastWork({ ways, sizes, length }: Script): number {
    return ways <= FEW_PATHS ? ways : this.stepPaths.workPerRun * sum(sizes.slice(0, length));
  }

  /**
   * What a position comes to in paths, if positions share their junctions fully. Each stage of a step then has about
   * as many of those as there are positions, though the first few positions come to most of them.
   */
  get pathsIfShared(): number {
    return this.shared?.made ? (this.stepPaths.runner.stages * this.spentOnSteps) / this.shared.made : Infinity;
  }

  /** With no row, the node is the one before `start`. */
  expand(node: number, row?: Int32Array): void {
    const { graph, stepper } = this;
    this.row = row;
    this.action = 0;
    this.hasStepped = false;
    const paths = row === undefined ? this.startPaths : this.stepPaths;
    const midSteps: (() => void)[] = [];
    const pathsPerRun = 1 + WORDS_PER_MERGE / (WORDS_PER_PATH + this.codec.length);
    let [runs, saving] = [0, 0];
    const tableUses = stepper.calls?.uses;
    do {
      midSteps.push(this.addAction(paths));
      const { counts } = paths.runner;
      this.joins += counts.joins;
      runs = Math.max(runs, counts.runs);
      saving += Math.min(counts.plainPaths, MOST_SAVED_PER_RUN * counts.runs) - pathsPerRun * counts.runs;
    } while (++this.action < stepper.menu.actions);
    if (stepper.calls?.uses !== tableUses) {
      this.joins++;
      // The paths that tables stand for were not counted.
      saving = Math.max(saving, MOST_LOST);
    }
    graph.assignActions(node, stepper.menu);
    // A position's actions lie side by side, so these had to wait.
    for (const add of midSteps) add();
    if (row === undefined) return;
    saving = FADING * (this.records.get(stepper.menu)?.saving ?? 0) + Math.max(saving, -MOST_LOST);
    // The bar only doubles, as what a wide step saves may first show in the next position that shares it.
    const bar = Math.min(pathsPerRun * runs, 2 * this.takesOverAt(stepper.menu));
    this.records.set(stepper.menu, { saving, takesOverAt: saving > 0 ? 0 : Math.max(FEW_PATHS, bar) });
  }

  prepare(): Fight | undefined {
    this.fight = this.row && this.codec.load(this.row);
    return this.fight;
  }

  run(): void {
    const { stepper, fight } = this;
    if (fight === undefined) this.fight = stepper.start();
    else if (this.hasStepped) stepper.stepAgain(fight, this.action);
    else stepper.step(fight, this.action);
    this.hasStepped = true;
  }

  land(): number {
    return this.frontier.targetOf(this.fight as Fight, this.remake);
  }

  readonly spend = (work: number): void => {
    if (!this.isStart) this.spentOnSteps += work;
    this.frontier.spend(work);
  };

  /** Adds the position's own action, and gives a function that adds those of its points in mid-step. */
  private addAction(paths: Paths): () => void {
    const { graph, shared } = this;
    const root = paths.enumerate(this);
    const loss = paths.runner.waiting.reduce((sum, { reach }) => sum + reach, 0);
    const { runs, forks } = paths.runner.counts;
    const areWanted = Boolean(shared?.areWanted(runs / forks));
    const isShared = ({ sharedKey, fork, reach }: Junction): boolean =>
      sharedKey >= 0 && fork !== undefined && loss <= MOST_LOSS * reach && areWanted;
    const junctions = inOrder(root);
    const areAllKept =
      junctions.every((junction) => junction === root || isShared(junction)) ||
      (graph.keepsAmounts && junctions.some(({ amounts }) => amounts.some(Boolean)));
    const rows = areAllKept ? undefined : collapse(root, isShared, this.spend, MOST_LOOPS);
    const nodes = new Map<Target, number>();
    for (const junction of rows?.keys() ?? junctions) {
      if (junction === root || junction.targets.length === 0) continue;
      nodes.set(junction, graph.addNode());
      if (isShared(junction)) shared?.keep(junction, nodes.get(junction) as number);
    }
    const numberOf = (target: Target): number =>
      typeof target === "number" ? target : (nodes.get(target) ?? ~REMAINDER);
    const addEdges = (junction: Junction): void => {
      const { targets, chances, amounts } = junction;
      const row: Row | undefined = rows?.get(junction);
      if (row === undefined) {
        for (let edge = 0; edge < targets.length; edge++)
          graph.addEdge(numberOf(targets[edge]), chances[edge], amounts[edge]);
      } else {
        const means = row.gains.length === 0 ? undefined : Float64Array.from(row.gains);
        for (const [target, chance] of row.chances) graph.addEdge(numberOf(target), chance, means);
      }
      graph.closeAction();
    };
    addEdges(root);
    return () => {
      for (const [junction, node] of nodes) {
        addEdges(junction as Junction);
        graph.assignMidStep(node);
      }
    };
  }

  private readonly remake = (): Fight => {
    const { dice, tallies } = this.stepper;
    const [weight, amounts] = [dice.weight, tallies.amounts.slice()];
    dice.rewind();
    this.prepare();
    this.run();
    dice.weight = weight;
    tallies.amounts.set(amounts);
    return this.fight as Fight;
  };
}
