import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Deck, defineGame, odds, SeededDice, simulate } from "../index.js";

/** Every way that some picks can fall, with its chance. */
function paths(run) {
  const found = [];
  const follow = (script) => {
    let [depth, chance] = [0, 1];
    const result = run({
      likeCards: { mayStandIn: () => true, choose: () => 0 },
      pick(options, weights) {
        const open = [...weights.keys()].filter((at) => weights[at] > 0);
        if (depth === script.length) script.push({ branch: 0, size: open.length });
        const at = open[script[depth++].branch];
        chance *= weights[at] / weights.reduce((a, b) => a + b);
        return options[at];
      },
    });
    found.push({ result, chance });
    while (script.length > 0 && ++script.at(-1).branch === script.at(-1).size) script.pop();
    return script.length > 0;
  };
  for (const script = []; follow(script); );
  return found;
}

const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const fields = (deck) => Object.entries(deck);
const card = fc.oneof(
  fc.integer({ min: -2, max: 11 }),
  fc.constantFrom("a", "b", "10", true, null),
  fc.record(
    { name: fc.constantFrom("x", "y"), tags: fc.array(fc.nat(1), { maxLength: 2 }) },
    { noNullPrototype: true },
  ),
);

test("is made from a list, counts or a Map", () => {
  expect([...new Deck([10, 9, 10])]).toEqual([9, 10, 10]);
  expect([...new Deck({ miss: 1, 2: 2, "-1": 1, none: 0 })]).toEqual([-1, 2, 2, "miss"]);
  expect([...new Deck(new Map([[{ cost: 1 }, 2]]))]).toEqual([{ cost: 1 }, { cost: 1 }]);
  expect(`${new Deck(new Deck(["b", "a"]))}`).toBe("a, b");
  expect(new Deck().size).toBe(0);
});

test("equal contents give equal fields, whatever came and went", () => {
  const property = fc.property(fc.array(card), fc.array(card), fc.nat(), (kept, passing, seed) => {
    const all = new Deck([...kept, ...passing]);
    const deck = new Deck(all.draw(new SeededDice(seed), all.size));
    for (const each of passing) deck.remove(structuredClone(each));
    expect(JSON.stringify(fields(deck))).toBe(JSON.stringify(fields(new Deck(kept))));
    expect([deck.size, all.size]).toEqual([kept.length, 0]);
  });
  fc.assert(property, { seed: 1 });
});

test("each hand is dealt once, with the chance that counting gives", () => {
  const property = fc.property(
    fc.array(fc.nat(3), { maxLength: 12 }),
    fc.nat(12),
    fc.boolean(),
    (ranks, most, wraps) => {
      const count = Math.min(most, ranks.length);
      const wrap = (rank) => (wraps ? { rank } : rank);
      const hands = paths((dice) => new Deck(ranks.map(wrap)).deal(dice, count));
      expect(new Set(hands.map(({ result }) => JSON.stringify(result))).size).toBe(hands.length);
      expect(hands.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1, 12);
      for (const { result, chance } of hands) {
        const ways = [0, 1, 2, 3].map((rank) =>
          choose(ranks.filter((r) => r === rank).length, result.count(wrap(rank))),
        );
        expect(chance).toBeCloseTo(ways.reduce((a, b) => a * b) / choose(ranks.length, count), 12);
      }
    },
  );
  fc.assert(property, { seed: 2 });
});

test("a drawn list is in the order drawn, and equal cards are one branch", () => {
  expect(paths((dice) => new Deck({ a: 3, b: 1 }).draw(dice, 2).join(""))).toEqual([
    { result: "aa", chance: 0.5 },
    { result: "ab", chance: 0.25 },
    { result: "ba", chance: 0.25 },
  ]);
});

describe("objects", () => {
  const branches = (cards) => paths((dice) => new Deck(cards).draw(dice)).length;

  test("are equal by their class and fields", () => {
    class Fire {}
    class Ice {}
    const looped = () => {
      const self = { name: "loop" };
      return Object.assign(self, { self });
    };
    expect(
      branches([
        { a: 1, b: [2] },
        { a: 1, b: [3] },
        { b: [2], a: 1 },
      ]),
    ).toBe(2);
    expect(branches([new Fire(), new Ice(), new Fire(), {}])).toBe(3);
    expect(branches([new Set([1]), new Set([2]), new Set([1])])).toBe(2);
    expect(branches([looped(), looped()])).toBe(1);
  });

  test("are not equal where a difference could hide", () => {
    class Sealed {
      #worth;
      constructor(worth) {
        this.#worth = worth;
      }
      worth() {
        return this.#worth;
      }
    }
    expect(branches([3, 6].map((damage) => ({ play: () => damage })))).toBe(2);
    expect(branches([new Sealed(1), new Sealed(2)])).toBe(2);
    expect(branches([new Date(1), new Date(2)])).toBe(2);
  });

  test("stay themselves, so changing one leaves its equals alone", () => {
    const goblins = [{ hp: 3 }, { hp: 3 }, { hp: 3 }];
    const deck = new Deck(goblins);
    const drawn = deck.draw(new SeededDice(1));
    expect(goblins).toContain(drawn);
    drawn.hp = 1;
    expect(deck.count({ hp: 3 })).toBe(2);
    [...deck][0].hp = 9;
    expect([deck.count({ hp: 3 }), deck.count({ hp: 9 })]).toEqual([1, 1]);
  });
});

