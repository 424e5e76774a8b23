import { LIMITS } from "../../base/limits.js";
import { REMAINDER } from "../../chain/chain.js";
import type { ReplayDice, Trail } from "../../dice/replay-dice.js";
import { RowTable } from "../states/row-table.js";
import { collapse, Junction, type Target } from "./junctions.js";
import { type Experiment, PathRunner, type Roads } from "./path-runner.js";
import type { Sight } from "./sight.js";
import { endlessLoop, forecast, tooWide } from "./too-wide.js";

/** An experiment whose results are numbered. */
export interface Trial extends Experiment {
  readonly isStart?: boolean;
  /** The number for the last run's result. `~REMAINDER` is taken. */
  land(): number;
  /** The junction or node for a key that paths from any position may have, or else `fresh()`. */
  share?(fresh: () => Junction): Target;
  /** Hears of the work done, in paths of a short step. */
  spend(work: number): void;
}

/** Junctions at least this likely must all be followed. */
const NEEDED = 1e-13;
/** These are followed too, if that costs only a few times more, and then all the rest, if there turns out to be an end. */
const WANTED = 1e-18;
const TIMES_THE_EFFORT = 4;
const LEAST_EFFORT = 500_000;
/** Each takes about a kilobyte of the JavaScript heap. */
const MOST_JUNCTIONS = LIMITS.pathsPerStep / 8;
/** Draws count too, or a step of a thousand coins would take minutes to reach the limit on paths. */
const MOST_DRAWS = 50 * LIMITS.pathsPerStep;
/** The work after which to look ahead, and again each time that it doubles. */
const FIRST_FORECAST = 100_000;
const KEYS_TO_A_TABLE = 5000;
/** What a path costs in itself, in paths of a short step that is run in place. */
const WORK_PER_RUN = 4;

/** Builds the graph of all the ways that an experiment's dice can fall, likeliest first where they have no end. */
export class Paths implements Roads {
  /** The chance of what the last graph leaves unfollowed. */
  loss = 0;
  /** Once a loop has been found to have no end, none is looked for again. */
  finest = 0;
  private readonly runner: PathRunner;
  private trial!: Trial;
  private root = new Junction();
  private waiting: Junction[] = [];
  /** No two graphs have a key in common, so one table serves many. This graph's are those from `firstKey` on. */
  private keys = new RowTable();
  private firstKey = 0;
  private junctions: Junction[] = [];
  /** Results that aren't numbered yet, as they may be thrown away. */
  private unlanded: Map<Junction, Trail | undefined> | undefined = undefined;
  private work = 0;
  /** The paths that the junctions so far must take. */
  private promised = 0;
  /** The junctions that have a draw. */
  private forks = 0;
  /** The paths that have met an earlier one. */
  private joins = 0;
  private nextForecast = 0;

  constructor(
    private readonly dice: ReplayDice,
    private readonly sight: Sight | undefined,
  ) {
    this.runner = new PathRunner(dice, sight, this);
  }

  get runs(): number {
    return this.runner.runs;
  }

  get isFinished(): boolean {
    return this.waiting.length === 0;
  }

  get plainPaths(): number {
    return this.runner.plainPaths;
  }

  /** Gives the graph's root. */
  enumerate(trial: Trial): Junction {
    const { runner } = this;
    const root = new Junction();
    root.reach = 1;
    this.trial = trial;
    this.root = root;
    this.waiting = [];
    this.junctions = [];
    if (this.keys.size > KEYS_TO_A_TABLE) this.keys = new RowTable();
    this.firstKey = this.keys.size;
    this.unlanded = undefined;
    this.work = this.promised = this.forks = this.joins = runner.runs = runner.draws = runner.plainPaths = 0;
    this.nextForecast = FIRST_FORECAST;
    runner.begin(trial, root);
    this.followDownTo(NEEDED);
    if (this.waiting.length > 0 && this.finest <= WANTED && !this.followDownTo(WANTED)) this.finest = NEEDED;
    if (this.waiting.length > 0 && this.finest === 0 && !this.followAll()) this.finest = WANTED;
    this.loss = this.waiting.reduce((loss, { reach }) => loss + reach, 0);
    return root;
  }

