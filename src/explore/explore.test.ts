import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Deck } from "../dice/deck.js";
import { odds } from "../evaluate/odds.js";
import { poseQuestion } from "../evaluate/question.js";
import { expectRelative, gameOf } from "../evaluate/test-games.js";
import { rule } from "../rules/rule.js";
import { explore } from "./explore.js";
import { Graph } from "./graph.js";
import { Tallies } from "./replay/tallies.js";

const unsolved = () => ({ gap: 1, isTight: false });

function explored(game, { budget, show, onProgress = () => {} } = {}) {
  const question = poseQuestion(game, { memory: 2e9 });
  return explore({ ...question, show, budget: { ...question.budget, ...budget } }, unsolved, onProgress);
}

/** Takes `turns` steps, and is then won if `wins`. */
const timed = (turns, fields, step, wins, more) =>
  gameOf(
    (rules) => ({
      turn: 0,
      ...fields(rules),
      step(turn) {
        step(this, turn);
        this.turn++;
      },
      outcome() {
        return this.turn < turns ? undefined : wins(this) ? "win" : "lose";
      },
    }),
    more,
  );

const winChance = async (game) => (await odds(game, { exact: true })).outcomes.win.probability;

test("a graph's edges hold just the chance that its paths brought to each target and amount", () => {
  const path = fc.tuple(fc.integer({ min: -4, max: 12 }), fc.integer({ min: 1, max: 4 }), fc.constantFrom(0, 1, 2.5));
  const actions = fc.array(fc.array(path, { minLength: 1, maxLength: 40 }), { maxLength: 80, size: "max" });
  const property = fc.property(actions, fc.boolean(), (paths, isShown) => {
    const tallies = new Tallies();
    tallies.add("gold");
    const graph = new Graph(tallies, isShown ? ["gold"] : []);
    for (const action of paths) {
      graph.addEdge(99, 1, Float64Array.of(7));
      graph.discardAction();
      for (const [target, weight, gold] of action) graph.addEdge(target, weight, Float64Array.of(gold));
      graph.closeAction();
    }
    const { firstEdge, firstChance, targets, chances, tallies: columns } = graph.links();
    paths.forEach((action, before) => {
      const expected = new Map();
      for (const [target, weight, gold] of action) {
        const key = `${target} ${isShown ? gold : undefined}`;
        expected.set(key, (expected.get(key) ?? 0) + weight);
      }
      const [first, end] = firstEdge.subarray(before + 1);
      const edges = Array.from({ length: end - first }, (_, edge) => [
        `${targets[first + edge]} ${columns[0].amounts?.[first + edge]}`,
        chances[firstChance[before + 1] + edge],
      ]);
      expect(edges).toEqual([...expected]);
      expect(columns[0].means[before + 1]).toBe(action.reduce((sum, [, weight, gold]) => sum + weight * gold, 0));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("amounts are kept by edge for the tallies shown, even one that is first used late", () => {
  const step = (fight, { dice, tally }) => {
    tally("steps taken");
    if (fight.turn === 2) tally("gold", dice.between(1, 3));
  };
  const game = timed(3, () => ({}), step, Boolean);
  const amounts = (show) => {
    const { tallies, edges } = explored(game, { show }).findings.chain;
    return tallies.map(({ amounts }) => amounts && [...amounts.subarray(edges - 4, edges)]);
  };
  expect(amounts([])).toEqual([undefined, undefined]);
  expect(amounts(["gold"])).toEqual([undefined, [0, 1, 2, 3]]);
  expect(amounts(["*"])).toEqual([
    [1, 1, 1, 1],
    [0, 1, 2, 3],
  ]);
});

test("the rules read are those that anything but the key reads, however seldom", () => {
  const names = ["inStart", "inRareStep", "inOutcome", "inChoices", "inMeasures", "inKey", "inDeadCode", "unused"];
  const game = gameOf(
    (rules) => ({
      rules,
      left: rules.inStart,
      choices: () => (rules.inChoices > 0 ? ["a", "b"] : []),
      step({ dice }) {
        this.left -= dice.chance(1e-12) ? this.rules.inRareStep : 1;
        if (this.left > 99) this.left = rules.inDeadCode;
      },
      outcome() {
        return this.left < rules.inOutcome ? "win" : undefined;
      },
      measures: () => ({ prize: rules.inMeasures }),
      key() {
        return this.left * rules.inKey;
      },
    }),
    { rules: Object.fromEntries(names.map((name) => [name, rule.integer(name === "inStart" ? 9 : 2)])) },
  );
  expect(explored(game, { budget: { notesReads: true } }).findings.rulesRead).toEqual(names.slice(0, 5));
  expect(explored(game).findings.rulesRead).toBeUndefined();
});

describe("effort", () => {
  const grid = timed(
    500,
    () => ({ heads: 0 }),
    (fight, { dice }) => (fight.heads += Number(dice.chance(0.5))),
    Boolean,
  );

  test("a share of it limits the work, and patience lifts the limit", () => {
    const { findings, notices } = explored(grid, { budget: { share: 1e-4 } });
    expect([findings, notices[0].message]).toEqual([undefined, expect.stringMatching(/--exact/)]);
    const found = [];
    const patient = explored(grid, { budget: { share: 1e-4, isPatient: true }, onProgress: (n) => found.push(n) });
    expect(patient.findings.states).toBe((500 * 501) / 2);
    expect(found.length).toBeGreaterThan(5);
    expect(found).toEqual(found.toSorted((a, b) => a - b));
  });

  test("a wide start, or a wide first step, doesn't make a small game seem large", { tags: "slow" }, () => {
    const wide = (dice) => (dice.between(1, 700) + dice.between(1, 700)) % 1000;
    const inStart = gameOf((_, dice) => ({ ...grid.start(), turn: 499, heads: wide(dice) }));
    const inStep = timed(
      2,
      () => ({}),
      (fight, { dice }) => (fight.roll ??= wide(dice)),
      Boolean,
    );
    expect([inStart, inStep].map((game) => explored(game).findings.states)).toEqual([1000, 1001]);
  });

  test("one step can't take more than all of it", () => {
    const game = timed(
      1,
      () => ({}),
      (_, { dice }) => dice.between(1, 900) + dice.between(1, 900),
      Boolean,
    );
    expect(explored(game, { budget: { share: 1e-4 } }).notices[0].message).toMatch(/one step/);
  });
});

describe("a fight that changes its shape after the quick code is made", () => {
  afterEach(() => vi.unstubAllGlobals());

  class Unit {
    health = 1;
  }
  // The pack makes rows long, so that the first rows, which are saved with care, are soon past.
  const late = (change, wins) =>
    timed(
      1502,
      () => ({ pack: new Array(150).fill(0), hero: new Unit(), foes: [new Unit(), new Unit()], bag: [] }),
      (fight, { dice }) => {
        if (fight.turn === 1500 && dice.chance(0.25)) change(fight);
        if (fight.turn === 1501) fight.hero.health++;
      },
      wins,
    );

  test.each([
    ["a new property", (fight) => (fight.hero.curse = 0), (fight) => "curse" in fight.hero],
    ["a lost property", (fight) => delete fight.foes[0].health, (fight) => !("health" in fight.foes[0])],
    ["an alias in a list", (fight) => (fight.foes[1] = fight.hero), (fight) => fight.foes[1].health === 2],
    ["an alias in a field", (fight) => (fight.bag = fight.hero), (fight) => fight.bag.health === 2],
    ["one list in two fields", (fight) => (fight.bag = fight.pack), (fight) => fight.bag === fight.pack],
    ["an object in a list of numbers", (fight) => (fight.pack[3] = fight.hero), (fight) => fight.pack[3].health === 2],
    ["a fraction", (fight) => (fight.hero.health = 0.5), (fight) => fight.hero.health === 1.5],
    ["another class", (fight) => (fight.hero = { health: 1 }), (fight) => !(fight.hero instanceof Unit)],
  ])("%s", async (_, change, wins) => {
    expectRelative(await winChance(late(change, wins)), 0.25);
  });

  test("where code can't be generated", { tags: "slow" }, () => {
    vi.stubGlobal(
      "Function",
      new Proxy(Function, {
        construct() {
          throw new EvalError("Forbidden");
        },
      }),
    );
    const game = late(
      (fight) => (fight.foes[1] = fight.hero),
      (fight) => fight.foes[1].health === 2,
    );
    const { chain, states } = explored(game).findings;
    expect([states, [...chain.endings].toSorted()]).toEqual([1503, [-1, 0, 1]]);
  });
});

test("what choices() does to the fight holds on every path of the dice", async () => {
  const game = gameOf(() => ({
    hand: [3, 1, 2],
    choices() {
      this.hand.sort();
      return [];
    },
    step({ dice }) {
      this.result = this.hand[dice.pick([0, 1, 2], [1, 2, 7])] === 3 ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));
  expectRelative(await winChance(game), 0.7);
});

test("decks of like objects are explored as their contents", async () => {
  const deck = () => new Deck([1, 1, 1, 1, 0, 0, 0, 0, 0, 0].map((points) => ({ points })));
  const game = timed(
    3,
    () => ({ deck: deck(), hand: new Deck() }),
    (fight, { dice }) => fight.hand.add(fight.deck.draw(dice)),
    (fight) => fight.hand.count({ points: 1 }) === 2,
  );
  const report = await odds(game, { exact: true });
  expectRelative(report.outcomes.win.probability, (6 * 6) / 120);
  expect(report.states).toBe(1 + 2 + 3);
});

test("secret picks are one action for each pair, and a boolean measure is marked", () => {
  const game = gameOf(() => ({
    choices: () => ["b", "a"],
    rivalChoices: () => ["z", "x", "y"],
    step({ choice, rivalChoice }) {
      this.pair = choice + rivalChoice;
    },
    outcome() {
      return this.pair && (this.pair === "bx" ? "win" : "lose");
    },
    measures() {
      return { isLast: this.pair === "bz" };
    },
  }));
  const { menus, menuOf, firstAction, firstEdge, targets, endings, measures } = explored(game).findings.chain;
  expect(menus[menuOf[1]]).toEqual({ player: ["a", "b"], rival: ["x", "y", "z"], actions: 6 });
  const reached = [0, 1, 2, 3, 4, 5].map((pair) => ~targets[firstEdge[firstAction[1] + pair]]);
  expect(reached.map((ending) => endings[ending])).toEqual([1, 1, 1, 0, 1, 1]);
  expect(reached.map((ending) => measures[0].values[ending])).toEqual([0, 0, 0, 0, 0, 1]);
  expect(measures[0].isChance).toBe(true);
});

test.each([1, 2])("a field that becomes NaN on a rare path is an error, in step %i of 2", async (when) => {
  const step = (fight, { dice }) => {
    if (fight.turn + 1 === when && dice.chance(1e-9)) fight.hero.health -= undefined;
  };
  const game = timed(2, () => ({ hero: { health: 3 } }), step, Boolean);
  await expect(odds(game)).rejects.toMatchObject({ kind: "input", message: expect.stringMatching(/hero\.health/) });
});
