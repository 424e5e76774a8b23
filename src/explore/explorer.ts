import { withRoom } from "../base/growth.js";
import { NO_DECISION, START } from "../chain/chain.js";
import type { Decision } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import { fingerprint } from "../game/fingerprint.js";
import { decisionAt } from "../game/referee.js";
import { Expander } from "./expander.js";
import { Likelihoods } from "./likelihoods.js";
import type { Budget, Model } from "./model.js";
import { outOfReach } from "./out-of-reach.js";
import { RowQueue } from "./states/row-queue.js";

/** What solving will need for each state, beyond what exploring holds. */
const BYTES_TO_SOLVE_STATE = 40;
/** Growing an array needs its old and new memory at once. */
const HEADROOM = 1.5;
/** No array may outgrow a 32-bit index. */
const MOST_BYTES = 7e9;
/** Saving or loading this many words costs about as much as running a short step. */
export const WORDS_PER_WORK = 32;
const WORK_BETWEEN_REPORTS = 50_000;
const MOST_SAMPLES = 2000;

/** Builds a model's graph a portion at a time: breadth first, until asked for another order. */
export class Explorer {
  readonly expander: Expander;
  explored = 0;
  /** Rows from all over the graph, to tell what makes it large. */
  samples: Int32Array[] = [];
  /** As a chain holds them. */
  fingerprints = new Int32Array(0);
  private sampleEvery = 1;
  private queue = new RowQueue();
  /** States too unlikely for this pass. */
  private deferred = new RowQueue();
  private likelihoods: Likelihoods | undefined = undefined;
  private isDiving = false;
  private wordsLoaded = 0;
  private wordsSaved = 0;

  constructor(
    readonly model: Model,
    readonly budget: Budget,
    private readonly onProgress: (states: number) => void,
    private readonly wantsPolicy = false,
  ) {
    this.expander = new Expander(model.stepper, model.codec, model.endings, model.graph, this.locate);
    model.graph.addState();
  }

  /** The effort so far, in runs of a short step. It stands in for time, so that a game always gets the same answer. */
  get work(): number {
    return this.stepWork + (this.wordsLoaded + this.wordsSaved) / WORDS_PER_WORK;
  }

  /** The part of it that went on running steps, and not on saving and loading. */
  get stepWork(): number {
    return this.expander.work + (this.model.stepper.tables.compounds?.work ?? 0);
  }

  get bytes(): number {
    const { graph, index, endings } = this.model;
    const held = graph.bytes + index.bytes + endings.table.bytes + this.queue.bytes + this.deferred.bytes;
    return HEADROOM * held + BYTES_TO_SOLVE_STATE * (graph.states + endings.size);
  }

  get mostBytes(): number {
    return Math.min(this.budget.memory, MOST_BYTES);
  }

  get isComplete(): boolean {
    return this.explored > 0 && this.queue.isEmpty && this.deferred.isEmpty;
  }

  get isFull(): boolean {
    return this.explored > this.budget.maxStates || this.bytes > this.mostBytes || this.model.codec.atoms.isFull;
  }

  /** Explores until the graph is complete, the budget is full, or the total work reaches `work`. */
  advance(work: number): void {
    if (this.explored === 0) {
      this.expander.expand(START);
      this.explored++;
    }
    while (!this.isComplete && !this.isFull && this.work < work) {
      this.explorePortion();
      this.onProgress(this.model.graph.states - 1);
    }
  }

  /**
   * For a graph that will be explored to the end. States then lie in memory much as solving will visit them, which
   * makes that three times as fast.
   */
  dive(): void {
    this.isDiving = true;
  }

  preferLikely(): void {
    this.isDiving = false;
    this.likelihoods ??= new Likelihoods(this.model.graph);
  }

  private explorePortion(): void {
    const { expander, likelihoods, isDiving } = this;
    if (this.queue.isEmpty) {
      [this.queue, this.deferred] = [this.deferred, this.queue];
      likelihoods?.lowerBar();
    }
    const { queue } = this;
    const { maxStates } = this.budget;
    for (let work = 0; work < WORK_BETWEEN_REPORTS && !queue.isEmpty && this.explored <= maxStates; ) {
      const state = isDiving ? queue.takeNewest() : queue.takeOldest();
      const { row, length } = queue;
      if (likelihoods?.defers(state)) {
        this.deferred.put(state, row, length);
        continue;
      }
      const before = expander.work;
      expander.expand(state, row);
      if (this.wantsPolicy) this.takeFingerprint(state, row);
      likelihoods?.spread(state);
      if ((this.explored++ & (this.sampleEvery - 1)) === 0) this.sample(row.slice(0, length));
      const runs = expander.work - before;
      this.wordsLoaded += runs * length;
      work += runs + (runs * length) / WORDS_PER_WORK;
    }
  }

  private readonly locate = (fight: Fight, remake: () => Fight): number => {
    const { index, graph, codec } = this.model;
    const state = index.add(fight, remake);
    if (state === graph.states) {
      graph.addState();
      this.queue.put(state, codec.row, codec.length);
      this.wordsSaved += codec.length;
      // One step can make a great many large states, so this can't wait for the end of the portion.
      if ((state & 255) === 0 && this.bytes > 1.2 * this.mostBytes) {
        throw outOfReach("The states that one step leads to don't fit in memory. Use a smaller step.");
      }
    }
    return state;
  };

  private takeFingerprint(state: number, row: Int32Array): void {
    const { graph, codec, index } = this.model;
    if (graph.menuOf[state] === NO_DECISION) return;
    const fight = codec.load(row);
    this.fingerprints = withRoom(this.fingerprints, 2 * state + 2);
    this.fingerprints.set(fingerprint(fight, decisionAt(fight) as Decision, index.usedKey), 2 * state);
  }

  private sample(row: Int32Array): void {
    if (this.samples.push(row) < MOST_SAMPLES) return;
    this.samples = this.samples.filter((_, index) => index % 2 === 0);
    this.sampleEvery *= 2;
  }
}
