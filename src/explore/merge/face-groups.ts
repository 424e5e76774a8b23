import { LIMITS } from "../../base/limits.js";
import { checkRange } from "../../dice/arguments.js";
import type { Distribution } from "../../dice/distribution.js";
import type { DrawTables } from "../../dice/draw-tables.js";
import type { ReplayDice } from "../../dice/replay-dice.js";
import type { Faces, Reader } from "../../load/meeting/runtime.js";

/** A face is compared with no more of the groups before it, so that a large die stays quick. */
const MOST_GROUPS_COMPARED = 20;
const FACES_PER_WORK = 8;

/** Makes one branch of the faces of a roll that have the same readings. `load/meeting/readings.ts` says what those are. */
export class FaceGroups implements Faces {
  /** How often faces have been put together. */
  joins = 0;
  work = 0;
  /** Until then, the next draw on a known path is that of any roll that is offered. */
  private hasDeclined = false;
  private isTrying = false;
  private isRefused = false;

  constructor(
    private readonly dice: ReplayDice,
    private readonly tables: DrawTables,
  ) {}

  roll(method: string, call: () => unknown[], read: Reader | undefined): number | undefined {
    const { dice } = this;
    const parts = read && this.attempt(call, 0);
    if (parts?.[0] === dice && (method === "roll" || (parts[2] as number) - (parts[1] as number) < LIMITS.sides)) {
      return dice.drawFrom(dice.scripted<number>() ?? this.group(method, parts, read as Reader));
    }
    this.hasDeclined = true;
    return undefined;
  }

  rollAgain(): number | undefined {
    const table = this.hasDeclined ? undefined : this.dice.scripted<number>();
    return table && this.dice.drawFrom(table);
  }

  refuses(): boolean {
    this.isRefused = this.isTrying;
    return this.isTrying;
  }

  private group(method: string, [, first, second]: unknown[], read: Reader): Distribution {
    const table = method === "roll" ? this.tables.roll(first as string) : evenly(first as number, second as number);
    const [values, chances, readings]: [number[], number[], unknown[][]] = [[], [], []];
    this.work += table.values.length / FACES_PER_WORK;
    for (let face = 0; face < table.values.length; face++) {
      const reading = this.attempt(read, table.values[face]);
      if (reading === undefined) return table;
      let group = Math.max(0, readings.length - MOST_GROUPS_COMPARED);
      while (group < readings.length && !areSame(readings[group], reading)) group++;
      if (group < readings.length) chances[group] += table.chances[face];
      else {
        values.push(table.values[face]);
        chances.push(table.chances[face]);
        readings.push(reading);
      }
    }
    if (values.length < table.values.length) this.joins++;
    return { values, chances, rest: table.rest };
  }

  /** There is no answer if the code is not inert after all, or throws, as it may where the game would not have run it. */
  private attempt(code: Reader, face: number): unknown[] | undefined {
    this.isTrying = true;
    this.isRefused = false;
    try {
      const values = code(face);
      return this.isRefused ? undefined : values;
    } catch {
      return undefined;
    } finally {
      this.isTrying = false;
    }
  }
}

function evenly(low: number, high: number): Distribution {
  checkRange(low, high);
  const [values, chances]: number[][] = [[], []];
  for (let face = low; face <= high; face++) {
    values.push(face);
    chances.push(1 / (high - low + 1));
  }
  return { values, chances, rest: 0 };
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  for (let at = 0; at < a.length; at++) if (!Object.is(a[at], b[at])) return false;
  return true;
}
