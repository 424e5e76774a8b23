import { withRoom } from "../base/growth.js";
import { outOfReach } from "../base/out-of-reach.js";
import { type Chain, NO_DECISION, NOTHING_TO_DECIDE, START } from "../chain/chain.js";
import type { Decision } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import type { Fingerprinter } from "../game/fingerprint.js";
import { decisionAt } from "../game/referee.js";
import type { Shortcut } from "./audit/chances.js";
import type { Crew } from "./batches/crew.js";
import { Rounds } from "./batches/rounds.js";
import { type Budget, type Meter, mostBytes, mostWork } from "./budget.js";
import { FIRST_LOOK, lookFromWideStep } from "./extent.js";
import type { Frontier } from "./frontier.js";
import { Graph } from "./graph.js";
import { ObservationLog, PATHS_TO_OBSERVE } from "./observations.js";
import { type QuickExpander, quickExpander, type ShortcutKind, shortcutTakenBy } from "./quick-expander.js";
import { ReachEstimates } from "./reach-estimates.js";
import { type Sprint, sprintOver } from "./sprint.js";
import { RowQueue } from "./states/row-queue.js";
import type { States } from "./states/states.js";
import type { Workbench } from "./workbench.js";

/** What solving will need for each node, beyond what exploring holds. */
const BYTES_TO_SOLVE_NODE = 40;
/** Growing an array needs its old and new memory at once. */
const HEADROOM = 1.5;
const WORK_BETWEEN_WEIGHINGS = 1000;
const MOST_SAMPLES = 2000;
/** In positions. */
const LONGEST_SPRINT = 128;
const SHORTEST_USEFUL_SPRINT = 4;

/** Builds a chain a portion at a time: breadth first, until asked for another order. */
export class Explorer implements Frontier {
  /** The positions whose steps have been run. */
  explored = 0;
  /** The work that they took, but for the `costliest`. */
  work = 0;
  /** The most that one has taken. That says little of the rest, which may all share it, as they do a new deal. */
  costliest = 0;
  /** Rows from all over the chain, to tell what makes it large. */
  samples: Int32Array[] = [];
  /** The first position whose step was merged or tabulated, the second, the fourth, and so on. */
  readonly shortcuts: Shortcut[] = [];
  readonly expander: QuickExpander;
  /** The wide positions that the game may yet be sized up from. */
  private wideLooks = 0;
  private shortcutsSeen = 0;
  private readonly states: States;
  private readonly meter: Meter;
  private readonly graph: Graph;
  private fingerprints = new Int32Array(0);
  private sampleEvery = 1;
  private queue = new RowQueue();
  /** Positions too unlikely for this pass. */
  private deferred = new RowQueue();
  private reachEstimates: ReachEstimates | undefined = undefined;
  private rounds: Rounds | undefined = undefined;
  private isDiving = false;
  private sprint: Sprint | undefined = undefined;
  private talliesInSprint = 0;
  /** Sprints are given up if this runs out, as it does where most of them soon stop short. */
  private sprintsLead = 10 * LONGEST_SPRINT;
  private pathsUnweighed = 0;
  private pathsBetweenWeighings = 0;
  /** The work that the position now being explored has been found to take. */
  private current = { explored: 0, work: 0 };
  /** The part of `work` that went on anything but paths. */
  private otherWork = 0;
  private isOutOfMemory = false;

  constructor(
    readonly bench: Workbench,
    readonly budget: Budget,
    show: readonly string[],
    private readonly fingerprinter: Fingerprinter | undefined,
    private readonly observations = new ObservationLog(bench),
  ) {
    const { stepper, states, meter } = bench;
    this.states = states;
    this.meter = meter;
    this.graph = new Graph(stepper.tallies, show, states.room);
    this.expander = quickExpander(stepper, states.codec, this.graph, this);
    this.noteShortcut(shortcutTakenBy(this.expander, stepper, this.graph.addNode()), START);
    // What `start` took says nothing of what the steps will.
    this.weigh();
    this.work = this.costliest = this.current.work = 0;
    // The first may do work that all the others share.
    this.wideLooks = 2;
  }

