// State outside the fight's fields, which a saved position would lose. Only a loaded game shows its variables.
import type { Notice } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { loadedCopy } from "../load/copies.js";
import type { OutsideVariable, VariableWatch } from "../load/slips/variable-watch.js";
import { type Field, fieldsOf, isObject } from "./fields.js";

/** More than this is a table, and no counter. */
const FIELDS_WATCHED = 200;
const STEPS_WATCHED = { inGame: 20, inAll: 200 };

/** Why the game can't be solved, if any path so far has carried a variable's value from one step to another. */
export function carriedVariable(game: Game): Notice | undefined {
  const variable = loadedCopy(game)?.runtimes.$$checks.variables.carried();
  return variable && hidden(variable, variable.name);
}

/** A value outside the fight that might keep count. */
interface Counter {
  path: string;
  value: unknown;
  holder: object;
  /** It is in a list or a map, where a cache would fill it once in each game. */
  isEntry: boolean;
}

/**
 * Watches trials for an outside object that keeps count. Its value changes again and again, and within a game never
 * goes back. A cache's entries don't change, and a scratch value's come round again.
 */
export class ObjectWatch {
  private readonly variables?: VariableWatch;
  private readonly changes = new Map<string, { variable: OutsideVariable; count: number }>();
  private readonly scratch = new Set<string>();
  private watched: OutsideVariable[] = [];
  /** The values that each path has had in this game, the latest last. */
  private histories = new Map<string, unknown[]>();
  private stepsSeen = 0;

  constructor(game: Game) {
    this.variables = loadedCopy(game)?.runtimes.$$checks.variables;
  }

  watch(fight: Fight, steps: number): void {
    if (steps > STEPS_WATCHED.inGame || ++this.stepsSeen > STEPS_WATCHED.inAll) return;
    if (steps === 0) {
      this.histories = new Map();
      this.watched = this.variables?.all().filter((variable) => variable.matters && !this.isTable(variable)) ?? [];
    }
    let inFight: Set<unknown> | undefined;
    for (const variable of this.watched) {
      for (const { path, value, holder, isEntry } of this.countersIn(variable)) {
        const history = this.histories.get(path) ?? [value];
        this.histories.set(path, history);
        if (Object.is(history.at(-1), value)) continue;
        inFight ??= new Set([fight, ...fieldsOf(fight).map((field) => field.value)]);
        if (history.includes(value) || inFight.has(holder)) this.scratch.add(path);
        const isFilling = history.push(value) === 2 && isEntry;
        this.changes.set(path, { variable, count: (this.changes.get(path)?.count ?? 0) + (isFilling ? 0 : 1) });
      }
    }
  }

  finish(): Notice | undefined {
    const [path, change] = [...this.changes].find(([path, { count }]) => count > 1 && !this.scratch.has(path)) ?? [];
    return change && hidden(change.variable, String(path));
  }

  /** Most of a module's objects never change, and need not be watched for long. */
  private isTable({ name, isModule }: OutsideVariable): boolean {
    const hasChanged = [...this.changes.values()].some(({ variable }) => variable.name === name);
    return isModule && !hasChanged && this.stepsSeen > STEPS_WATCHED.inGame;
  }

  private countersIn({ name, isModule, value: read }: OutsideVariable): Counter[] {
    const root = read();
    const counters: Counter[] = [];
    const fields: Field[] = [{ path: "", value: root, holder: {}, key: undefined }, ...fieldsOf(root, FIELDS_WATCHED)];
    for (const { path: rest, value, holder, key } of fields) {
      const isEntry = typeof key !== "string" || holder instanceof Map;
      if (!isEntry && !this.variables?.namesThatMatter.has(key)) continue;
      const path = rest === "" || rest.startsWith("[") ? name + rest : `${name}.${rest}`;
      const size = Array.isArray(value) ? value.length : value instanceof Set ? value.size : undefined;
      // A module's list that only ever grows is a cache, or else a leak.
      if (size !== undefined && !isModule) counters.push({ path, value: size, holder: value as object, isEntry: true });
      else if (rest !== "" && !isObject(value) && value !== undefined && value !== null) counters.push({ path, value, holder, isEntry });
    }
    return counters;
  }
}

function hidden({ trace }: OutsideVariable, name: string): Notice {
  const cause = `${name} is outside the fight's fields, yet it carries a value from one step to the next.`;
  return { message: `${cause}\nFor exact odds, make it a field of the fight.`, trace };
}
