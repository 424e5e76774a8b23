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

/** Works out the chance of each result of a `defineRoll`. */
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
    const numbers = new Map<Result, number>();
    let result: Result;
    const code: RandomCode = {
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
    };
    code.spend(WORK_TO_BEGIN);
    // This may be in the midst of a path whose calls are being followed.
    const meeting = this.runtimes?.$$meeting ?? { on: undefined };
    const { on } = meeting;
    meeting.on = undefined;
    try {
      const plain = this.finest.has(routine) ? undefined : listPaths(dice, code);
      if (plain === undefined) numbers.clear();
      return { ...(plain ?? this.mergePaths(routine, dice, code)), values: [...numbers.keys()] };
    } finally {
      meeting.on = on;
    }
  }

  private mergePaths(routine: object, dice: ReplayDice, code: RandomCode): Chances {
    const paths = new Paths(new PathRunner(dice, this.runtimes));
    paths.finest = this.finest.get(routine) ?? 0;
    const root = paths.enumerate(code);
    this.finest.set(routine, paths.finest);
    const chances: number[] = [];
    // A chance too small for a number to hold is still not none.
    let rest = paths.runner.waiting.length === 0 ? 0 : Number.MIN_VALUE;
    for (const [target, chance] of collapse(root, () => false, code.spend).get(root)?.chances ?? []) {
      if (typeof target === "number" && target >= 0) chances[target] = chance;
      else rest += chance;
    }
    return { chances, rest };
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
