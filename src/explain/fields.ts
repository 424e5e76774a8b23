// What can be said of a position: a fight's fields, and the sizes, counts and sums of its lists.
import { isObject } from "../base/collections.js";
import { FairfightError, quote } from "../base/error.js";
import { matchName, unknownName } from "../base/names.js";
import { Deck } from "../dice/deck.js";
import { kindOf } from "../state/kinds.js";

export type Value = string | number | boolean | null | undefined;

export interface Field {
  /** "hero", "foes[0].hp", "Strike in hand". */
  readonly name: string;
  /** An expression over `fight`, or over `view` in a game that has one, which holds up where a part of its path is missing. */
  readonly code: string;
  /** `stored`: a value in the fight. `contents`: a whole list as text, to show. `derived`: it follows from those. */
  readonly kind: "stored" | "contents" | "derived";
  readonly depth: number;
  /** How many plain fields it is as hard to follow as. By default 1. */
  readonly wordiness?: number;
}

const DEEPEST = 5;
const MOST_PARTS = 300;
const MOST_BY_PLACE = 16;
const MOST_FIELDS = 200;
const MOST_COMBINED = 6;
const DIVISORS = ["2", "3", "4", "5", "6"];

interface Seen {
  readonly field: Field;
  readonly values: Set<Value>;
  /** How many of the fights had it. */
  fights: number;
}

/** Collects the fields of the fights that it is shown. */
export class FieldSurvey {
  /** They are the fields of a view. */
  hasView = false;
  private readonly seen = new Map<string, Seen>();
  private readonly broken = new Set<string>();
  private readonly ordered = new Set<string>();
  private readonly met = new Set<object>();
  private fights = 0;
  private parts = 0;

  /** The player never had a decision. */
  get isEmpty(): boolean {
    return this.fights === 0;
  }

  look(visible: unknown, isView: boolean): void {
    this.fights++;
    this.hasView = isView;
    this.parts = 0;
    this.visit(visible, { name: isView ? "view" : "", code: isView ? "view" : "fight", kind: "stored", depth: 0 });
  }

  /** Those that tell positions apart, the plainest first. */
  varying(): Field[] {
    const varying = [...this.seen.values()].filter(({ values, fights }) => values.size > 1 || fights < this.fights);
    return this.sound(varying).slice(0, MOST_FIELDS);
  }

  /** Those of them that are numbers stored in every fight, and have more than two values. */
  amounts(): Field[] {
    return this.varying().filter(({ code, kind }) => {
      const { values, fights } = this.seen.get(code) as Seen;
      return kind === "stored" && fights === this.fights && values.size > 2 && [...values].every(Number.isFinite);
    });
  }

  /** Those of them that are numbers or booleans wherever they are set. */
  measurable(): Field[] {
    const isAmount = (value: Value): boolean => typeof value !== "string";
    return this.varying().filter(({ code }) => [...(this.seen.get(code) as Seen).values].every(isAmount));
  }

  /** By its whole name, or by as much of its end as is clear: "ammo" for "party.leader.ammo". */
  find(typed: string): Field {
    const varying = this.varying();
    for (const fields of [varying, this.sound([...this.seen.values()])]) {
      const names = fields.map(({ name }) => name);
      const whole = matchName(typed.replace(/^(this|fight|view)\./, ""), names);
      const ends = (name: string): string[] => name.split(".").map((_, at, parts) => parts.slice(at).join("."));
      const meant = whole === undefined ? names.filter((name) => matchName(typed, ends(name))) : [whole];
      if (meant.length === 1) return fields[names.indexOf(meant[0])];
      if (meant.length > 1) throw new FairfightError(`${quote(typed)} could be ${meant.join(" or ")}. Say which.`);
    }
    throw unknownName(
      typed,
      varying.map(({ name }) => name),
      "field",
    );
  }

  private sound(entries: readonly Seen[]): Field[] {
    const rank = ({ depth, kind }: Field): number => depth + (kind === "derived" ? 0.5 : 0);
    const fields = entries.map(({ field }) => field).filter(({ code }) => !this.broken.has(code));
    return fields.sort((a, b) => rank(a) - rank(b));
  }

  private visit(value: unknown, at: Field): void {
    if (isValue(value)) this.note(at, value);
    if (
      typeof value !== "object" ||
      value === null ||
      at.depth > DEEPEST ||
      this.met.has(value) ||
      ++this.parts > MOST_PARTS
    )
      return;
    if (kindOf(value).name === "apparatus") return;
    this.met.add(value);
    if (value instanceof Map) {
      this.note(derived(at, `size of ${at.name}`, `${at.code}?.size`), value.size);
      for (const [key, member] of [...value].slice(0, MOST_FIELDS)) {
        if (isValue(key)) this.visit(member, { ...part(at, String(key)), code: `${at.code}?.get(${literal(key)})` });
      }
    } else if (isList(value)) this.visitList(value, at);
    if (!(value instanceof Deck)) this.visitProperties(value as Record<string, unknown>, at);
    // Two fields may hold one object, as `target` and `foes[0]` do. Only a circle must be broken.
    this.met.delete(value);
  }

