import { REMAINDER } from "../../chain/chain.js";
import type { ReplayDice, Steer, Trail } from "../../dice/replay-dice.js";
import { Script, unrepeatable } from "../../dice/script.js";
import type { Fight } from "../../game/fight.js";
import type { Runtimes } from "../../load/runtimes.js";
import { RowTable } from "../states/row-table.js";
import { CallTracker } from "./calls.js";
import { type Fork, Junction, type Target } from "./junctions.js";
import type { SharedJunctions } from "./shared-junctions.js";

/** Some code that draws from the dice, and whose results are numbered: a step, a start or a `defineRoll`. */
export interface RandomCode {
  readonly isStart?: boolean;
  /** What the last run has added to each tally. */
  readonly tallies?: { readonly amounts: Float64Array };
  /** For the keys that paths from any position may have. */
  readonly shared?: SharedJunctions;
  /** Makes ready for a run, and gives the fight that it will step, if any. */
  prepare?(): Fight | undefined;
  /** Runs the code once. If the dice cut the path, it just returns. */
  run(): void;
  /** The number for the last run's result. `~REMAINDER` is taken. */
  land(): number;
  /** Hears of the work done, in paths of a short step. */
  spend(work: number): void;
}

/** A path with no meeting point still makes a junction this often, so that it can be put off. */
const LONGEST_STRETCH = 64;
/** A path that has stopped is played out for this many draws at most. */
const LONGEST_FINISH = 100_000;
const DRAWS_IN_ONE_MANNER = 1024;
const KEYS_TO_A_TABLE = 5000;
const FROM_THE_TOP: Fork = { trail: undefined, calls: [], amounts: undefined };

/**
 * Finds a junction's edges. Nothing can resume in mid-step, so each path is replayed from the start. One that comes
 * to a junction isn't broken off, but played out with any rolls: no `catch` or `finally` can notice, and no module's
 * variable is left half changed. Where that is sure anyway, one that meets an earlier path returns from `step`.
 */
export class PathRunner {
  /** Absent if the game wasn't rewritten. */
  readonly calls: CallTracker | undefined;
  /** The junctions that paths have stopped at, before a draw. */
  waiting: Junction[] = [];
  /**
   * For this graph: the paths run, their draws, those that met an earlier one, the junctions that have a draw, the
   * paths that the likely ones among those must take, and about how many unmerged paths it all stands for.
   */
  counts = { runs: 0, draws: 0, joins: 0, forks: 0, promised: 0, plainPaths: 0 };
  /** The highest `stage` in any graph so far. */
  stages = 0;
  /** Set when a path could not be played out. */
  isEndless = false;
  /** A path less likely than this stops at its next draw. */
  bar = 0;
  /** While this is set, results go here with their paths and get no number, as they may be thrown away. */
  unlanded: Map<Junction, Trail | undefined> | undefined = undefined;
  private code!: RandomCode;
  /** No two graphs have a key in common, so one table serves many. This graph's are those from `firstKey` on. */
  private keys = new RowTable();
  private firstKey = 0;
  private junctions: Junction[] = [];
  private source!: Junction;
  private fork = FROM_THE_TOP;
  /** The draws from the source's on. */
  private readonly stretch = new Script();
  /** The junction that this path has made, and passed. It stops at its next draw. */
  private passed: Junction | undefined = undefined;
  private isStopped = false;
  /** How many paths this one stands for, by Knuth's estimate from the draws that play it out. */
  private ways = 0;
  /** The same for the last path that stopped and was played out. It serves for those that are not. */
  private lastWays = 1;
  /** Whether the dice's script is no longer the source's. */
  private hasStrayed = false;
  private seed = 1;

  constructor(
    readonly dice: ReplayDice,
    runtimes: Runtimes | undefined,
  ) {
    this.calls = runtimes && new CallTracker(runtimes.$$meeting, runtimes.$$watcher, this.onKey);
  }

  /** Begins a new graph, by running up to the code's first draw. Gives its root. */
  begin(code: RandomCode): Junction {
    const root = new Junction();
    root.reach = 1;
    this.code = code;
    code.shared?.beginAction();
    this.waiting = [];
    this.junctions = [];
    if (this.keys.size > KEYS_TO_A_TABLE) this.keys = new RowTable();
    this.firstKey = this.keys.size;
    this.unlanded = undefined;
    this.counts = { runs: 0, draws: 0, joins: 0, forks: 0, promised: 0, plainPaths: 0 };
    if (this.calls !== undefined) this.calls.obstacle = undefined;
    this.leave(root, root);
    return root;
  }

  /** Runs a junction's first path. */
  leave(source: Junction, passed?: Junction): void {
    this.source = source;
    this.fork = source.fork ?? FROM_THE_TOP;
    this.stretch.length = 0;
    this.dice.retrace(this.fork.trail);
    this.follow(passed);
  }

  /** Runs its next, if it has one more. */
  leaveAgain(): boolean {
    if (!this.stretch.advance()) return false;
    if (this.hasStrayed) this.dice.retrace(this.fork.trail);
    else this.dice.keep(this.fork.trail?.depth ?? 0, this.stretch.length);
    this.follow(undefined);
    return true;
  }

  /** Runs along a trail and on to the end, with nothing recorded. `onDraw` hears of each draw past the trail. */
  replay(trail: Trail | undefined, onDraw?: (size: number, isWeighted: boolean) => void, isEven = false): void {
    this.hasStrayed = true;
    this.dice.retrace(trail);
    this.run([], (size, chances, depth) => {
      onDraw?.(size, chances !== undefined);
      return this.anyBranch(size, chances, isEven ? depth + DRAWS_IN_ONE_MANNER : depth);
    });
  }

