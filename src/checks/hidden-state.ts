// State outside the fight's fields, which a saved position would lose. Only a loaded game shows its variables.
import { isObject } from "../base/collections.js";
import type { Notice } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { loadedCopy } from "../load/copies.js";
import type { OutsideVariable } from "../load/slips/variable-watch.js";
import { fieldsOf } from "../state/fields.js";

/** More than this is a table, and no counter. */
const FIELDS_WATCHED = 200;
const STEPS_WATCHED = 20;

/** Why the game can't be solved, if any path so far has carried a variable's value from one step to another. */
export function carriedVariable(game: Game): Notice | undefined {
  const variable = loadedCopy(game)?.runtimes.$$checks.variables.carried();
  return variable && hidden(variable, variable.name);
}

/** What the trials have shown of one value outside the fight. */
interface Suspect {
  variable: OutsideVariable;
  /** How many steps have changed it. What changes once and for all is a cache. */
  changes: number;
  /** A step has read what an earlier step left. */
  isCarried: boolean;
  /** A step has read what it wrote itself, or the value has come round again. */
  isScratch: boolean;
}

/** Watches trials for an object outside the fight that keeps a count or a flag from step to step. */
export class ObjectWatch {
  private readonly suspects = new Map<string, Suspect>();
  private readonly undoings: (() => void)[] = [];
  private lookers: (() => void)[] = [];
  private step = 0;

  /** `game` is the copy that plays this trial. */
  watch(game: Game, fight: Fight, steps: number): void {
    this.step = steps + 1;
    if (steps === 0) this.begin(game, fight);
    if (steps <= STEPS_WATCHED) for (const look of this.lookers) look();
  }

  /** Leaves the objects of a trial as they would have been. */
  release(): void {
    for (const undo of this.undoings.splice(0)) undo();
    this.lookers = [];
  }

  finish(): Notice | undefined {
    const isState = ({ changes, isCarried, isScratch }: Suspect): boolean => changes > 1 && (isCarried || !isScratch);
    const [path, suspect] = [...this.suspects].find(([, each]) => isState(each)) ?? [];
    return suspect && hidden(suspect.variable, String(path));
  }

  private begin(game: Game, fight: Fight): void {
    const variables = loadedCopy(game)?.runtimes.$$checks.variables;
    const isOutside = (object: unknown): boolean =>
      object !== fight && !fieldsOf(fight).some(({ value }) => value === object);
    for (const variable of variables?.all().filter(({ matters }) => matters) ?? []) {
      const root = { path: "", value: variable.value(), holder: {}, key: undefined };
      for (const field of [root, ...fieldsOf(root.value, FIELDS_WATCHED)]) {
        const { path, value, holder, key } = field;
        if (typeof key === "string" && !variables?.namesThatMatter.has(key)) continue;
        const suspect = (): Suspect => this.suspectAt(variable, path);
        if (typeof key === "string" && !isObject(value)) this.spyOn(holder, key, suspect, isOutside);
        // A module's list that only ever grows is a cache, or else a leak.
        else if (!variable.isModule && isList(value)) this.follow(value, suspect, isOutside);
      }
    }
  }

  private spyOn(holder: object, key: string, suspect: () => Suspect, isOutside: (object: object) => boolean): void {
    const property = Object.getOwnPropertyDescriptor(holder, key);
    if (!property?.writable || !property.configurable) return;
    let setIn = 0;
    const get = (): unknown => {
      if (setIn > 0) suspect()[setIn < this.step ? "isCarried" : "isScratch"] = true;
      return property.value;
    };
    const set = (value: unknown): void => {
      const isFilling = property.value === undefined || property.value === null;
      if (!isFilling && value !== property.value && suspect().changes < 2 && isOutside(holder)) suspect().changes++;
      [property.value, setIn] = [value, this.step];
    };
    Object.defineProperty(holder, key, { get, set });
    this.undoings.push(() => Object.hasOwn(holder, key) && Reflect.defineProperty(holder, key, property));
  }

  /** A list counts if its size or its first entry keeps going on to new values. */
  private follow(list: unknown[] | Set<unknown>, suspect: () => Suspect, isOutside: (object: object) => boolean): void {
    const history: string[] = [];
    this.lookers.push(() => {
      const items = [...list];
      const state = `${items.length} ${isObject(items[0]) || String(items[0])}`;
      if (state === history.at(-1)) return;
      if (history.includes(state) || !isOutside(list)) suspect().isScratch = true;
      if (history.push(state) > 2) suspect().changes++;
    });
  }

  private suspectAt(variable: OutsideVariable, rest: string): Suspect {
    const path = rest === "" || rest.startsWith("[") ? variable.name + rest : `${variable.name}.${rest}`;
    if (!this.suspects.has(path)) this.suspects.set(path, { variable, changes: 0, isCarried: false, isScratch: false });
    return this.suspects.get(path) as Suspect;
  }
}

function isList(value: unknown): value is unknown[] | Set<unknown> {
  return Array.isArray(value) || value instanceof Set;
}

function hidden({ trace }: OutsideVariable, name: string): Notice {
  const cause = `${name} is outside the fight's fields, yet it carries a value from one step to the next.`;
  return { message: `${cause}\nFor exact odds, make it a field of the fight.`, trace };
}
