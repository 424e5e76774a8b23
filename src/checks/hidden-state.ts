// State outside the fight's fields, which a saved position would lose. Only a loaded game shows its variables.
import type { Notice } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { loadedCopy } from "../load/copies.js";
import type { OutsideVariable, VariableWatch } from "../load/slips/variable-watch.js";
import { type Field, fieldsOf, isObject } from "./fields.js";

/** More than this is a table, and no counter. */
const FIELDS_WATCHED = 200;
const STEPS_WATCHED = 200;

/** Why the game can't be solved, if any path so far has carried a variable's value from one step to another. */
export function carriedVariable(game: Game): Notice | undefined {
  const variable = loadedCopy(game)?.runtimes.$$checks.variables.carried();
  return variable && hidden(variable, variable.name);
}

/**
 * Watches trials for an outside object that keeps count. Its value changes again and again, and within a game never
 * goes back. A cache's entries don't change, and a scratch value's come round again.
 */
export class ObjectWatch {
  private readonly variables?: VariableWatch;
  private readonly changes = new Map<string, { variable: OutsideVariable; count: number }>();
  private readonly scratch = new Set<string>();
  /** The values that each path has had in this game, the latest last. */
  private histories = new Map<string, unknown[]>();
  private stepsLeft = STEPS_WATCHED;

  constructor(game: Game) {
    this.variables = loadedCopy(game)?.runtimes.$$checks.variables;
  }

  watch(fight: Fight, steps: number): void {
    if (steps === 0) this.histories = new Map();
    if (steps > STEPS_WATCHED / 10 || this.stepsLeft-- <= 0) return;
    let inFight: Set<unknown> | undefined;
    for (const variable of this.variables?.all() ?? []) {
      for (const { path, value, holder } of variable.matters ? this.countersIn(variable) : []) {
        const history = this.histories.get(path) ?? [value];
        this.histories.set(path, history);
        if (Object.is(history.at(-1), value)) continue;
        inFight ??= new Set([fight, ...fieldsOf(fight).map((field) => field.value)]);
        if (history.includes(value) || inFight.has(holder)) this.scratch.add(path);
        history.push(value);
        this.changes.set(path, { variable, count: (this.changes.get(path)?.count ?? 0) + 1 });
      }
    }
  }

  finish(): Notice | undefined {
    const [path, change] = [...this.changes].find(([path, { count }]) => count > 1 && !this.scratch.has(path)) ?? [];
    return change && hidden(change.variable, String(path));
  }

  private countersIn(variable: OutsideVariable): Omit<Field, "key">[] {
    const root = variable.value();
    const fields = fieldsOf(root, FIELDS_WATCHED).filter(({ key, holder }) => {
      return typeof key !== "string" || holder instanceof Map || this.variables?.namesThatMatter.includes(key);
    });
    return [{ path: "", value: root, holder: root as object }, ...fields].flatMap(({ path, value, holder }) => {
      const whole = variable.name + (/^($|\[)/.test(path) ? path : `.${path}`);
      // A module's list that only ever grows is a cache, or else a leak.
      if (Array.isArray(value) || value instanceof Set)
        return variable.isModule ? [] : { path: whole, value: [...value].length, holder: value };
      return path === "" || isObject(value) || value === undefined || value === null
        ? []
        : { path: whole, value, holder };
    });
  }
}

function hidden({ trace }: OutsideVariable, name: string): Notice {
  const cause = `${name} is outside the fight's fields, yet it carries a value from one step to the next.`;
  return { message: `${cause}\nFor exact odds, make it a field of the fight.`, trace };
}
