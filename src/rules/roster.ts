// A sheet as a game's code sees it. Each cell is a getter that follows the rules of the fight in hand, so a change to
// "Knight.hp" holds wherever the game reads it: through its rules, or from the list that it imported.

import { FairfightError } from "../base/error.js";
import { matchName, unknownName } from "../base/names.js";
import { refuseAsDice } from "../dice/notation.js";
import { objectToLookalike } from "../sheets/lookalikes.js";
import { type Cell, type Column, kindOfNumbers, type Sheet } from "../sheets/sheet.js";
import { markAsApparatus } from "../state/kinds.js";
import { catchingMisses } from "./undeclared.js";

/** One row of an imported sheet. */
export interface Row {
  /** What its first column says, unless another is called that. */
  readonly name: string;
  // biome-ignore lint/suspicious/noExplicitAny: with `unknown`, `a.hp - b.attack` would not compile.
  readonly [column: string]: any;
}

/** A row that follows the rules, and where it belongs. */
export interface Member {
  name: string;
  row: object;
  roster: Roster;
}

/** A cell, which is a rule. */
interface Slot {
  /** The rule's name, as in "Knight.hp". */
  name: string;
  row: string;
  readonly column: Column;
  readonly written: Cell;
  value: Cell;
  isRead: boolean;
  /** The game's files read it while loading. What they made of it can't follow a change. */
  isFixed?: true;
}

const members = new WeakMap<object, Member>();
/** Those made since the last game was defined. */
let newRosters: Roster[] = [];
/** The sheets of the files that are loading. */
let imported: Roster[] = [];

export class Roster {
  readonly slots: Slot[] = [];
  /** The values that the rows show. */
  followed: Readonly<Record<string, Cell>> = {};

  /** Turns the cells of `rows`, an object for each of the sheet's, into getters. */
  constructor(
    readonly sheet: Sheet,
    rows: readonly object[],
  ) {
    for (const [index, [key, ...cells]] of sheet.rows.entries()) {
      const [name, row] = [String(key), rows[index]];
      for (const [at, value] of cells.entries()) {
        const column = sheet.columns[at + 1];
        const slot = { name: cellName(name, column.name), row: name, column, written: value, value, isRead: false };
        Object.defineProperty(row, column.name, accessorsOf(slot));
        this.slots.push(slot);
      }
      members.set(row, { name, row, roster: this });
    }
    newRosters.push(this);
    // Not at the top level, where it would keep this class in a player that ships.
    markAsApparatus(Roster);
  }

  /** From now on, the rows show these values. */
  follow(values: Readonly<Record<string, Cell>>): void {
    if (values !== this.followed) for (const slot of this.slots) slot.value = values[slot.name] ?? slot.written;
    this.followed = values;
  }

  /** Puts a word before each row's name in the names of its cells, to tell them from another sheet's. */
  qualify(word: string): void {
    for (const slot of this.slots) {
      slot.row = `${word} ${slot.row}`;
      slot.name = cellName(slot.row, slot.column.name);
    }
  }

  /** The sheet's rows, with these values in their cells. */
  rowsWith(values: Readonly<Record<string, Cell>>): Cell[][] {
    const width = this.sheet.columns.length - 1;
    return this.sheet.rows.map(([key], row) => [
      key,
      ...this.slots.slice(row * width, (row + 1) * width).map(({ name, written }) => values[name] ?? written),
    ]);
  }

  /** The cells that have been read since this was last called. */
  takeReads(): string[] {
    const read = this.slots.filter(({ isRead }) => isRead);
    for (const slot of read) slot.isRead = false;
    return read.map(({ name }) => name);
  }
}

function cellName(row: Cell, column: string): string {
  return `${row}.${column}`;
}

