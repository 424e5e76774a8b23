import { unknownName } from "../base/names.js";
import { requireChangeable, rostersOf } from "./cells.js";
import type { Roster } from "./roster.js";
import { MEMBERS, type Rules, type RuleValues } from "./rule.js";
import { catchingMisses } from "./undeclared.js";

/** What has been made for one game's rules. */
interface Shelf {
  rosters: Roster[];
  made: WeakMap<RuleValues, RuleValues>;
}

const shelves = new WeakMap<Rules, Shelf>();
/** Without units, the same values are the same rules in any game. */
const PLAIN: Shelf = { rosters: [], made: new WeakMap() };

const UNDECLARED = catchingMisses((name, rules) => {
  throw unknownName(name, Object.keys(rules), "rule");
});

/**
 * The values as a game's own code gets them: frozen, with a row for each unit, and an error to read under a name that
 * isn't declared. The same values give the very same object, since fights that keep it in a field share it.
 */
export function fightRules(values: RuleValues, declared: Rules): RuleValues {
  const { rosters, made } = shelves.get(declared) ?? shelve(declared);
  for (const roster of rosters) roster.follow(values);
  if (!made.has(values)) made.set(values, make(values, declared));
  return made.get(values) as RuleValues;
}

/** For starting a fight under other rules while one is under way, whose rows must show its own values again. */
export function keepingCells<Result>(declared: Rules, work: () => Result): Result {
  const before = rostersOf(declared).map((roster) => ({ roster, values: roster.followed }));
  try {
    return work();
  } finally {
    for (const { roster, values } of before) roster.follow(values);
  }
}

function shelve(declared: Rules): Shelf {
  const rosters = rostersOf(declared);
  const shelf = rosters.length === 0 ? PLAIN : { rosters, made: new WeakMap() };
  shelves.set(declared, shelf);
  return shelf;
}

function make(values: RuleValues, declared: Rules): RuleValues {
  const entries = Object.entries(values).flatMap(([name, value]) => {
    const rule = declared[name];
    if (rule?.cell === undefined) return [[name, rule?.[MEMBERS]?.get(String(value))?.row ?? value]];
    if (value !== rule.value) requireChangeable(name, rule);
    return [];
  });
  return Object.freeze(Object.create(UNDECLARED, Object.getOwnPropertyDescriptors(Object.fromEntries(entries))));
}