const [HIT, MISS] = [{ name: "hit" }, { name: "miss" }];
test.each([
  ["text", () => ({ hit: 3, miss: 5 })],
  ["shared objects", () => [HIT, HIT, HIT, MISS, MISS, MISS, MISS, MISS]],
  ["objects made afresh", () => Array.from({ length: 8 }, (_, at) => ({ name: at < 3 ? "hit" : "miss" }))],
  [
    "objects with functions",
    () => Array.from({ length: 8 }, (_, at) => ({ name: at < 3 ? "hit" : "miss", play() {} })),
  ],
])("a fight with cards of %s is solved and simulated", async (_, cards) => {
  const game = defineGame({
    name: "four cards",
    outcomes: ["two hits", "other"],
    start: () => ({
      deck: new Deck(cards()),
      hand: new Deck(),
      step({ dice }) {
        this.hand.add(...this.deck.deal(dice, this.hand.size === 1 ? 2 : 1));
      },
      outcome() {
        if (this.hand.size < 4) return undefined;
        return [...this.hand].filter((held) => (held.name ?? held) === "hit").length === 2 ? "two hits" : "other";
      },
    }),
  });
  const chance = (choose(3, 2) * choose(5, 2)) / choose(8, 4);
  expect((await odds(game, { exact: true })).outcomes["two hits"].probability).toBeCloseTo(chance, 12);
  expect((await simulate(game, { games: 10_000, seed: 1 })).outcomes["two hits"].probability).toBeCloseTo(chance, 1.5);
});

const [AXE, SAW] = [{ damage: 1 }, { damage: 1 }];
test.each([
  ["constants", () => ({ tools: [AXE, SAW] }), (fight, dice) => new Deck(fight.tools).draw(dice) === SAW],
  [
    "the fight's own",
    () => ({ men: [{ hp: 1 }, { hp: 1 }] }),
    ({ men }, dice) => new Deck(men).draw(dice).hp-- && !men[1].hp,
  ],
  ["dealt", () => ({ men: [{}, {}, {}, {}] }), ({ men }, dice) => [...new Deck(men).deal(dice, 2)].includes(men[2])],
])("equal objects that the game tells apart are each drawn: %s", async (_, fields, wins) => {
  const game = defineGame({
    name: "twins",
    outcomes: ["win", "lose"],
    start: () => ({
      ...fields(),
      step({ dice }) {
        this.result = wins(this, dice) ? "win" : "lose";
      },
      outcome() {
        return this.result;
      },
    }),
  });
  expect((await odds(game, { exact: true })).outcomes.win.probability).toBeCloseTo(0.5, 12);
});

test.each([
  [() => new Deck(52), "made from a list"],
  [() => new Deck({ ace: 1.5 }), 'whole number of "ace"'],
  [() => new Deck([undefined]), "can't be undefined"],
  [() => new Deck().add(new Deck()), "add(...deck)"],
  [() => new Deck().length, "deck.size"],
  [() => new Deck(["a"]).remove("b"), `Can't remove "b"`],
  [() => new Deck(["a"]).draw(2), "takes the dice first"],
  [() => new Deck().draw(new SeededDice(1)), "from an empty deck"],
  [() => new Deck(["a", "a"]).deal(new SeededDice(1), 3), "3 cards from a deck of 2"],
  [() => new Deck(["a"]).draw(new SeededDice(1), -1), "0 or more, not -1"],
])("slip %# is named", (slip, message) => {
  expect(slip).toThrow(message);
});

test("a loop over a deck gives the cards that it had when the loop began", () => {
  const deck = new Deck([1, 2, 2, 3]);
  const seen = [];
  for (const card of deck) {
    for (const first of deck) if (first > 0) break;
    seen.push(card);
    deck.remove(card);
    deck.add(card + 10, 0);
  }
  expect(seen).toEqual([1, 2, 2, 3]);
  expect([...deck]).toEqual([0, 0, 0, 0, 11, 12, 12, 13]);
});
