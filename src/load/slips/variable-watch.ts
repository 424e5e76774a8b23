import type { Trace } from "../../base/error.js";

/** A variable of the game's that outlives the call which declares it. */
export interface OutsideVariable {
  name: string;
  /** Its declaration. */
  trace: Trace;
  isModule: boolean;
  /** Whether its value can reach the play, as a debug counter's can't. */
  matters: boolean;
  /** Its number among those that are assigned to from outside, or -1. */
  id: number;
  /** Its value, where it was last declared. */
  value(): unknown;
}

/** Sees whether a variable carries a value from one step to another. It hears every path that any engine runs. */
export class VariableWatch {
  /** The names of the properties whose values can reach the play. */
  namesThatMatter: ReadonlySet<unknown> = new Set();
  private readonly declared = new Map<string, () => unknown>();
  /** The step under way, counted over all games. It is 0 in `start`. */
  private now = 0;
  private steps = 0;
  /** By id: the earliest step that its value comes from, and how often steps have written it. */
  private readonly origins: number[] = [];
  private readonly writes: number[] = [];
  private carriedId = -1;

  all(): OutsideVariable[] {
    return [...this.declared].map(([facts, value]) => ({ ...JSON.parse(facts), value }));
  }

  /** One that a step wrote, and a later step read. */
  carried(): OutsideVariable | undefined {
    return this.carriedId < 0 ? undefined : this.all().find(({ id }) => id === this.carriedId);
  }

  noteNames(names: string): void {
    this.namesThatMatter = new Set(names.split(" "));
  }

  declare(facts: string, value: () => unknown, id: number): void {
    this.declared.set(facts, value);
    if (id >= 0) this.origins[id] = this.now;
  }

  start(): void {
    this.now = 0;
  }

  step(): void {
    this.now = ++this.steps;
  }

  set<Value>(id: number, value: Value): Value {
    this.origins[id] = 0;
    return this.update(id, value);
  }

  update<Value>(id: number, value: Value): Value {
    if (!this.origins[id] || this.now === 0) this.origins[id] = this.now;
    if (this.now > 0) this.writes[id] = (this.writes[id] ?? 0) + 1;
    return value;
  }

  read<Value>(id: number, value: Value): Value {
    // What is written once and for all is a cache.
    if (this.origins[id] > 0 && this.origins[id] < this.now && this.writes[id] > 1) this.carriedId = id;
    return value;
  }
}