  private follow(passed: Junction | undefined): void {
    const { dice, fork, counts } = this;
    const { forks } = counts;
    this.passed = passed;
    this.isStopped = this.hasStrayed = false;
    this.ways = 1;
    if (this.calls !== undefined) this.calls.isAudible = passed !== undefined;
    this.run(fork.calls, this.steer);
    if (this.isStopped && !this.calls?.hasLeft) this.lastWays = this.ways;
    if (counts.forks === forks) counts.plainPaths += this.isStopped ? this.lastWays : 1;
    counts.runs++;
    counts.draws += dice.depth;
    if (this.isStopped) this.isEndless ||= dice.isCut && dice.depth >= dice.deepest;
    else if (dice.isCut) this.link(~REMAINDER);
    else if (dice.depth < (fork.trail?.depth ?? 0) + (this.stretch.length || (passed ? 0 : 1))) throw unrepeatable();
    else if (this.unlanded === undefined) this.link(this.code.land());
    else this.unlanded.set(this.pass(new Junction()), dice.trail(fork.trail));
  }

  private run(named: Fork["calls"], steer: Steer): void {
    const { dice, calls, code } = this;
    const fight = code.prepare?.();
    dice.steer = steer;
    dice.deepest = (this.fork.trail?.depth ?? 0) + LONGEST_FINISH;
    calls?.listen(named, fight);
    try {
      code.run();
    } finally {
      calls?.stopListening();
      dice.steer = undefined;
    }
  }

  private readonly steer: Steer = (size, chances, depth) => {
    const { calls, fork, stretch } = this;
    if (this.isStopped || this.dice.isCut) {
      const branch = this.anyBranch(size, chances, depth);
      this.ways *= chances === undefined ? size : 1 / chances[branch];
      return branch;
    }
    const at = depth - (fork.trail?.depth ?? 0);
    if (at === 0 && this.passed === undefined) this.setOut(fork.amounts);
    if (at === stretch.length) {
      if (this.mustWait(at)) return this.waitBefore(size, chances, depth);
      stretch.extend(size);
    }
    if (calls !== undefined) calls.isAudible = at === stretch.length - 1;
    return stretch.follow(at, size);
  };

  /** A call can meet only from a junction within it, which gives it a name. */
  private mustWait(draws: number): boolean {
    const isInNewCall = this.calls?.noteDraw();
    if (this.passed !== undefined) return true;
    return draws > 0 && (isInNewCall || this.source.reach * this.dice.weight < this.bar || draws >= LONGEST_STRETCH);
  }

  private readonly waitBefore: Steer = (size, chances, depth) => {
    const { fork, counts } = this;
    const junction = this.passed ?? this.pass(new Junction());
    junction.fork = { trail: this.dice.trail(fork.trail), calls: this.calls?.nameAll() ?? [], amounts: this.gained() };
    this.waiting.push(junction);
    counts.forks++;
    if (junction.reach >= this.bar) counts.promised += size;
    this.stop();
    return this.steer(size, chances, depth);
  };

  private readonly onKey = (row: Int32Array, length: number, isWhole: boolean): void => {
    if (this.dice.isCut) return;
    const target = (isWhole && this.code.shared?.find(row, length)) || this.junctionOf(row, length);
    if (typeof target !== "number" && target.fork === undefined && target.targets.length === 0) this.pass(target);
    else {
      this.counts.joins++;
      this.link(target);
      this.stop();
      // The first path is played out, to tell how many it stands for.
      (this.calls as CallTracker).mayLeave = this.counts.runs > 0;
    }
  };

  private junctionOf(row: Int32Array, length: number): Junction {
    const key = this.keys.add(row, length) - this.firstKey;
    this.junctions[key] ??= new Junction();
    return this.junctions[key];
  }

  private pass(junction: Junction): Junction {
    this.link(junction);
    junction.stage = (this.passed ?? this.source).stage + Number(junction.sharedKey >= 0);
    this.stages = Math.max(this.stages, junction.stage);
    this.passed = junction;
    this.setOut(undefined);
    return junction;
  }

  /** Counts the chance and the tallies afresh from here. */
  private setOut(amounts: Float64Array | undefined): void {
    this.dice.weight = 1;
    const added = this.code.tallies?.amounts;
    if (added !== undefined) for (let tally = 0; tally < added.length; tally++) added[tally] = amounts?.[tally] ?? 0;
  }

  private link(target: Target): void {
    const source = this.passed ?? this.source;
    const { weight } = this.dice;
    const gained = this.gained();
    if (gained !== undefined) source.amounts[source.targets.length] = gained;
    source.targets.push(target);
    source.chances.push(weight);
    if (typeof target !== "number") target.reach += source.reach * weight;
  }

  private gained(): Float64Array | undefined {
    const added = this.code.tallies?.amounts;
    return added !== undefined && added.length > 0 && added.some(Boolean) ? added.slice() : undefined;
  }

  private stop(): void {
    this.isStopped = true;
    this.calls?.stopListening();
  }

  /** By turns as real dice fall, which ends an exploding pool, and evenly, which ends a wait for a rare roll. */
  private anyBranch(size: number, chances: readonly number[] | undefined, depth: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
    let rest = (this.seed >>> 0) / 2 ** 32;
    if (chances === undefined) return Math.floor(rest * size);
    if (depth & DRAWS_IN_ONE_MANNER) return Math.floor(rest * chances.length);
    let branch = 0;
    while (branch < chances.length - 1 && rest >= chances[branch]) rest -= chances[branch++];
    return branch;
  }
}
