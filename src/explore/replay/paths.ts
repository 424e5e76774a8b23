import { grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { outOfReach } from "../out-of-reach.js";
import { CUT, type ReplayDice } from "./replay-dice.js";

/** Some code that draws from the dice, and a record of where it lands. */
export interface Experiment {
  /** Runs the code once, on the dice's current path. Unless that is cut, records the result with the dice's weight. */
  run(): void;
  recordCut(): void;
  /** Forgets all that was recorded. */
  discard(): void;
}

/** A path of this many draws is taken for a reroll loop, which has no last path. */
const LOOP_DEPTH = 1000;
const DEEPEST_LOOP = 100_000;
/** A loop is followed until its paths are this unlikely, or if that makes too many, by steps up to the loosest. */
const TIGHTEST_CUTOFF = 1e-18;
const LOOSEST_CUTOFF = 1e-7;
const FEWEST_LOOP_PATHS = 20_000;
/** Draws count too, or a step of a thousand coins would take minutes to reach the limit on paths. */
const MOST_DRAWS = 40 * LIMITS.pathsPerStep;
/** After this many paths, the odometer's reading tells whether the end is hopelessly far. */
const FORECAST_AT = 50_000;

/** Runs an experiment for every way that the dice can fall. */
export class Paths {
  /** The effort so far, in runs of a short step. */
  work = 0;
  private cutoff = 0;
  private loopsFollowed = 0;

  constructor(private readonly dice: ReplayDice) {}

  enumerate(experiment: Experiment): void {
    for (let trouble = this.attempt(experiment); trouble !== undefined; trouble = this.attempt(experiment)) {
      experiment.discard();
      if (trouble === "loop" && this.cutoff === 0) this.cutoff = TIGHTEST_CUTOFF;
      else if (trouble === "branching loop" && this.cutoff < LOOSEST_CUTOFF) this.cutoff *= 30;
      else throw this.tooManyPaths(experiment);
    }
  }

  private follow(experiment: Experiment): void {
    try {
      experiment.run();
    } catch (thrown) {
      if (thrown !== CUT) throw thrown;
    }
  }

  private attempt(experiment: Experiment): "loop" | "branching loop" | "too many" | undefined {
    const { dice, cutoff } = this;
    dice.reset();
    dice.cutoff = cutoff;
    dice.deepest = cutoff === 0 ? LOOP_DEPTH : DEEPEST_LOOP;
    let paths = 0;
    let draws = 0;
    let mostPaths: number = LIMITS.pathsPerStep;
    let hasLoop = false;
    do {
      this.follow(experiment);
      draws += dice.depth;
      if (dice.isCut) {
        if (dice.depth >= dice.deepest) return "loop";
        experiment.recordCut();
        if (!hasLoop && dice.weight < cutoff) {
          hasLoop = true;
          // The first loops met are the likeliest, so they get the largest share.
          mostPaths = Math.max(FEWEST_LOOP_PATHS, mostPaths / ++this.loopsFollowed);
        }
      }
      if (++paths > mostPaths || draws > MOST_DRAWS || (paths === FORECAST_AT && !hasLoop && this.isEndFarOff())) {
        return hasLoop ? "branching loop" : "too many";
      }
    } while (dice.advance());
    this.work += paths + (draws >> 3);
    return undefined;
  }

  /** Supposes that each branch leads to as many paths as its neighbors. */
  private isEndFarOff(): boolean {
    const { branches, sizes } = this.dice.script();
    const done = branches.reduceRight((later, branch, depth) => (branch + later) / sizes[depth], 1);
    return FORECAST_AT / done > 1000 * LIMITS.pathsPerStep;
  }

  /** Runs the last path again, to catch the stack at its widest draw. */
  private tooManyPaths(experiment: Experiment): Error {
    const { branches, sizes } = this.dice.script();
    const widest = sizes.lastIndexOf(sizes.reduce((a, b) => Math.max(a, b), 0));
    let stack: string | undefined;
    this.dice.reset((_size, _chances, depth) => {
      if (depth === widest) stack = new Error().stack;
      return branches[depth] ?? 0;
    });
    this.follow(experiment);
    return outOfReach(
      `The dice of one step can fall in more than ${grouped(LIMITS.pathsPerStep)} ways, too many to solve exactly.\n` +
        "Draws in one step multiply. Use defineRoll, dice.pool or dice.successes to make them one, or a smaller step.",
      { stack },
    );
  }
}