  land(isCut: boolean): Target {
    if (isCut) return ~REMAINDER;
    if (this.unlanded === undefined) return this.trial.land();
    const end = new Junction();
    this.unlanded.set(end, this.runner.trail());
    return end;
  }

  meet(isWhole: boolean, fresh: () => Junction): Target {
    const { row, length } = (this.sight as Sight).keys;
    let target: Target;
    if (isWhole) target = this.trial.share?.(fresh) ?? fresh();
    else {
      const key = this.keys.add(row, length) - this.firstKey;
      this.junctions[key] ??= fresh();
      target = this.junctions[key];
    }
    if (typeof target === "number" || target.fork !== undefined || target.targets.length > 0) this.joins++;
    return target;
  }

  wait(junction: Junction, size: number): void {
    this.waiting.push(junction);
    this.forks++;
    if (junction.reach >= NEEDED) this.promised += size;
  }

  /** Whether every junction that is at least this likely got followed. */
  private followDownTo(bar: number): boolean {
    const { runner } = this;
    const mostWork = bar === NEEDED ? Number.POSITIVE_INFINITY : TIMES_THE_EFFORT * this.work + LEAST_EFFORT;
    const canGoOn = (): boolean => bar === NEEDED || (this.work < mostWork && !this.isPastLimits);
    runner.bar = bar;
    do {
      const putOff: Junction[] = [];
      for (const junction of this.waiting) {
        if (junction.reach >= bar && canGoOn()) this.followFrom(junction, bar === NEEDED);
        else putOff.push(junction);
      }
      this.waiting = putOff;
      if (putOff.length > 0 && bar > 0) this.weighWaiting();
      if (this.waiting.every(({ reach }) => reach < bar)) return true;
    } while (canGoOn());
    return false;
  }

  /** Whether there was an end. If not, the graph is left as it was, with no far-fetched positions to explore. */
  private followAll(): boolean {
    const before = this.waiting.map((junction) => ({ junction, reach: junction.reach }));
    const unlanded = new Map<Junction, Trail | undefined>();
    this.unlanded = unlanded;
    if (this.followDownTo(0)) {
      for (const [end, trail] of unlanded) {
        this.runner.replay(trail);
        Object.assign(end, { targets: [this.trial.land()], chances: [1] });
      }
      return true;
    }
    this.waiting = before.map(({ junction, reach }) =>
      Object.assign(junction, { reach, targets: [], chances: [], amounts: [] }),
    );
    return false;
  }

  private followFrom(junction: Junction, isNeeded: boolean): void {
    const { runner } = this;
    runner.leave(junction);
    do {
      const { calls } = runner;
      this.spend(WORK_PER_RUN + this.dice.depth / 8 + (calls?.words ?? 0) / 8);
      if (calls !== undefined) calls.words = 0;
      if (runner.isEndless) throw endlessLoop(runner, junction);
      const isTooWide = isNeeded
        ? this.isPastLimits || this.isHopeless(junction)
        : runner.runs > 2 * LIMITS.pathsPerStep;
      if (isTooWide) throw tooWide(runner, junction, this.sight, Boolean(this.trial.isStart));
    } while (runner.leaveAgain());
  }

  private get isPastLimits(): boolean {
    const { runs, draws } = this.runner;
    return Math.max(runs, this.promised) > LIMITS.pathsPerStep || draws > MOST_DRAWS || this.forks > MOST_JUNCTIONS;
  }

  private isHopeless(junction: Junction): boolean {
    const { runner } = this;
    if (this.work < this.nextForecast) return false;
    this.nextForecast *= 2;
    const unfollowed = this.waiting.filter(({ targets, reach }) => targets.length === 0 && reach >= NEEDED);
    const { paths, draws } = forecast(runner, unfollowed.length > 0 ? unfollowed : [junction]);
    // The paths can be foreseen only while next to none meet.
    return draws > 2 * MOST_DRAWS || (paths > LIMITS.pathsPerStep && this.joins < runner.runs / 10);
  }

  /** Chance that came to a junction after it was followed was not passed on. This puts that right. */
  private weighWaiting(): void {
    const row = collapse(this.root, () => false, this.spend).get(this.root);
    for (const junction of this.waiting) junction.reach = row?.chances.get(junction) ?? 0;
  }

  private readonly spend = (work: number): void => {
    this.work += work;
    this.trial.spend(work);
  };
}
