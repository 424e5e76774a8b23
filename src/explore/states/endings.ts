import { withRoom } from "../../base/growth.js";
import type { Chain } from "../../chain/chain.js";
import type { Game } from "../../game/define-game.js";
import type { Fight, MeasureValue } from "../../game/fight.js";
import { gameFault } from "../../game/game-fault.js";
import { declaredIndex, finalMeasures, mixedMeasure, outcomeIndex } from "../../game/referee.js";
import { getDouble, putDouble } from "../../state/rows/doubles.js";
import { RowTable } from "./row-table.js";

export const UNFINISHED = -1;

/** Numbers the ways that fights end: each is an outcome with the values of the measures. */
export class Endings {
  private readonly measureNames: string[] = [];
  /** Those that the game gives as booleans. */
  private readonly flags = new Set<string>();
  /** By measure, for those that the game gives as texts: the number of each text. */
  private readonly texts: (Map<string, number> | undefined)[] = [];
  private readonly table = new RowTable();
  /** The outcome's index, then three words for each measure: its name's index and its value. */
  private row = Int32Array.of(-1);

  constructor(private readonly game: Game) {
    this.table.add(this.row, 1);
  }

  get size(): number {
    return this.table.size;
  }

  get bytes(): number {
    return this.table.bytes;
  }

  /** The number of the fight's ending, or `UNFINISHED`. */
  of(fight: Fight): number {
    try {
      const outcome = outcomeIndex(this.game, fight);
      return outcome < 0 ? UNFINISHED : this.add(outcome, finalMeasures(fight));
    } catch (thrown) {
      throw gameFault(thrown);
    }
  }

  /** The same, where its `outcome()` has been asked and has given one. */
  after(fight: Fight, outcome: string): number {
    try {
      return this.add(declaredIndex(this.game, fight, outcome), finalMeasures(fight));
    } catch (thrown) {
      throw gameFault(thrown);
    }
  }

  /** The endings so far, as a chain holds them. */
  columns(): Pick<Chain, "outcomes" | "endings" | "measures"> {
    const endings = new Int32Array(this.size);
    const measures = this.measureNames.map((name, at) => {
      const values = new Float64Array(this.size).fill(Number.NaN);
      return { name, values, isChance: this.flags.has(name), texts: this.texts[at] && [...this.texts[at].keys()] };
    });
    for (const [ending, row] of this.table.entries()) {
      endings[ending] = row[0];
      for (let at = 1; at < row.length; at += 3) measures[row[at]].values[ending] = getDouble(row, at + 1);
    }
    return { outcomes: this.game.outcomes, endings, measures };
  }

  add(outcome: number, measures: Readonly<Record<string, MeasureValue>>): number {
    let length = 1;
    this.row[0] = outcome;
    for (const name in measures) {
      const value = measures[name];
      const known = this.measureNames.indexOf(name);
      if (known < 0) this.texts.push(typeof value === "string" ? new Map() : undefined);
      this.row = withRoom(this.row, length + 3);
      this.row[length] = known >= 0 ? known : this.measureNames.push(name) - 1;
      if (typeof value === "boolean") this.flags.add(name);
      putDouble(this.row, length + 1, this.numberFor(this.row[length], value));
      length += 3;
    }
    return this.table.add(this.row, length);
  }

  private numberFor(measure: number, value: MeasureValue): number {
    const texts = this.texts[measure];
    // Adding 0 turns -0 into 0.
    if (texts === undefined && typeof value !== "string") return Number(value) + 0;
    if (texts === undefined || typeof value !== "string") throw mixedMeasure(this.game, this.measureNames[measure]);
    return texts.get(value) ?? texts.set(value, texts.size).size - 1;
  }
}