  private visitProperties(object: Record<string, unknown>, at: Field): void {
    const kind = kindOf(object);
    const getters = kind.name === "record" ? gettersOf(object) : [];
    for (const key of kind.keys(object).slice(0, MOST_FIELDS)) {
      if (typeof key === "string" && !getters.includes(key)) this.visit(object[key], part(at, key));
    }
    for (const key of getters) {
      const field: Field = { ...part(at, key), kind: "derived" };
      try {
        const value = object[key];
        if (isValue(value)) this.note(field, value);
      } catch {
        this.broken.add(field.code);
      }
    }
  }

  private visitList(list: Iterable<unknown>, at: Field): void {
    const members = [...list];
    const all = `[...(${at.code} ?? [])]`;
    this.note(derived(at, `size of ${at.name}`, `${all}.length`), members.length);
    const summarize = (values: unknown[], key?: string): void => {
      const one = key === undefined ? "one" : `one${access(key)}`;
      const what = key === undefined ? at.name : `${key} in ${at.name}`;
      if (key === undefined || key === "name") {
        this.note({ ...at, kind: "contents", code: `${all}.map((one) => ${one}).join(", ")` }, values.join(", "));
      }
      if (values.every((value) => typeof value === "number")) {
        const sum = values.reduce((a, b) => a + b, 0);
        this.note(derived(at, `sum of ${what}`, `${all}.reduce((sum, one) => sum + ${one}, 0)`), sum);
        if (key !== undefined) return;
      }
      for (const value of [...new Set(values as Value[])].slice(0, MOST_BY_PLACE)) {
        const label = key === undefined || key === "name" ? String(value) : `${key} ${value}`;
        const code = `${all}.filter((one) => ${one} === ${literal(value)}).length`;
        this.note(derived(at, `count of ${label} in ${at.name}`, code), values.filter((one) => one === value).length);
      }
    };
    if (members.length === 0) return;
    if (members.every(isValue)) summarize(members);
    else if (!isValue(members[0]) && !isList(members[0])) {
      for (const key of Object.keys(members[0] as object)) {
        const values = members.map((member) => (member as Record<string, unknown> | undefined)?.[key]);
        if (values.every(isValue)) summarize(values, key);
      }
    }
    // Names that are kept sorted have no order either.
    const isSorted = members.every(
      (member, place) => typeof member === "string" && !(member < (members[place - 1] as string)),
    );
    if (!isSorted) this.ordered.add(at.code);
    if (list instanceof Deck || list instanceof Set || !this.ordered.has(at.code)) return;
    const kind = members.every(isValue) ? "derived" : at.kind;
    members.slice(0, MOST_BY_PLACE).forEach((member, place) => {
      this.visit(member, { name: `${at.name}[${place}]`, code: `${at.code}?.[${place}]`, kind, depth: at.depth + 1 });
    });
  }

  private note(field: Field, value: Value): void {
    const entry = this.seen.get(field.code) ?? { field, values: new Set(), fights: 0 };
    this.seen.set(field.code, entry);
    entry.fights++;
    entry.values.add(value);
  }
}

/** Sums, differences and remainders of the first few of these numbers. */
export function combinations(numbers: readonly Field[]): Field[] {
  const few = numbers.slice(0, MOST_COMBINED);
  const combined = (a: Field, sign: string, b: Pick<Field, "name" | "code">, wordiness: number): Field => ({
    ...derived(a, `${a.name} ${sign} ${b.name}`, `(${a.code} ${sign} ${b.code})`),
    wordiness,
  });
  return few.flatMap((a, place) => [
    ...few.slice(place + 1).flatMap((b) => [combined(a, "-", b, 3), combined(a, "+", b, 3)]),
    ...DIVISORS.map((divisor) => combined(a, "%", { name: divisor, code: divisor }, 10)),
  ]);
}

/** A value as JavaScript, whatever its text holds. */
export function literal(value: Value): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

export function isValue(value: unknown): value is Value {
  return value === null || ["string", "number", "boolean", "undefined"].includes(typeof value);
}

function part({ name, code, kind, depth }: Field, key: string): Field {
  const path = depth === 0 ? access(key).replace(/^\?\.(?=\[)|^\?/, "") : access(key);
  return { name: depth === 0 ? key : `${name}.${key}`, code: code + path, kind, depth: depth + 1 };
}

function access(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `?.${key}` : `?.[${literal(key)}]`;
}

function derived({ depth }: Field, name: string, code: string): Field {
  return { name, code, kind: "derived", depth, wordiness: 2 };
}

function isList(value: unknown): value is Iterable<unknown> {
  return isObject(value) && (value instanceof Deck || ["list", "set"].includes(kindOf(value).name));
}

function gettersOf(object: object | null): string[] {
  if (object === null || object === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([, { get }]) => get);
  return [...new Set([...own.map(([key]) => key), ...gettersOf(Object.getPrototypeOf(object))])];
}
