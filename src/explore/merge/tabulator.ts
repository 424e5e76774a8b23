import type { Distribution } from "../../dice/distribution.js";
import type { DrawTables } from "../../dice/draw-tables.js";
import { ReplayDice } from "../../dice/replay-dice.js";
import { collapse } from "./junctions.js";
import { Paths, type Trial } from "./paths.js";
import type { Sight } from "./sight.js";

/** Setting up costs about as much as this many paths of a short step. */
const WORK_TO_BEGIN = 10;
const FEW_PATHS = 3000;
const FEW_DRAWS = 20;

type Chances = Omit<Distribution, "values">;

/** Works out the chance of each result of some code that draws. */
export class Tabulator {
  work = 0;
  /** For each function that has needed merging, how far its loops are worth following. */
  private readonly finest = new WeakMap<object, number>();

  constructor(
    private readonly tables: DrawTables,
    private readonly sight: Sight | undefined,
  ) {}

  /** `roll` calls the function `routine`. Results that are objects are alike if their JSON is. */
  tabulate<Result>(routine: object, roll: (dice: ReplayDice) => Result): Distribution<Result> {
    const dice = new ReplayDice(this.tables);
    const values: Result[] = [];
    const numbers = new Map<unknown, number>();
    let result: Result;
    const trial: Trial = {
      prepare: () => undefined,
      run(): void {
        try {
          result = roll(dice);
        } catch (thrown) {
          if (!dice.isCut) throw thrown;
        }
      },
      land(): number {
        const key = typeof result === "object" || typeof result === "string" ? JSON.stringify(result) : result;
        if (!numbers.has(key)) numbers.set(key, values.push(result) - 1);
        return numbers.get(key) as number;
      },
      spend: (work) => {
        this.work += work;
      },
    };
    trial.spend(WORK_TO_BEGIN);
    // This may be in the midst of a path whose calls are being followed.
    const meeting = this.sight?.meeting ?? { on: undefined };
    const { on } = meeting;
    meeting.on = undefined;
    try {
      const plain = this.finest.has(routine) ? undefined : listPaths(dice, trial);
      if (plain !== undefined) return { values, ...plain };
      numbers.clear();
      values.length = 0;
      return { values, ...this.mergePaths(routine, dice, trial, values) };
    } finally {
      meeting.on = on;
    }
  }

  private mergePaths(routine: object, dice: ReplayDice, trial: Trial, values: unknown[]): Chances {
    const paths = new Paths(dice, this.sight);
    paths.finest = this.finest.get(routine) ?? 0;
    const root = paths.enumerate(trial);
    this.finest.set(routine, paths.finest);
    const chances = values.map(() => 0);
    // A chance too small for a number to hold is still not none.
    let rest = paths.isFinished ? 0 : Number.MIN_VALUE;
    for (const [target, chance] of collapse(root, () => false, trial.spend).get(root)?.chances ?? []) {
      if (typeof target === "number" && target >= 0) chances[target] = chance;
      else rest += chance;
    }
    return { chances, rest };
  }
}

/** Tries every path, unless they are many. */
function listPaths(dice: ReplayDice, trial: Trial): Chances | undefined {
  const chances: number[] = [];
  dice.deepest = FEW_DRAWS;
  for (let paths = 0; paths < FEW_PATHS; paths++) {
    trial.run();
    trial.spend(1);
    if (dice.isCut) return undefined;
    const result = trial.land();
    chances[result] = (chances[result] ?? 0) + dice.weight;
    if (!dice.advance()) return { chances, rest: 0 };
  }
  return undefined;
}