  get bytes(): number {
    const { graph, states } = this;
    const held = graph.bytes + states.bytes + this.queue.bytes + this.deferred.bytes + this.expander.general.bytes;
    return HEADROOM * held + BYTES_TO_SOLVE_NODE * (graph.nodes + states.endings.size);
  }

  get isComplete(): boolean {
    return this.queue.isEmpty && this.deferred.isEmpty;
  }

  /** Whether it has come to a limit on positions or memory. */
  get isFull(): boolean {
    return this.explored >= this.budget.maxStates || this.isOutOfMemory;
  }

  /** As far as it has been explored. It holds until exploring goes on. */
  chain(): Chain {
    const areOf = this.states.usesKey ? "keys" : "fields";
    const fingerprints = this.fingerprinter && ({ words: this.fingerprints, areOf } as const);
    const observations = this.observations.words;
    return { ...this.graph.links(), ...this.states.endings.columns(), fingerprints, observations };
  }

  /** The chain to keep. Without keys every row is at hand, so a game that is given up on is spared its fingerprints. */
  finalChain(): Chain {
    const { table, usesKey } = this.states;
    if (this.fingerprinter && !usesKey) for (const [node, row] of table.entries()) this.takeFingerprint(node, row);
    return this.chain();
  }

  /** About so many of the positions that have yet to be explored, from all over. */
  waiting(count: number): Int32Array[] {
    const stride = Math.ceil((this.meter.found - this.explored) / count);
    const rows: Int32Array[] = [];
    for (let queue = RowQueue.copyOf(this.queue), at = 0; !queue.isEmpty; at++) {
      queue.takeOldest();
      if (at % stride === 0) rows.push(queue.copyRow());
    }
    return rows;
  }

  /** Explores until the chain is complete, a limit is reached, or the work so far comes to `work`. Gives `isComplete`. */
  advance(work: number): boolean {
    const until = Math.min(work, mostWork(this.budget));
    while (this.work < until && !this.isComplete && !this.isFull) {
      if (this.queue.isEmpty) {
        [this.queue, this.deferred] = [this.deferred, this.queue];
        this.reachEstimates?.lowerBar();
      }
      if (this.rounds !== undefined) {
        if (this.reachEstimates !== undefined || !this.rounds.explore(this.queue, until, this.isDiving)) this.close();
        continue;
      }
      const { queue } = this;
      const node = this.isDiving ? queue.takeNewest() : queue.takeOldest();
      if (this.reachEstimates?.defers(node)) this.deferred.put(node, queue.row, queue.length);
      else this.explore(node, queue.row, queue.length);
      if (this.isDiving && this.sprintsLead > 0) this.sprintOn();
    }
    this.weigh();
    return this.isComplete;
  }

  /**
   * For a chain that will be explored to the end. Nodes then lie in memory much as solving will visit them, which
   * makes that three times as fast.
   */
  dive(): void {
    this.isDiving = true;
  }

  /** From now on it explores in batches, which the crew shares out, for as long as there are enough of them. */
  shareWith(crew: Crew): void {
    this.rounds = new Rounds(this, this.graph, crew);
  }

  /** Lets the crew go. */
  close(): void {
    this.rounds?.crew.close();
    this.rounds = undefined;
  }

  preferLikely(): void {
    this.isDiving = false;
    this.reachEstimates ??= new ReachEstimates(this.graph);
  }

  targetOf(fight: Fight, remake: () => Fight): number {
    const { graph, states } = this;
    const target = states.add(fight, remake, graph.nodes);
    if (target === graph.nodes) {
      this.queue.put(graph.addNode(), states.codec.row, states.codec.length);
      this.meter.found++;
    }
    return target;
  }

  /** The node of a position that another expander has saved. */
  readonly nodeOf = (row: Int32Array, length: number): number => {
    const node = this.states.table.add(row, length, this.graph.nodes);
    if (node === this.graph.nodes) {
      this.queue.put(this.graph.addNode(), row, length);
      this.meter.found++;
    }
    return node;
  };

  spend(paths: number): void {
    this.pathsUnweighed += paths;
    if (this.pathsUnweighed >= this.pathsBetweenWeighings) this.weigh();
  }

  private explore(node: number, row: Int32Array, length: number): void {
    const firstNew = this.graph.nodes;
    this.noteShortcut(shortcutTakenBy(this.expander, this.bench.stepper, node, row), node, row, length);
    this.reachEstimates?.spread(node, firstNew);
    this.noteExplored(node, row, length);
  }

