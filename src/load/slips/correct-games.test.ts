import fc from "fast-check";
import { expect, test } from "vitest";
import { gameSource, loaded } from "../../checks/test-games.js";
import * as library from "../../index.js";

const { odds, play, simulate, sweep } = library;

/** One toss of a fair coin, which `extra` must leave fair by keeping `edge` at 0. */
const toss = (extra, { top, fight = "", more } = {}) =>
  gameSource({
    top,
    more,
    fight: `edge: 0, hits: 0, armor: 1, result: undefined, ${fight}
      step(turn) {
        ${extra}
        this.result = turn.dice.chance(rules.p + this.edge) ? "win" : "lose";
      },
      outcome() { return this.result; },`,
  });

const CORRECT = [
  ["counts by key", toss('const counts = {}; counts["x hit".slice(2)] = 0; const { hit } = counts; this.edge = hit;')],
  [
    "a count that isn't there",
    toss("const counts = Object.fromEntries([[this.hits, 1]]); if (counts.hit > 0) this.edge = 0.1;"),
  ],
  [
    "a trait that no unit has",
    toss("for (const unit of UNITS) if (unit.armored || unit.armour > 0) this.edge = 0.1;", {
      top: "const UNITS = [{ armor: 1 }];",
    }),
  ],
  [
    "a trait that a unit looks for in itself",
    toss("this.edge = new Elf().edgeOf();", { top: "class Elf { fly = 0; edgeOf() { return this.flys ? 0.1 : 0; } }" }),
  ],
  ["a field that is set later", toss("if (this.armored) this.edge = 0.1; this.armored = true;")],
  ["bits that have no first value", toss("if (this.flags & 1) this.edge = 0.1; this.flags |= 1;")],
  ["a field that is set by a pieced name", toss('if (this.heroHit) this.edge = 0.1; this["hero" + "Hit"] = true;')],
  [
    "a field that a unit sets by a pieced name",
    toss("if (this.heroHit) this.edge = 0.1; new Unit(this).mark();", {
      top: 'class Unit { constructor(owner) { this.owner = owner; } mark() { this.owner["hero" + "Hit"] = true; } }',
    }),
  ],
  [
    "fields that are spread in",
    toss("if (this.slot2) this.edge = 0.1;", { fight: '...Object.fromEntries([1].map((n) => ["slot" + n, 1])),' }),
  ],
  [
    "fields that are assigned",
    toss('if (this.slot1) this.edge = 0.1; Object.assign(this, { ["slot" + this.armor]: 1 });'),
  ],
  ["an optional field in a variable", toss("const extra = this.edges; this.edge = extra ?? 0;")],
  ["an optional field, destructured", toss("const { edges, hit = 0 } = this; this.edge = (edges ?? 0) + hit;")],
  ["an optional argument", toss("this.edge = orNone(this.edges);", { top: "const orNone = (n = 0) => n;" })],
  ["a method that nothing calls", toss("", { fight: "describe() {}, keys() {}, treasures() {}," })],
  ["a method that a choice names", toss('this[turn.dice.pick(["measure"])]();', { fight: "measure() {}," })],
  [
    "methods that may be missing",
    toss(
      "this.pet?.tail.wag(); this.onHit?.(); try { this.purr(); } catch {} (0, new Date(0)).getTime()\n JSON.parse('1')",
    ),
  ],
  ["a unit's unused method", toss("", { top: "class Scale { measure() {} }" })],
  [
    "NaN in a helper's object",
    toss("const pad = blank(); pad.edge = parseInt('x'); this.edge = pad.edge || 0;", {
      top: "const blank = () => ({ edge: 0 });",
    }),
  ],
  [
    "NaN that a method mends",
    toss("this.edge = 0 / this.hits; this.mend();", { fight: "mend() { this.edge ||= 0; }," }),
  ],
  ["NaN in a field that is then replaced", toss("this.armor = { rate: 0 / this.hits }; this.armor = 1;")],
  ["a narrator's own list", toss('turn.say?.(this.told.push(1) + "."); this.told.length;', { fight: "told: []," })],
  [
    "a say that is the game's own",
    toss("const say = (n) => n; this.edge = 0.1; say?.((this.edge -= 0.1) + turn.dice.between(0, 1));"),
  ],
  [
    "dice that are the game's own",
    toss('const dice = { pick: (list) => list[0] }; turn.say?.(dice.pick(["Ha", "Ho"]));'),
  ],
  [
    "a strategy with another variable of its second parameter's name",
    toss("", {
      fight: 'choices: () => ["a"],',
      more: 'strategies: { mine: (fight, r) => [{ p: "a" }].map((r) => r.p)[0] /* not r.damage */ },',
    }),
    { strategy: "mine" },
  ],
  [
    "a long counted loop beside a property of its counter's name",
    toss("", { top: "const pad = { i: 0 }; for (let i = 0; i < 1.1e7; i++) pad.i = i;" }),
  ],
  [
    "many laps that each take a little of a long list",
    toss("", { top: "const list = Array(1e5).fill(0); while (list.length > 0) list.slice(-2).map(() => list.pop());" }),
  ],
  [
    "lists of all sorts in a loop",
    toss(
      "let left = 2, none\n while (left-- > 0) {\n none?.list.map(String)\n this.edge = [...new Set([0])].concat([]).reduce((a,b)=>a+b)\n }",
    ),
  ],
];

