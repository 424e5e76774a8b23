import { LIMITS } from "../../base/limits.js";
import type { Trail } from "../../dice/replay-dice.js";
import { collapse, type Junction } from "./junctions.js";
import type { PathRunner, RandomCode } from "./path-runner.js";
import { endlessLoop, forecast, tooWide } from "./too-wide.js";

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
/** What a path costs in itself, in paths of a short step that is run in place. */
const WORK_PER_RUN = 4;

/** Builds the graph of all the ways that some code's dice can fall, likeliest first where they have no end. */
export class Paths {
  /** Once a loop has been found to have no end, none is looked for again. */
  finest = 0;
  private code!: RandomCode;
  private root!: Junction;
  private work = 0;
  private nextForecast = 0;

  constructor(readonly runner: PathRunner) {}

  /** In the graph last begun. */
  get workPerRun(): number {
    return (WORK_PER_RUN + this.work) / (1 + this.runner.counts.runs);
  }

  /** Gives the graph's root. What is left unfollowed is in `runner.waiting`. */
  enumerate(code: RandomCode): Junction {
    const { runner } = this;
    this.code = code;
    this.work = 0;
    this.nextForecast = FIRST_FORECAST;
    // A meeting point has no key until a draw is known to follow it, and the first may be the one most worth sharing.
    for (let places = -1; places < (runner.calls?.drawingPlaces.size ?? 0); this.root = runner.begin(code)) {
      places = runner.calls?.drawingPlaces.size ?? 0;
    }
    this.followDownTo(NEEDED);
    if (runner.waiting.length > 0 && this.finest <= WANTED && !this.followDownTo(WANTED)) this.finest = NEEDED;
    if (runner.waiting.length > 0 && this.finest === 0 && !this.followAll()) this.finest = WANTED;
    return this.root;
  }

  /** Whether every junction that is at least this likely got followed. */
  private followDownTo(bar: number): boolean {
    const { runner } = this;
    const mostWork = TIMES_THE_EFFORT * this.work + LEAST_EFFORT;
    const canGoOn = (): boolean => bar === NEEDED || (this.work < mostWork && !this.isPastLimits);
    runner.bar = bar;
    do {
      const putOff: Junction[] = [];
      for (const junction of runner.waiting) {
        if (junction.reach >= bar && canGoOn()) this.followFrom(junction, bar === NEEDED);
        else putOff.push(junction);
      }
      runner.waiting = putOff;
      // Chance that came to a junction after it was followed was not passed on.
      const row = putOff.length > 0 && bar > 0 && collapse(this.root, () => false, this.spend).get(this.root);
      if (row) for (const junction of putOff) junction.reach = row.chances.get(junction) ?? 0;
      if (putOff.every(({ reach }) => reach < bar)) return true;
    } while (canGoOn());
    return false;
  }

  /** Whether there was an end. If not, the graph is left as it was, with no far-fetched positions to explore. */
  private followAll(): boolean {
    const { runner } = this;
    const before = runner.waiting.map((junction) => ({ junction, reach: junction.reach }));
    const unlanded = new Map<Junction, Trail | undefined>();
    runner.unlanded = unlanded;
    if (this.followDownTo(0)) {
      for (const [end, trail] of unlanded) {
        runner.replay(trail);
        Object.assign(end, { targets: [this.code.land()], chances: [1] });
      }
      return true;
    }
    runner.waiting = before.map(({ junction, reach }) =>
      Object.assign(junction, { reach, targets: [], chances: [], amounts: [] }),
    );
    return false;
  }

  private followFrom(junction: Junction, isNeeded: boolean): void {
    const { runner } = this;
    runner.leave(junction);
    do {
      this.spend(WORK_PER_RUN + (runner.dice.depth + (runner.calls?.words ?? 0)) / 8);
      if (runner.isEndless) throw endlessLoop(runner, junction);
      const isTooWide = isNeeded
        ? this.isPastLimits || this.isHopeless(junction)
        : runner.counts.runs > 2 * LIMITS.pathsPerStep;
      if (isTooWide) throw tooWide(runner, junction, Boolean(this.code.isStart));
    } while (runner.leaveAgain());
  }

  private get isPastLimits(): boolean {
    const { runs, draws, promised, forks } = this.runner.counts;
    return Math.max(runs, promised) > LIMITS.pathsPerStep || draws > MOST_DRAWS || forks > MOST_JUNCTIONS;
  }

  private isHopeless(junction: Junction): boolean {
    const { runner } = this;
    if (this.work < this.nextForecast) return false;
    this.nextForecast *= 2;
    const unfollowed = runner.waiting.filter(({ targets, reach }) => targets.length === 0 && reach >= NEEDED);
    const { paths, draws } = forecast(runner, unfollowed.length > 0 ? unfollowed : [junction]);
    // The paths can be foreseen only while next to none meet.
    return draws > 2 * MOST_DRAWS || (paths > LIMITS.pathsPerStep && runner.counts.joins < runner.counts.runs / 10);
  }

  private readonly spend = (work: number): void => {
    this.work += work;
    this.code.spend(work);
  };
}
