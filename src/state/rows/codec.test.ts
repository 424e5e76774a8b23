import fc from "fast-check";
import { expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { Codec } from "./codec.js";

const roundTrip = (codec, make) => {
  codec.save(make(), make);
  return codec.load(codec.copyRow());
};

test("any value comes back as it was saved, and saves to the same row again", () => {
  const values = fc.anything({
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withBigInt: true,
    key: fc.oneof(fc.string(), fc.constantFrom("__proto__", '"];throw 1;//', "toString", "0")),
  });
  // One codec for all, so that each place comes to hold many kinds of thing.
  const codec = new Codec({});
  const property = fc.property(values, (value) => {
    fc.pre(!/-0|NaN/.test(fc.stringify(value)));
    const loaded = roundTrip(codec, () => ({ value: structuredClone(value) }));
    const row = codec.copyRow();
    expect(fc.stringify(loaded.value)).toBe(fc.stringify(value));
    expect(codec.trySave(loaded)).toBe(true);
    expect(codec.copyRow()).toEqual(row);
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
});

test("two references to one object stay one, two equal objects stay two, and cycles close", () => {
  class Unit {
    health = 5;
  }
  const codec = new Codec({});
  for (const count of [2, 40]) {
    const loaded = roundTrip(codec, () => {
      const units = Array.from({ length: count }, () => new Unit());
      const fight = { units, target: units.at(-1), byName: new Map([["first", units[0]]]) };
      units[0].fight = fight;
      return fight;
    });
    expect(new Set(loaded.units).size).toBe(count);
    expect(loaded.target).toBe(loaded.units.at(-1));
    expect(loaded.target).toBeInstanceOf(Unit);
    expect(loaded.byName.get("first").fight).toBe(loaded);
  }
});

test("getters, symbols and objects with no prototype survive", () => {
  const mark = Symbol("mark");
  const loaded = roundTrip(new Codec({}), () => ({
    health: 4,
    [mark]: 7,
    bare: Object.assign(Object.create(null), { gold: 2 }),
    get doubled() {
      return 2 * this.health;
    },
  }));
  loaded.health = 5;
  expect([loaded.doubled, loaded[mark], loaded.bare.gold, Object.getPrototypeOf(loaded.bare)]).toEqual([
    10,
    7,
    2,
    null,
  ]);
});

test("a module's constant keeps its identity, even when it is first met late", async () => {
  const [AXE, BOW] = [{ range: 1 }, { range: 1 }];
  const game = gameOf(() => ({
    turn: 0,
    held: [],
    step({ dice }) {
      if (++this.turn >= 3) this.held.push(dice.pick([AXE, BOW], [1, 2]));
    },
    outcome() {
      if (this.turn < 5) return undefined;
      return this.held.every((weapon) => weapon === AXE) ? "win" : "lose";
    },
  }));
  const report = await odds(game, { exact: true });
  expectRelative(report.outcomes.win.probability, 1 / 27);
});

test.each([3, 2000])(
  "a constant shaped like the fight's own object keeps its identity, met at turn %i",
  async (turn) => {
    const AXE = { damage: 3 };
    const game = gameOf(() => ({
      turn: 0,
      weapon: { damage: 1 },
      // So that the late turn comes after the first rows, which are all scrutinized.
      pack: new Array(150).fill(0),
      step({ dice }) {
        if (++this.turn === turn && dice.chance(0.25)) this.weapon = AXE;
      },
      outcome() {
        if (this.turn <= turn) return undefined;
        return this.weapon === AXE ? "win" : "lose";
      },
    }));
    expectRelative((await odds(game, { exact: true })).outcomes.win.probability, 0.25);
  },
);

class List extends Array {}
class Counts extends Map {}
class Seen extends Set {}
const mark = (faces, face) => (faces[face] = true);
const countKeys = (faces) => Object.keys(faces).length;

test.each([
  ["an array with holes", () => [], mark, countKeys],
  ["an array with properties", () => [], (faces, face) => mark(faces, `face ${face}`), countKeys],
  ["a subclass of Array", () => new List(), mark, (faces) => faces instanceof List && countKeys(faces)],
  ["a subclass of Map", () => new Counts(), (faces, face) => faces.set(face, true), (faces) => faces.size],
  ["a subclass of Set", () => new Seen(), (faces, face) => faces.add(face), (faces) => faces.size],
])("%s is solved", async (_, empty, add, count) => {
  const game = gameOf(() => ({
    turn: 0,
    faces: empty(),
    step({ dice }) {
      this.turn++;
      add(this.faces, dice.between(0, 2));
    },
    outcome() {
      if (this.turn < 3) return undefined;
      return count(this.faces) === 3 ? "win" : "lose";
    },
  }));
  expectRelative((await odds(game, { exact: true })).outcomes.win.probability, 6 / 27);
});

test("a plain fight that gains and loses properties keeps its methods", async () => {
  const game = gameOf(() => ({
    turn: 0,
    step({ dice }) {
      this.turn++;
      if (dice.chance(0.25)) this.poison = true;
      else if (dice.chance(0.5)) delete this.poison;
    },
    outcome() {
      if (this.turn < 2) return undefined;
      return this.poison ? "lose" : "win";
    },
  }));
  expectRelative((await odds(game, { exact: true })).outcomes.lose.probability, 0.25 + 0.25 * 0.375);
});

test("a fight may keep the dice that start was given", async () => {
  const game = gameOf((_, dice) => ({
    dice,
    step() {
      this.result = this.dice.chance(0.3) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));
  expectRelative((await odds(game, { exact: true })).outcomes.win.probability, 0.3);
});

test("an object that gains and loses properties is solved", async () => {
  const game = gameOf(() => ({
    turn: 0,
    marks: {},
    step({ dice }) {
      const face = dice.pick(["a", "b", "c", "d", "e", "f"]);
      if (face in this.marks) delete this.marks[face];
      else this.marks[face] = true;
      this.turn++;
    },
    outcome() {
      if (this.turn < 6) return undefined;
      return Object.keys(this.marks).length === 6 ? "win" : "lose";
    },
  }));
  expectRelative((await odds(game, { exact: true })).outcomes.win.probability, 720 / 6 ** 6);
});
