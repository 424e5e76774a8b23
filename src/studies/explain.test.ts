import fc from "fast-check";
import { expect, test } from "vitest";
import { Deck } from "../dice/deck.js";
import { odds } from "../evaluate/odds.js";
import { explanationSummary } from "../format/explain.js";
import { defineGame } from "../game/define-game.js";
import { explain } from "./explain.js";

const win = ({ outcomes }) => outcomes.win.probability;
const gameOf = (start, more = {}) =>
  defineGame({ name: "test", outcomes: ["win", "lose"], faceUp: true, start, ...more });

/** The odds of the rules' code, as one of the game's own strategies. */
function pasted(game, { code }) {
  return odds(defineGame({ ...game, strategies: { pasted: new Function(`return ${code}`)() } }), {
    strategy: "pasted",
  });
}

/** One room is drawn, and one door opened. `rooms` gives each door's chance to win in each. */
function doors(rooms, field = "room") {
  return gameOf((_, dice) => ({
    [field]: dice.between(0, rooms.length - 1),
    result: undefined,
    choices() {
      return Object.keys(rooms[this[field]]);
    },
    step({ dice, choice }) {
      this.result = dice.chance(rooms[this[field]][choice]) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));
}

const dive = defineGame({
  name: "dive",
  outcomes: ["done"],
  goal: { maximize: "pearls" },
  start: () => ({
    bag: { pearls: 0 },
    isOver: false,
    choices() {
      return this.bag.pearls < 50 ? ["dive", "stop"] : ["stop"];
    },
    step({ dice, choice }) {
      const roll = choice === "dive" ? dice.roll("d6") : 0;
      this.bag.pearls = roll === 1 ? 0 : this.bag.pearls + roll;
      this.isOver = roll <= 1;
    },
    outcome() {
      return this.isOver ? "done" : undefined;
    },
    measures() {
      return { pearls: this.bag.pearls };
    },
  }),
  strategies: { timid: ({ bag }) => (bag.pearls < 10 ? "dive" : "stop") },
});

function diveWorth(limit, pearls = 0) {
  return pearls >= limit ? pearls : [2, 3, 4, 5, 6].reduce((sum, roll) => sum + diveWorth(limit, pearls + roll) / 6, 0);
}

test("the dive is one threshold, which loses nothing, and a timid diver's mistakes add up to what it loses", async () => {
  const { simple, mistakes, table, strategies } = await explain(dive, { seed: 1, against: "timid", by: "pearls" });
  // A dive gains 20/6 and risks a sixth of the bag, so at 20 the two choices tie.
  expect(simple.rules.join()).toMatch(
    /^(stop when bag.pearls ≥ 2[01],otherwise dive|dive when bag.pearls ≤ (19|20),otherwise stop)$/,
  );
  expect(simple.report.measures.pearls.mean).toBeCloseTo(diveWorth(20), 9);
  expect(strategies.map(({ strategy }) => strategy)).toEqual(["random", "timid", "best"]);

  const [{ choice, better, cost, lost, position }, ...others] = mistakes;
  expect([choice, better, others]).toEqual(["stop", "dive", []]);
  expect(lost).toBeCloseTo(diveWorth(20, position["bag.pearls"]) - position["bag.pearls"], 9);
  expect(cost).toBeCloseTo(diveWorth(20) - diveWorth(10), 1);

  const at = (pearls) => table.cells[table.rows.indexOf(pearls)][0];
  expect([at(19), at(21)]).toEqual(["dive", "stop"].map((choice) => ({ choice, share: 1 })));
});

test("the table weighs each position by what is at stake, and has the odds of following it", async () => {
  // Good play takes "left" most often, but only "right" matters. The last room has no "right".
  const slight = { left: 0.51, right: 0.5 };
  const game = doors([slight, slight, { left: 0, right: 0.9 }, { left: 0.6, back: 0.2 }]);
  const blind = gameOf((rules, dice) => ({ ...game.start(rules, dice), floor: 1 }));
  const { table } = await explain(blind, { seed: 1, by: "floor" });
  expect(table.cells).toEqual([[{ choice: "right", otherwise: ["left"], share: expect.closeTo(0.5, 1) }]]);
  expect(win(table.report)).toBeCloseTo((0.5 + 0.5 + 0.9 + 0.6) / 4, 12);
  expect(win(await pasted(blind, table))).toBeCloseTo(win(table.report), 12);
});

test("each choice's use, and the odds without it, are those that counting gives", async () => {
  const room = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.constantFrom(0.1, 0.4, 0.7, 0.9), { minKeys: 1 });
  const property = fc.asyncProperty(fc.array(room, { minLength: 1, maxLength: 4 }), async (rooms) => {
    const game = doors(rooms);
    const { choices, simple } = await explain(game, { seed: 2 });
    const mean = (amount) => rooms.reduce((sum, one) => sum + amount(one), 0) / rooms.length;
    const top = (one) => Math.max(...Object.values(one));
    expect(Object.keys(choices).sort()).toEqual([...new Set(rooms.flatMap(Object.keys))].sort());
    for (const [name, { offered, taken, without }] of Object.entries(choices)) {
      const ties = (one) => Object.values(one).filter((chance) => chance === top(one)).length;
      expect(offered).toBeCloseTo(
        mean((one) => Number(name in one)),
        12,
      );
      expect(taken).toBeCloseTo(
        mean((one) => (one[name] === top(one) ? 1 / ties(one) : 0)),
        12,
      );
      expect(win(without)).toBeCloseTo(
        mean(({ [name]: own, ...rest }) => (top(rest) > 0 ? top(rest) : own)),
        12,
      );
    }
    expect(win(simple.report)).toBeCloseTo(mean(top), 12);
    expect(win(await pasted(game, simple))).toBe(win(simple.report));
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("the lead names what dominates and what is useless", async () => {
  const game = doors([
    { sword: 0.9, stick: 0.1, fist: 0.2 },
    { stick: 0.1, fist: 0.2, bow: 0.6 },
    { fist: 0.5, bow: 0.1 },
  ]);
  const explanation = await explain(game, { seed: 1 });
  expect(explanationSummary(explanation).lead).toMatch(
    /^Skill takes the chance of win from 33.3% with random play to 66.7%/,
  );
  expect(explanationSummary(explanation).lead).toMatch(/"sword" dominates.* "stick" is useless\.$/);
});

test("a choice doesn't dominate because each single use of it is harmless", async () => {
  const siege = gameOf(() => ({
    day: 0,
    isFed: false,
    rested: 0,
    choices: () => ["rest", "forage"],
    step({ choice }) {
      this.day++;
      if (choice === "forage") this.isFed = true;
      else this.rested++;
    },
    outcome() {
      if (this.day === 5) return this.isFed && this.rested === 4 ? "win" : "lose";
    },
  }));
  const { rest } = (await explain(siege, { seed: 1 })).choices;
  expect([rest.taken, win(rest.always), rest.role]).toEqual([expect.closeTo(4, 12), 0, "vital"]);
});

test("names stay text in the code", async () => {
  const [quoted, odd] = ['"); throw 1; //', "a\\b\n`c`\u2028"];
  const game = doors(
    [
      { [quoted]: 0.9, [odd]: 0.1 },
      { [quoted]: 0.2, [odd]: 0.7 },
    ],
    'my "room"]',
  );
  const { simple } = await explain(game, { seed: 1 });
  expect(win(await pasted(game, simple))).toBeCloseTo(0.8, 12);
});

test("rules can read a Deck, a list of objects, a Map and a getter, and never a getter that throws", async () => {
  class Hunt {
    constructor(dice) {
      this.hand = new Deck({ ace: 1, two: 3 }).deal(dice, 2);
      this.foes = dice.chance(0.5) ? [] : [{ name: "orc", hp: dice.between(1, 4) }];
      this.marks = new Map([["curse", dice.between(0, 1)]]);
    }
    get firstHp() {
      return this.foes[0].hp;
    }
    get isCursed() {
      return this.marks.get("curse") === 1;
    }
    choices() {
      return ["attack", "flee"];
    }
    step({ choice }) {
      const isRight = this.hand.count("ace") > 0 && this.foes[0]?.hp <= 2 && !this.isCursed;
      this.result = isRight === (choice === "attack") ? "win" : "lose";
    }
    outcome() {
      return this.result;
    }
  }
  const game = gameOf((_, dice) => new Hunt(dice));
  const { simple, fields } = await explain(game, { seed: 1 });
  expect(fields).toEqual(expect.arrayContaining(["count of ace in hand", "foes[0].hp", "marks.curse", "isCursed"]));
  expect(fields).not.toContain("firstHp");
  expect(win(await pasted(game, simple))).toBeCloseTo(1, 12);
});

test("against a rival who takes turns, Nim is one rule", async () => {
  const nim = gameOf(() => ({
    pile: 13,
    isMine: true,
    choices() {
      return [1, 2, 3].filter((take) => take <= this.pile);
    },
    rivalChooses() {
      return !this.isMine;
    },
    step({ choice }) {
      this.pile -= choice;
      this.isMine = !this.isMine;
    },
    outcome() {
      if (this.pile === 0) return this.isMine ? "lose" : "win";
    },
  }));
  const { simple, choices } = await explain(nim, { seed: 1 });
  expect(simple.rules).toEqual(["always the number nearest to pile % 4"]);
  expect([win(simple.report), win(choices[3].without)]).toEqual([1, 0]);
});

test("where the sides choose in secret, the rules and the table mix", async () => {
  const scoring = { left: { left: 0.2, right: 1 }, right: { left: 0.8, right: 0.6 } };
  const penalty = gameOf(() => ({
    yards: 12,
    choices: () => ["left", "right"],
    rivalChoices: () => ["left", "right"],
    step({ dice, choice, rivalChoice }) {
      this.result = dice.chance(scoring[choice][rivalChoice]) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));
  const { simple, choices, table } = await explain(penalty, { seed: 1, by: "yards" });
  // 0.2p + 0.8(1 − p) = p + 0.6(1 − p) at p = 0.2.
  expect(simple.rules).toEqual(["always a mix of right (80%), left (20%)"]);
  expect(win(await pasted(penalty, simple))).toBeCloseTo(0.68, 9);
  expect(Object.fromEntries(table.cells[0][0].mix)).toEqual({ right: 80, left: 20 });
  expect(win(table.report)).toBeCloseTo(0.68, 9);
  expect([choices.left.taken, win(choices.left.without)]).toEqual([expect.closeTo(0.2, 9), expect.closeTo(0.6, 9)]);
});

test("rules don't wait for ever where waiting is free, and a goal may be to minimize", async () => {
  const errand = (goal) =>
    gameOf(
      () => ({
        way: 0,
        choices: () => ["idle", "walk"],
        step({ dice, choice }) {
          if (choice === "walk" && dice.chance(0.5)) this.way++;
        },
        outcome() {
          return this.way === 3 ? "win" : undefined;
        },
      }),
      { goal },
    );
  for (const goal of [{ maximize: "win" }, { minimize: "steps" }]) {
    const { simple } = await explain(errand(goal), { seed: 1 });
    expect([simple.rules, simple.report.measures.steps.mean]).toEqual([["always walk"], expect.closeTo(6, 9)]);
  }
});

test("a game that is too large is learned and simulated, and says so", async () => {
  const game = doors([0.9, 0.1, 0.7, 0.2].map((chance) => ({ a: chance, b: 0.5 })));
  const explanation = await explain(game, { seed: 1, maxStates: 1, games: 4000, against: "random" });
  const { report, choices, simple, sampled, mistakes } = explanation;
  expect([report.strategy, report.standsIn, sampled.hasExactUse]).toEqual(["learned", true, false]);
  for (const [one, truth] of [
    [report, 0.65],
    [simple.report, 0.65],
    [choices.a.without, 0.5],
    [choices.b.without, 0.475],
  ]) {
    expect(one.method).toBe("simulation");
    expect(Math.abs(win(one) - truth)).toBeLessThan(0.03);
  }
  expect(mistakes.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(0.65 - 0.4875, 1);
  expect(JSON.stringify(explanationSummary(explanation).sections)).toMatch(
    /out of reach.*sampled games.*estimate of learned/,
  );
});

test("a game with nothing to decide says so", async () => {
  const toss = gameOf((_, dice) => ({
    isHeads: dice.chance(0.25),
    step() {},
    outcome() {
      return this.isHeads ? "win" : "lose";
    },
  }));
  const explanation = await explain(toss, { by: "isHeads" });
  expect(explanation).toMatchObject({ choices: {}, mistakes: [], table: null, simple: { rules: [] } });
  expect(explanationSummary(explanation).lead).toBe(
    "The player has nothing to decide: the chance of win is 25%, whoever plays.",
  );
});

test.each([
  [{ by: "perls" }, /Unknown field "perls"/],
  [{ by: ["pearls", "bag.pearls"] }, /twice/],
  [{ by: ["a", "b", "c"] }, /one field or two/],
  [{ against: "timmid" }, /Did you mean "timid"/],
  [{ strategy: "timid" }, /--against timid/],
])("%j is refused", async (options, message) => {
  await expect(explain(dive, options)).rejects.toThrow(message);
});