test.each(CORRECT.map(([name, source, options]) => [name, source, options]))(
  "a correct game is let through: %s",
  async (_, source, options) => {
    const game = await loaded(library, source);
    const { method, outcomes } = await odds(game, options);
    expect([method, outcomes.win.probability]).toEqual(["exact", expect.closeTo(0.5, 12)]);
    expect((await simulate(game, { ...options, games: 50 })).games).toBe(50);
    await play(game, { ...options, seed: 1, screen: { say() {} } });
  },
);

test("whatever a correct game's fields are called, it is let through", async () => {
  const names = fc.uniqueArray(fc.constantFrom("hit", "hits", "Hit", "hti", "say", "dice", "NaN", "push", "stpe"), {
    minLength: 3,
    maxLength: 3,
  });
  const property = fc.asyncProperty(names, async ([own, optional, scratch]) => {
    const source = gameSource({
      fight: `${own}: 0, outcome() { return [undefined, "win", "lose"][this.${own}]; },
        step(turn) {
          const unit = { ${own}: 1 };
          unit.${scratch} = 0 / this.${own};
          this.${own} = unit.${optional} || turn.dice.chance(0.25) ? 1 : 2;
        },`,
    });
    expect((await odds(await loaded(library, source))).outcomes.win.probability).toBe(0.25);
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test("a fight that only tallies has a rate", async () => {
  const fight = 'step({ dice, tally }) { if (dice.chance(0.25)) tally("gold", dice.roll("d3")); }, outcome() {},';
  const { measures } = await odds(await loaded(library, gameSource({ fight })));
  expect(measures.gold.perStep).toBeCloseTo(0.25 * 2, 12);
});

test.each([
  ["a rare roll", 'dice.roll("3d20") === 37 && dice.chance(1e-9)', ""],
  ["a rare choice", "choice === 37", "choices: () => Array.from({ length: 100 }, (_, n) => n),"],
])("a fight that only %s moves is not stuck", async (_, test, choices) => {
  const fight = `${choices} result: undefined, outcome() { return this.result; },
    step({ dice, choice }) { if (${test}) this.result = "win"; },`;
  expect((await odds(await loaded(library, gameSource({ fight })))).outcomes.win.probability).toBeCloseTo(1, 9);
});

test("a fight that its default rules stall can be swept", async () => {
  const fight = 'step({ dice }) { if (dice.chance(rules.p)) this.result = "win"; }, outcome() { return this.result; },';
  const game = await loaded(library, gameSource({ fight }).replace("chance(0.5)", "chance(0)"));
  const { points } = await sweep(game, { vary: { p: [0, 0.5] } });
  expect(points.map(({ outcomes }) => outcomes.win.probability)).toEqual([0, 1]);
});