  /** Explores up to the next position that is to be sampled, if not so far that weighing is put off for long. */
  private sprintOn(): void {
    const { graph, queue, explored } = this;
    const isMerging = this.expander.general.takesOverAt(NOTHING_TO_DECIDE) === 0;
    if (isMerging || graph.keepsAmounts || this.observations.words !== undefined) return;
    // Its code is written for so many tallies.
    const { count } = this.bench.stepper.tallies;
    if (this.sprint === undefined || this.talliesInSprint !== count) {
      this.talliesInSprint = count;
      const template = this.states.codec.templateOf(queue.row);
      this.sprint = template && sprintOver(queue, template, graph, this.bench);
    }
    const most = Math.min(-explored & (this.sampleEvery - 1), this.budget.maxStates - explored, LONGEST_SPRINT);
    const done = this.sprint?.(most) ?? { explored: 0, paths: 0 };
    this.sprintsLead += done.explored - (done.explored < most ? SHORTEST_USEFUL_SPRINT : 0);
    this.explored += done.explored;
    this.spend(done.paths);
  }

  noteExplored(node: number, row: Int32Array, length: number): void {
    if (this.states.usesKey) this.takeFingerprint(node, row);
    if (this.observations.note(node, row)) this.spend(PATHS_TO_OBSERVE);
    if ((this.explored++ & (this.sampleEvery - 1)) === 0) this.sample(row.slice(0, length));
  }

  noteShortcut(kind: ShortcutKind | undefined, node: number, row?: Int32Array, length = 0): void {
    if (kind !== undefined && ++this.shortcutsSeen === 1 << this.shortcuts.length) {
      this.shortcuts.push({ node, row: row?.slice(0, length), isTabulated: kind === "tabulated" });
    }
  }

  /** The checks that are too slow for every position. One step can outgrow a limit by itself, so they run within it. */
  weigh(workElsewhere = 0): void {
    const { budget, explored } = this;
    const { workPerPath, workToKeep } = this.states;
    const otherWork = workToKeep + this.bench.stepper.work;
    const work = this.pathsUnweighed * workPerPath + otherWork - this.otherWork;
    this.otherWork = otherWork;
    this.pathsUnweighed = 0;
    this.pathsBetweenWeighings = Math.ceil(WORK_BETWEEN_WEIGHINGS / workPerPath);
    if (this.current.explored !== explored) this.current = { explored, work: 0 };
    this.current.work += work;
    const record = Math.max(0, this.current.work - this.costliest);
    this.costliest += record;
    this.work += work - record + workElsewhere;
    this.meter.spend(work + workElsewhere);
    this.isOutOfMemory = this.bytes > mostBytes(budget) || this.states.codec.atoms.isFull;
    if (this.bytes > (budget.isShared ? 1 : HEADROOM) * mostBytes(budget)) {
      throw outOfReach("The states that one step leads to don't fit in memory. Use a smaller step.");
    }
    const hasProvedWide = this.current.work > FIRST_LOOK && this.current.work - work <= FIRST_LOOK;
    if (hasProvedWide && this.wideLooks-- > 0) lookFromWideStep(this, this.queue.row);
    if (this.current.work > mostWork(budget)) {
      throw outOfReach("The ways that one step can go take too long to follow. Use a smaller step.");
    }
  }

  private takeFingerprint(node: number, row: Int32Array): void {
    if (this.fingerprinter === undefined || this.graph.menuOf[node] === NO_DECISION) return;
    const fight = this.states.codec.load(row);
    const words = this.fingerprinter(
      fight,
      decisionAt(this.bench.stepper.game, fight) as Decision,
      this.states.usesKey,
    );
    this.fingerprints = withRoom(this.fingerprints, 2 * node + 2);
    this.fingerprints[2 * node] = words[0];
    this.fingerprints[2 * node + 1] = words[1];
  }

  private sample(row: Int32Array): void {
    if (this.samples.push(row) < MOST_SAMPLES) return;
    this.samples = this.samples.filter((_, index) => index % 2 === 0);
    this.sampleEvery *= 2;
  }
}
