import type { Distribution } from "../../dice/distribution.js";
import type { DrawTables } from "../../dice/draw-tables.js";
import { ReplayDice } from "../../dice/replay-dice.js";
import type { Runtimes } from "../../load/runtimes.js";
import { collapse } from "./junctions.js";
import { PathRunner, type RandomCode } from "./path-runner.js";
import { Paths } from "./paths.js";

/** Setting up costs about as much as this many paths of a short step. */
const WORK_TO_BEGIN = 10;
const FEW_PATHS = 3000;
const FEW_DRAWS = 20;

type Chances = Omit<Distribution, "values">;

/** Works out the chance of each result of a function. */
export class Tabulator {
  work = 0;
  /** For each function that has needed merging, how far its loops are worth following. */
  private readonly finest = new WeakMap<object, number>();

  constructor(
    private readonly tables: DrawTables,
    private readonly runtimes: Runtimes | undefined,
  ) {}

  /** `roll` calls the function `routine`. */
  tabulate<Result>(routine: object, roll: (dice: ReplayDice) => Result): Distribution<Result> {
    const dice = new ReplayDice(this.tables);
    return this.apart(() => {
      const plain = this.finest.has(routine) ? undefined : this.tableOf(dice, roll, (code) => listPaths(dice, code));
      return plain ?? (this.merged(routine, new PathRunner(dice, this.runtimes), roll) as Distribution<Result>);
    });
  }

  /** The same on given dice, which are set aside meanwhile. There is no table if code ran that can't be watched. */
  tabulateWatched<Result>(routine: object, dice: ReplayDice, roll: () => Result): Distribution<Result> | undefined {
    const runner = new PathRunner(dice, this.runtimes);
    const table = aside(dice, () => this.apart(() => this.merged(routine, runner, roll)));
    return runner.calls?.obstacle === undefined ? table : undefined;
  }

  /** This may be in the midst of a path whose calls are being followed, or of a loop whose laps are being counted. */
  private apart<Result>(work: () => Result): Result {
    this.work += WORK_TO_BEGIN;
    if (this.runtimes === undefined) return work();
    const { $$meeting: meeting, $$checks: checks } = this.runtimes;
    const [{ on, calls }, laps] = [meeting, checks.work];
    meeting.on = meeting.calls = undefined;
    try {
      return work();
    } finally {
      [meeting.on, meeting.calls, checks.work] = [on, calls, laps];
    }
  }

  private tableOf<Result>(
    dice: ReplayDice,
    roll: (dice: ReplayDice) => Result,
    enumerate: (code: RandomCode) => Chances | undefined,
  ): Distribution<Result> | undefined {
    const numbers = new Map<Result, number>();
    let result: Result;
    const chances = enumerate({
      run(): void {
        try {
          result = roll(dice);
        } catch (thrown) {
          if (!dice.isCut) throw thrown;
        }
      },
      land: () => numbers.get(result) ?? numbers.set(result, numbers.size).size - 1,
      spend: (work) => {
        this.work += work;
      },
    });
    return chances && { ...chances, values: [...numbers.keys()] };
  }

  private merged<Result>(
    routine: object,
    runner: PathRunner,
    roll: (dice: ReplayDice) => Result,
  ): Distribution<Result> | undefined {
    return this.tableOf(runner.dice, roll, (code) => {
      const paths = new Paths(runner);
      paths.finest = this.finest.get(routine) ?? 0;
      const root = paths.enumerate(code);
      this.finest.set(routine, paths.finest);
      const chances: number[] = [];
      // A chance too small for a number to hold is still not none.
      let rest = runner.waiting.length === 0 ? 0 : Number.MIN_VALUE;
      for (const [target, chance] of collapse(root, () => false, code.spend).get(root)?.chances ?? []) {
        if (typeof target === "number" && target >= 0) chances[target] = chance;
        else rest += chance;
      }
      return { chances, rest };
    });
  }
}

/** Lets other code take paths of its own on these dice, and then goes on with theirs. */
function aside<Result>(dice: ReplayDice, work: () => Result): Result {
  const { weight, depth, deepest, steer } = dice;
  dice.depth = dice.script.length;
  const trail = dice.trail();
  try {
    return work();
  } finally {
    dice.retrace(trail);
    Object.assign(dice, { weight, depth, deepest, steer });
  }
}

/** Tries every path, unless they are many. */
function listPaths(dice: ReplayDice, code: RandomCode): Chances | undefined {
  const chances: number[] = [];
  dice.deepest = FEW_DRAWS;
  for (let paths = 0; paths < FEW_PATHS; paths++) {
    code.run();
    code.spend(1);
    if (dice.isCut) return undefined;
    const result = code.land();
    chances[result] = (chances[result] ?? 0) + dice.weight;
    if (!dice.advance()) return { chances, rest: 0 };
  }
  return undefined;
}
