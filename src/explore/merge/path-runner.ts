import type { ReplayDice, Steer, Trail } from "../../dice/replay-dice.js";
import { unrepeatable } from "../../dice/script.js";
import type { Fight } from "../../game/fight.js";
import { CallTracker } from "./calls.js";
import { type Fork, Junction, type Target } from "./junctions.js";
import type { Sight } from "./sight.js";

/** Some code that draws from the dice: a step, a start or a compound roll. */
export interface Experiment {
  /** What the last run has added to each tally. */
  readonly tallies?: { readonly amounts: Float64Array };
  /** Makes ready for a run, and gives the fight that it will step, if any. */
  prepare(): Fight | undefined;
  /** Runs the code once. If the dice cut the path, it just returns. */
  run(): void;
}

/** What a runner asks of the graph that it builds. */
export interface Roads {
  /** Where the last run ended, or with `isCut`, where an unfinished one goes. */
  land(isCut: boolean): Target;
  /** What the key just written leads to: somewhere known, or else `fresh`. */
  meet(isWhole: boolean, fresh: () => Junction): Target;
  /** A path has stopped before a draw of this size. */
  wait(junction: Junction, size: number): void;
}

/** A path with no meeting point still makes a junction this often, so that it can be put off. */
const LONGEST_STRETCH = 64;
/** A path that has stopped is played out for this many draws at most. */
const LONGEST_FINISH = 100_000;
const DRAWS_IN_ONE_MANNER = 1024;

/**
 * Finds a junction's edges. Nothing can resume in mid-step, so each path is replayed from the start. One that comes
 * to a junction isn't broken off, but played out with any rolls: no `catch` or `finally` can notice, and no module's
 * variable is left half changed.
 */
export class PathRunner {
  /** Absent if the game wasn't rewritten. */
  readonly calls: CallTracker | undefined;
  runs = 0;
  draws = 0;
  /** About how many paths the runs stand for. */
  plainPaths = 0;
  /** Set when a path could not be played out. */
  isEndless = false;
  /** A path less likely than this stops at its next draw. */
  bar = 0;
  private experiment!: Experiment;
  private source!: Junction;
  private fork!: Fork;
  /** The junction that this path has made, and passed. It stops at its next draw. */
  private passed: Junction | undefined = undefined;
  private isStopped = false;
  /** How many paths this one stands for, by Knuth's estimate from the draws that play it out. */
  private ways = 0;
  /** An odometer, for the draws from the source's on. */
  private readonly branches: number[] = [];
  private readonly sizes: number[] = [];
  private length = 0;
  /** Whether the dice's script is no longer the source's. */
  private hasStrayed = false;
  private seed = 1;

  constructor(
    private readonly dice: ReplayDice,
    private readonly sight: Sight | undefined,
    private readonly roads: Roads,
  ) {
    this.calls = sight && new CallTracker(sight, this.onKey);
  }

  /** Runs up to the experiment's first draw. */
  begin(experiment: Experiment, root: Junction): void {
    this.experiment = experiment;
    if (this.calls !== undefined) this.calls.obstacle = undefined;
    this.aim(root, { trail: undefined, calls: [], amounts: undefined });
    this.follow(root);
  }

  /** Runs a junction's first path. */
  leave(junction: Junction): void {
    this.aim(junction, junction.fork as Fork);
    this.follow(undefined);
  }

  /** Runs its next, if it has one more. */
  leaveAgain(): boolean {
    const { branches, sizes } = this;
    while (this.length > 0 && branches[this.length - 1] + 1 === sizes[this.length - 1]) this.length--;
    if (this.length === 0) return false;
    branches[this.length - 1]++;
    if (this.hasStrayed) this.dice.retrace(this.fork.trail);
    else this.dice.keep(this.fork.trail?.depth ?? 0, this.length);
    this.hasStrayed = false;
    this.follow(undefined);
    return true;
  }

  /** The last path run. */
  trail(): Trail | undefined {
    return this.dice.trail(this.fork.trail);
  }