/** What importing a sheet gives. */
export function importSheet(sheet: Sheet): Row[] {
  const prototype = guardOf(sheet);
  const rows = sheet.rows.map(([key]) => Object.setPrototypeOf({ [sheet.columns[0].name]: key }, prototype));
  const roster = new Roster(sheet, rows);
  imported.push(roster);
  // A whole column of ranges or dates is sound as text, until the game rolls it.
  for (const { name, written } of roster.slots.filter(({ column }) => column.kind === "text")) {
    const objection = objectToLookalike(String(written), `${name} in ${sheet.file}`);
    if (objection !== undefined) refuseAsDice(String(written), objection);
  }
  return rows.map(Object.freeze) as Row[];
}

/** Rows that were written in the game's code become a roster of their own. */
export function membersOf(rows: readonly object[]): Member[] {
  const strangers = rows.filter((row) => !members.has(row));
  if (strangers.length > 0) {
    const own = strangers.map((row) => (Object.isSealed(row) ? { ...row } : row));
    new Roster(sheetOfList(own as Record<string, unknown>[]), own);
    for (const [index, row] of strangers.entries()) members.set(row, members.get(own[index]) as Member);
  }
  return rows.map((row) => members.get(row) as Member);
}

/** For a game that is being defined: fixes the cells that have been read so far, and gives its files' sheets. */
export function settleSheets(): readonly Roster[] {
  for (const roster of new Set([...newRosters, ...imported])) {
    for (const slot of roster.slots) if (slot.isRead) slot.isFixed = true;
    roster.takeReads();
  }
  newRosters = [];
  return imported;
}

/** Call it when a game's files have run, or failed to, so that no later game takes their sheets for its own. */
export function forgetImports(): void {
  imported = [];
}

function accessorsOf(slot: Slot): PropertyDescriptor {
  const { column } = slot;
  return {
    enumerable: true,
    get(): Cell {
      slot.isRead = true;
      return slot.value;
    },
    set(): never {
      throw new FairfightError(
        `The game can't change ${slot.name}, since all fights share the row.\n` +
          `Copy what changes in start, as in ${column.name}: unit.${column.name}, or the whole row: { ...unit }.`,
      );
    },
  };
}

/** A column headed "Bonus vs" answers to `bonusVs`, and the first to `name`. Any other name is a slip. */
function guardOf({ file, columns }: Sheet): object {
  const names = columns.map(({ name }) => name);
  const meanings = new Map<string, string | undefined>();
  const logged = {
    [Symbol.for("nodejs.util.inspect.custom")](): object {
      const { name, roster } = members.get(this) as Member;
      const cells = roster.rowsWith(roster.followed).find(([key]) => String(key) === name) as Cell[];
      return Object.fromEntries(names.map((column, at) => [column, cells[at]]));
    },
  };
  return catchingMisses((typed, row) => {
    if (!meanings.has(typed)) meanings.set(typed, matchName(typed, names) ?? (typed === "name" ? names[0] : undefined));
    const name = meanings.get(typed);
    if (name === undefined) throw unknownName(typed, names, `${file} column`);
    return row[name];
  }, logged);
}

/** Its columns are the properties that are a number, text or a flag in every row. */
function sheetOfList(list: readonly Record<string, unknown>[]): Sheet {
  const keys = Object.keys(list[0]);
  const columns = [...new Set([...keys.filter((key) => key === "name"), ...keys])].flatMap((name) => {
    const kind = kindOfCells(list.map((row) => row[name]));
    return kind === undefined ? [] : { name, kind };
  });
  if (columns.length === 0) throw new FairfightError('rule.unit needs a name in each row, as in { name: "Knight" }.');
  return { file: "its list", columns, rows: list.map((row) => columns.map(({ name }) => row[name] as Cell)) };
}

function kindOfCells(cells: unknown[]): Column["kind"] | undefined {
  if (cells.every(Number.isFinite)) return kindOfNumbers(cells as number[]);
  if (cells.every((cell) => typeof cell === "boolean")) return "flag";
  return cells.every((cell) => typeof cell === "string") ? "text" : undefined;
}
