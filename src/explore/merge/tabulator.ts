import type { RollValue } from "../../dice/define-roll.js";
import type { Distribution } from "../../dice/distribution.js";
import type { DrawTables } from "../replay/draw-tables.js";
import { ReplayDice } from "../replay/replay-dice.js";
import { collapse } from "./junctions.js";
import { Paths } from "./paths.js";
import type { Sight } from "./sight.js";

/** Setting up costs about as much as this many paths of a short step. */
const WORK_TO_BEGIN = 50;

/** Works out the chance of each result of some code that draws. */
export class Tabulator {
  work = 0;
  /** For each function, how far its loops are worth following. */
  private readonly finest = new WeakMap<object, number>();

  constructor(
    private readonly tables: DrawTables,
    private readonly sight: Sight | undefined,
  ) {}

  /** `roll` calls the function `routine`. */
  tabulate(routine: object, roll: (dice: ReplayDice) => RollValue): Distribution<RollValue> {
    const dice = new ReplayDice(this.tables);
    const paths = new Paths(dice, this.sight);
    const numbers = new Map<RollValue, number>();
    let result: RollValue;
    const spend = (work: number): void => {
      this.work += work;
    };
    spend(WORK_TO_BEGIN);
    paths.finest = this.finest.get(routine) ?? 0;
    const root = paths.enumerate({
      prepare: () => undefined,
      run(): void {
        try {
          result = roll(dice);
        } catch (thrown) {
          if (!dice.isCut) throw thrown;
        }
      },
      land: () => numbers.get(result) ?? numbers.set(result, numbers.size).size - 1,
      spend,
    });
    this.finest.set(routine, paths.finest);
    const chances = new Array<number>(numbers.size).fill(0);
    let rest = 0;
    for (const [target, chance] of collapse(root, () => false, spend).get(root)?.chances ?? []) {
      if (typeof target === "number" && target >= 0) chances[target] = chance;
      else rest += chance;
    }
    // A chance too small for a number to hold is still not none.
    return { values: [...numbers.keys()], chances, rest: paths.isWhole ? rest : Math.max(rest, Number.MIN_VALUE) };
  }
}
