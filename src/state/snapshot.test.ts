import fc from "fast-check";
import { expect, test } from "vitest";
import { SeededDice } from "../dice/seeded-dice.js";
import { findTables, READABLE } from "../learn/tables.js";
import { Snapshot } from "./snapshot.js";

const NO_TABLES = new Map();

/** The text shows the order of fields and members, which equality overlooks. */
const textOf = (fight) => fc.stringify(fight);

function change(object, key, value, removes) {
  if (ArrayBuffer.isView(object)) object[0]++;
  else if (Array.isArray(object)) removes ? object.shift() : object.push(value);
  else if (object instanceof Map) removes ? object.delete([...object.keys()][0]) : object.set(key, value);
  else if (object instanceof Set) removes ? object.delete([...object][0]) : object.add(value);
  else if (removes) delete object[Object.keys(object)[0]];
  else object[key] = value;
}

test("any changes to any fight are undone, in the very same objects", () => {
  const key = fc.constantFrom("a", "b", "c", "1");
  const anything = fc.anything({ key, maxDepth: 3, withMap: true, withSet: true, withTypedArray: false });
  const changes = fc.array(fc.tuple(fc.nat(), key, anything, fc.boolean()), { maxLength: 8 });
  fc.assert(
    fc.property(anything, changes, (value, edits) => {
      const fight = { value, alias: value, bytes: Uint8Array.of(1, 2) };
      const [before, snapshot] = [textOf(fight), new Snapshot(fight, NO_TABLES)];
      const { objects } = snapshot;
      expect(snapshot.restore()).toBe(false);
      for (const [at, ...edit] of edits) change(objects[at % objects.length], ...edit);
      const hasChanged = textOf(fight) !== before;
      expect(snapshot.restore() || !hasChanged).toBe(true);
      expect(textOf(fight)).toBe(before);
      expect(new Snapshot(fight, NO_TABLES).objects.every((object, at) => object === objects[at])).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a getter is neither called nor lost", () => {
  const fight = {
    foes: [],
    get target() {
      return this.foes[0].name;
    },
  };
  const snapshot = new Snapshot(fight, NO_TABLES);
  delete fight.foes;
  snapshot.restore();
  fight.foes.push({ name: "rat" });
  expect(fight.target).toBe("rat");
});

test("dice that a fight keeps are not wound back", () => {
  const [kept, twin] = [new SeededDice(1), new SeededDice(1)];
  const snapshot = new Snapshot({ kept }, NO_TABLES);
  expect(kept.between(1, 1e9)).toBe(twin.between(1, 1e9));
  snapshot.restore();
  expect(kept.between(1, 1e9)).toBe(twin.between(1, 1e9));
});

test("the rules and shared constants are left out, and only the small ones are still read", () => {
  const [rules, sword, atlas] = [{ hp: 3 }, { damage: 2 }, Array(1000).fill(0)];
  const start = () => ({ rules, sword, atlas, board: Array(1000).fill(0) });
  const tables = findTables(rules, start(), start());
  expect(tables.size).toBe(3);
  expect([rules, sword, atlas].map((table) => tables.get(table) === READABLE)).toEqual([false, true, false]);
});
