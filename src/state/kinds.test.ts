// Whatever saves, compares or restores a fight must see all that the table of kinds does, and no more.
import fc from "fast-check";
import { expect, test } from "vitest";
import { SeededDice } from "../dice/seeded-dice.js";
import { Digest } from "./digest.js";
import { fieldsOf, objectsIn } from "./fields.js";
import { contentsOf, isReference } from "./kinds.js";
import { privateMemberOf } from "./private-members.js";
import { Codec } from "./rows/codec.js";
import { Snapshot } from "./snapshot.js";
import { Watcher } from "./watcher.js";

class Unit {}
class Party extends Array {}
class Counts extends Map {}

const MAKERS = [
  () => ({}),
  () => new Unit(),
  () => Object.create(null),
  () => [],
  () => new Party(),
  () => new Map(),
  () => new Counts(),
  () => new Set(),
];

/** Puts a value in an object: as a member, past a hole, or under a name. */
function put(object, how, value) {
  if (how > 1) object[["hp", "mana", "bag"][how - 2]] = value;
  else if (Array.isArray(object)) object[object.length + how] = value;
  else if (object instanceof Map) object.set(`key ${object.size}`, value);
  else if (object instanceof Set) object.add(value);
  else object[how] = value;
}

const leaf = fc.constantFrom(0, 1, -7, 0.5, 2 ** 40, "a", "", true, null, undefined, 5n);
const edit = fc.record({ holder: fc.nat(), how: fc.nat(4), leaf, link: fc.option(fc.nat(), { freq: 2 }) });
/** Some objects of any kinds, which may share one another and make circles. */
const recipe = fc.record({
  kinds: fc.array(fc.nat(MAKERS.length - 1), { maxLength: 5 }),
  edits: fc.array(edit, { maxLength: 12 }),
});

function make({ kinds, edits }) {
  const objects = [{ bytes: Uint8Array.of(1, 2) }, ...kinds.map((kind) => MAKERS[kind]())];
  objects[0].all = objects.slice(1);
  for (const one of edits) apply(objects, one);
  return objects;
}

function apply(objects, { holder, how, leaf, link }) {
  put(objects[holder % objects.length], how, link === null ? leaf : objects[link % objects.length]);
}

/** Equal for two values just if the table can't tell them apart. */
function describe(root) {
  const objects = [...objectsIn(root)];
  const named = (value) =>
    isReference(value) ? `object ${objects.indexOf(value)}` : `${typeof value} ${String(value)}`;
  return objects.map((object) => [object.constructor?.name, ...contentsOf(object).map(named)].join()).join("\n");
}

const RUNS = { seed: 7, numRuns: 300 };

test("the table sees a list's holes and named properties, a collection's members, and no getter's value", () => {
  const hand = Object.assign([], { 1: "ace", trump: "hearts" });
  const fight = {
    hand,
    seen: new Map([["ace", 2]]),
    dice: new SeededDice(1),
    get size() {
      throw new Error("A getter was run.");
    },
  };
  expect(fieldsOf(fight).map(({ path }) => path)).toEqual([
    "hand",
    "seen",
    "dice",
    "size",
    "hand[0]",
    "hand[1]",
    "hand.trump",
    "seen.ace",
  ]);
});

test("the generated code saves and restores what the table sees", () => {
  const codec = new Codec({}, "full");
  const rowOf = (one) => {
    codec.save(make(one)[0], () => make(one)[0]);
    return codec.copyRow();
  };
  const property = fc.property(recipe, edit, (one, more) => {
    const other = { ...one, edits: [...one.edits, more] };
    expect(describe(codec.load(rowOf(one)))).toBe(describe(make(one)[0]));
    expect(String(rowOf(one)) === String(rowOf(other))).toBe(describe(make(one)[0]) === describe(make(other)[0]));
  });
  fc.assert(property, RUNS);
});

test("two codecs that have met the same fights give the same rows, and each reads the other's", () => {
  const [here, there] = [new Codec({}, "full"), new Codec({}, "full")];
  const property = fc.property(recipe, (one) => {
    for (const codec of [here, there]) codec.save(make(one)[0], () => make(one)[0]);
    expect(there.copyRow()).toEqual(here.copyRow());
    expect(describe(there.load(structuredClone(here.copyRow())))).toBe(describe(make(one)[0]));
  });
  fc.assert(property, RUNS);
});

test("a digest, a watcher and a snapshot each notice a change just if the table does", () => {
  const property = fc.property(recipe, edit, (one, change) => {
    const objects = make(one);
    const [fight] = objects;
    const digest = () => String(new Digest().begin(fight).words);
    const [before, digestBefore, snapshot, watcher] = [
      describe(fight),
      digest(),
      new Snapshot(fight, new Set()),
      new Watcher(),
    ];
    watcher.adopt(fight, { name: "fight", isLasting: true });
    apply(objects, change);
    const hasChanged = describe(fight) !== before;
    expect([digest() !== digestBefore, watcher.suspects()]).toEqual([hasChanged, hasChanged]);
    // Restoring is too hot a path to look for a list's first named property. The learner tests its own rewinding.
    fc.pre(change.how < 2 || !Array.isArray(objects[change.holder % objects.length]));
    snapshot.restore();
    expect(describe(fight)).toBe(before);
  });
  fc.assert(property, RUNS);
});

test("a digest tells fields apart by their names, and not only by their values", () => {
  const digestOf = (fight) => String(new Digest().begin(fight).words);
  expect(digestOf({ poisoned: true })).not.toBe(digestOf({ blessed: true }));
  expect(digestOf({ poisoned: true })).toBe(digestOf({ poisoned: true }));
});

test.each([
  ["class { #hp = 1; }", "#hp"],
  ["class extends (class { #roll() {} }) {}", "#roll"],
  ["class { /* #1 of #all */ say() { return 'No.#one' + `#two`; } // this.#hp\n }", undefined],
  ["class A { static #made = 0; count() { return A.#made; } }", undefined],
])("the private member of %s is %s", (text, name) => {
  expect(privateMemberOf(new (new Function(`return ${text}`)())())).toBe(name);
});
