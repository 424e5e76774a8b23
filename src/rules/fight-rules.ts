import { unknownName } from "../base/names.js";
import type { RuleValues } from "./rule.js";

const made = new WeakMap<RuleValues, RuleValues>();

/**
 * The values as a game's own code gets them: frozen, and an error to read under a name that isn't declared. The same
 * values give the very same object, since fights that keep it in a field share it.
 */
export function fightRules(values: RuleValues): RuleValues {
  let rules = made.get(values);
  if (rules === undefined) {
    rules = Object.freeze(Object.setPrototypeOf(Object.fromEntries(Object.entries(values)), UNDECLARED)) as RuleValues;
    made.set(values, rules);
  }
  return rules;
}

/** What `await` and `JSON.stringify` look for on any object. */
const PROBES = ["then", "toJSON"];

/** As a prototype it is met only by a miss, so a declared rule costs no more to read than any field. */
const UNDECLARED: object = new Proxy(
  {},
  {
    get(plain, name, rules): unknown {
      if (typeof name === "symbol" || name in plain || PROBES.includes(name) || rules === UNDECLARED) {
        return Reflect.get(plain, name, rules);
      }
      throw unknownName(name, Object.keys(rules), "rule");
    },
  },
);