  /** Runs along a trail and on to the end, with nothing recorded. `onDraw` hears of each draw past the trail. */
  replay(trail: Trail | undefined, onDraw?: (size: number, isWeighted: boolean) => void): void {
    this.hasStrayed = true;
    this.dice.retrace(trail);
    this.run([], (size, chances, depth) => {
      onDraw?.(size, chances !== undefined);
      return this.anyBranch(size, chances, depth);
    });
  }

  private aim(source: Junction, fork: Fork): void {
    this.source = source;
    this.fork = fork;
    this.length = 0;
    this.dice.retrace(fork.trail);
  }

  private follow(passed: Junction | undefined): void {
    const { dice } = this;
    this.passed = passed;
    this.isStopped = false;
    this.ways = 1;
    this.run(this.fork.calls, this.steer);
    this.plainPaths += this.ways;
    this.runs++;
    this.draws += dice.depth;
    if (this.isStopped) this.isEndless ||= dice.isCut && dice.depth >= dice.deepest;
    else if (!dice.isCut && dice.depth < (this.fork.trail?.depth ?? 0) + (this.length || (passed ? 0 : 1))) {
      throw unrepeatable();
    } else this.link(this.roads.land(dice.isCut));
  }

  private run(named: Fork["calls"], steer: Steer): void {
    const { dice, calls, experiment } = this;
    const meeting = this.sight?.meeting;
    const fight = experiment.prepare();
    dice.steer = steer;
    dice.deepest = (this.fork.trail?.depth ?? 0) + LONGEST_FINISH;
    calls?.begin(named, fight);
    if (meeting) meeting.on = calls;
    try {
      experiment.run();
    } finally {
      if (meeting) meeting.on = undefined;
      dice.steer = undefined;
    }
  }

  private readonly steer: Steer = (size, chances, depth) => {
    const { dice, calls, fork } = this;
    if (this.isStopped || dice.isCut) {
      const branch = this.anyBranch(size, chances, depth);
      this.ways *= chances === undefined ? size : 1 / chances[branch];
      return branch;
    }
    const at = depth - (fork.trail?.depth ?? 0);
    if (at === 0 && this.passed === undefined) this.setOut(fork.amounts);
    if (at < this.length) {
      if (size !== this.sizes[at]) throw unrepeatable();
    } else if (this.mustWait(at)) {
      this.waitBefore(size);
      return this.anyBranch(size, chances, depth);
    } else {
      this.branches[at] = 0;
      this.sizes[at] = size;
      this.length++;
    }
    if (calls !== undefined) calls.isAudible = at === this.length - 1;
    return this.branches[at];
  };

  /** A call can meet only from a junction within it, which gives it a name. */
  private mustWait(stretch: number): boolean {
    const isInNewCall = this.calls?.noteDraw();
    if (this.passed !== undefined) return true;
    return (
      stretch > 0 && (isInNewCall || this.source.reach * this.dice.weight < this.bar || stretch >= LONGEST_STRETCH)
    );
  }

  private waitBefore(size: number): void {
    const junction = this.passed ?? this.pass(new Junction());
    junction.fork = { trail: this.trail(), calls: this.calls?.nameAll() ?? this.fork.calls, amounts: this.gained() };
    this.roads.wait(junction, size);
    this.ways = 0;
    this.stop();
  }

  private readonly onKey = (isWhole: boolean): void => {
    if (this.dice.isCut) return;
    let fresh: Junction | undefined;
    const target = this.roads.meet(isWhole, () => (fresh = new Junction()));
    if (fresh !== undefined) this.pass(fresh);
    else {
      this.link(target);
      this.stop();
    }
  };

  private pass(junction: Junction): Junction {
    this.link(junction);
    this.passed = junction;
    this.setOut(undefined);
    return junction;
  }

  /** Counts the chance and the tallies afresh from here. */
  private setOut(amounts: Float64Array | undefined): void {
    this.dice.weight = 1;
    const added = this.experiment.tallies?.amounts;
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
    const added = this.experiment.tallies?.amounts;
    return added !== undefined && added.length > 0 && added.some(Boolean) ? added.slice() : undefined;
  }

  private stop(): void {
    this.isStopped = true;
    if (this.sight === undefined || this.calls === undefined) return;
    this.calls.isAudible = false;
    this.sight.meeting.on = undefined;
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
