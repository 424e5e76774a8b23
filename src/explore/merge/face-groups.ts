import { areSame } from "../../base/collections.js";
import { LIMITS } from "../../base/limits.js";
import { checkRange } from "../../dice/arguments.js";
import type { Distribution } from "../../dice/distribution.js";
import type { DrawTables } from "../../dice/draw-tables.js";
import type { ReplayDice } from "../../dice/replay-dice.js";
import type { Faces, Reader } from "../../load/meeting/runtime.js";

/** A face is compared with no more of the groups before it, so that a large die stays quick. */
const MOST_GROUPS_COMPARED = 20;
const FACES_PER_WORK = 8;
const WORK_TO_THROW = 100;
/** The most work that a roll may lose by being grouped, or have saved up. */
const MOST_LEAD = 1000;

/** Makes one branch of the faces of a roll that have the same readings. `load/meeting/readings.ts` says what those are. */
export class FaceGroups implements Faces {
  /** How often faces have been put together. */
  joins = 0;
  work = 0;
  /** Until then, the next draw on a known path is that of any roll that is offered. */
  private hasDeclined = false;
  /** By roll in the game's text: the work that grouping it has saved of late. Below 0, it is given up. */
  private readonly leads = new Map<number, number>();
  /** The rolls given up. */
  private readonly dropped = new Set<number>();
  private readonly losing: number[] = [];
  private isTrying = false;
  private isRefused = false;

  constructor(
    private readonly dice: ReplayDice,
    private readonly tables: DrawTables,
  ) {}

  /** Only now can a roll be given up, as its draws must keep their sizes on all the paths from one position. */
  beginPosition(): void {
    while (this.losing.length > 0) this.dropped.add(this.losing.pop() as number);
  }

  roll(site: number, method: string, call: () => unknown[], read: Reader | undefined): number | undefined {
    const { dice } = this;
    const parts = read === undefined || this.dropped.has(site) ? undefined : this.attempt(call, 0);
    const isOurs = parts?.[0] === dice && !Object.hasOwn(dice, method);
    if (isOurs && (method === "roll" || (parts[2] as number) - (parts[1] as number) < LIMITS.sides)) {
      return dice.drawFrom(dice.scripted<number>() ?? this.weigh(site, method, parts, read as Reader));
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

  /** Gives the roll's table with its faces grouped, and notes what that gained. */
  private weigh(site: number, method: string, [, first, second]: unknown[], read: Reader): Distribution {
    const table = method === "roll" ? this.tables.roll(first as string) : evenly(first as number, second as number);
    const grouped = this.group(table, read);
    const work = table.values.length / FACES_PER_WORK + (grouped ? 0 : WORK_TO_THROW);
    const saved = table.values.length - (grouped ?? table).values.length;
    const before = this.leads.get(site) ?? MOST_LEAD;
    const lead = Math.min(before + saved - work, MOST_LEAD);
    this.work += work;
    if (saved > 0) this.joins++;
    if (lead !== before) this.leads.set(site, lead);
    if (lead < 0 && before >= 0) this.losing.push(site);
    return grouped ?? table;
  }

  private group(table: Distribution, read: Reader): Distribution | undefined {
    const [values, chances, readings]: [number[], number[], unknown[][]] = [[], [], []];
    for (let face = 0; face < table.values.length; face++) {
      const reading = this.attempt(read, table.values[face]);
      if (reading === undefined) return undefined;
      const oldest = Math.max(0, readings.length - MOST_GROUPS_COMPARED);
      let group = readings.length - 1;
      while (group >= oldest && !areSame(readings[group], reading)) group--;
      if (group >= oldest) chances[group] += table.chances[face];
      else {
        values.push(table.values[face]);
        chances.push(table.chances[face]);
        readings.push(reading);
      }
    }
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
  for (let above = 0; above <= high - low; above++) {
    values.push(low + above);
    chances.push(1 / (high - low + 1));
  }
  return { values, chances, rest: 0 };
}
