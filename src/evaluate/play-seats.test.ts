import { Deck, defineGame, play, rule } from "fairfight";
import { describe, expect, test } from "vitest";

async function sit(game, options = {}, answers = []) {
  const [lines, tables, hints, notices] = [[], [], [], []];
  const screen = {
    say: (line) => lines.push(line),
    hint: (hint) => hints.push(hint),
    ask({ table }) {
      tables.push(Object.fromEntries(table));
      return answers.shift();
    },
  };
  const sitting = await play(game, { seed: 1, screen, onNotice: ({ message }) => notices.push(message), ...options });
  return { ...sitting, lines, tables, hints, notices };
}

const SEATS = ["ann", "bob", "cy", "di"];

/** Bob goes first. Each takes one or two, and whoever takes the last wins. Di never plays. */
const pile = defineGame({
  name: "pile",
  rules: { pile: rule.integer(5) },
  outcomes: SEATS,
  start: (rules) => ({
    rules,
    pile: rules.pile,
    turn: 1,
    toMove() {
      return SEATS[this.turn];
    },
    choices: () => [1, 2],
    step({ choice }) {
      this.pile -= choice;
      if (this.pile > 0) this.turn = (this.turn + 1) % 3;
    },
    outcome() {
      return this.pile > 0 ? undefined : SEATS[this.turn];
    },
  }),
  strategies: { one: () => 1, two: () => 2 },
});

/** The rival hides a coin. A right guess of the left hand pays 3, and of the right hand 1. */
const coin = defineGame({
  name: "coin",
  outcomes: ["found", "missed"],
  goal: { maximize: "paid" },
  start: () => ({
    hand: "",
    guess: "",
    rivalChooses() {
      return this.hand === "";
    },
    view(seat) {
      return { isHidden: this.hand !== "", ...(seat === "rival" && { hand: this.hand }) };
    },
    choices() {
      return this.hand === "" ? ["hide left", "hide right"] : ["left", "right"];
    },
    step({ choice }) {
      this[this.hand === "" ? "hand" : "guess"] = choice;
    },
    outcome() {
      if (this.guess !== "") return this.hand.endsWith(this.guess) ? "found" : "missed";
    },
    measures() {
      return { paid: this.hand.endsWith(this.guess) ? { left: 3, right: 1 }[this.guess] : 0 };
    },
  }),
});

const alone = (fields, extras) =>
  defineGame({
    name: "alone",
    outcomes: ["win", "lose"],
    start: (_, dice) => ({
      ...fields(dice),
      guess: 0,
      choices: () => [1, 2, 3],
      step({ choice }) {
        this.guess = choice;
      },
      outcome() {
        if (this.guess > 0) return this.guess === this.room?.prize ? "win" : "lose";
      },
    }),
    ...extras,
  });

describe("the person's seat", () => {
  test("is the first to move, or the one that they name", async () => {
    const first = await sit(pile, { rival: "one" }, [2, 1]);
    expect(first.lines.filter((line) => /You are|chooses/.test(line))).toEqual([
      "You are bob.",
      "cy chooses 1.",
      "ann chooses 1.",
    ]);
    expect(first.games[0].outcome).toBe("bob");

    const named = await sit(pile, { seat: "Ann", strategies: { bob: "two", cy: "one" } }, [2]);
    expect(named.tables).toEqual([{ pile: "2", turn: "0" }]);
    expect(named.games[0].outcome).toBe("ann");
  });

  test("is played by a strategy that is named for it, or for every seat", async () => {
    for (const options of [{ strategy: "one" }, { rival: "one", strategies: { BOB: "one" } }]) {
      const { tables, games } = await sit(pile, options);
      expect(tables).toEqual([]);
      expect(games[0]).toEqual({ outcome: "cy", measures: { steps: 5 } });
    }
  });

  test("must be one of the game's, and is told if it had no part", async () => {
    await expect(sit(pile, { seat: "bib" })).rejects.toThrow('Unknown seat "bib"');
    expect((await sit(pile, { seat: "di", rival: "one" })).lines.at(-1)).toBe("The game had no decision for di.");
  });

  test("has hints for its own aim, against seats that play for theirs", async () => {
    const { hints, games } = await sit(
      pile,
      { seat: "cy", hints: true, rules: { pile: 3 }, strategies: { bob: "one" } },
      [1],
    );
    expect(hints).toMatchObject([{ goal: { maximize: "cy" }, unit: "chance", choices: [1, 2], values: [0, 1] }]);
    expect(games[0].outcome).toBe("ann");
  });

  test("may be the rival's", async () => {
    const { lines, games } = await sit(coin, { seat: "rival", strategy: "random" }, ["hide left"]);
    expect(lines).toEqual([
      "You are the rival.",
      "  isHidden  no",
      "Your choice? (hide left, hide right)",
      "hide left",
    ]);
    expect(games).toHaveLength(1);
  });
});

describe("with a view", () => {
  test("all that the person is told is the same, whatever is hidden from them", async () => {
    const sittings = [];
    for (let seed = 0; seed < 12; seed++) sittings.push(await sit(coin, { seed, rival: "random" }, ["left"]));
    expect(new Set(sittings.map(({ games }) => games[0].outcome)).size).toBe(2);
    for (const { lines } of sittings) expect(lines).toEqual(["  isHidden  yes", "Your choice? (left, right)", "left"]);
  });

  test("hints give the mix, and are the same wherever the coin is", async () => {
    const outcomes = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const { hints, games } = await sit(coin, { seed, hints: true }, ["left"]);
      outcomes.add(games[0].outcome);
      // Each side takes the left 1 time in 4, which makes either hand pay 3/4.
      const near = (figures) => figures.map((figure) => expect.closeTo(figure, 2));
      expect(hints).toMatchObject([{ values: near([0.75, 0.75]), mix: near([0.25, 0.75]) }]);
    }
    expect(outcomes.size).toBe(2);
  });
});

describe("without a view, the table", () => {
  test("has the fight's fields, however they are held", async () => {
    const fields = () => {
      const hero = { name: "Al", isHurt: false, bag: new Set(["rope"]), pet: undefined };
      hero.self = hero;
      return { hero, deck: new Deck(["b", "a", "b"]), board: [["x", null], []], loot: new Map([["gem", 2]]) };
    };
    expect((await sit(alone(fields))).tables).toEqual([
      { hero: "name Al, isHurt no, bag (rope)", deck: "a, b ×2", board: "(x, -), none", loot: "gem 2", guess: "0" },
    ]);
  });

  test("rounds a fraction, and no whole number", async () => {
    const fields = () => ({ luck: 0.1 + 0.2, share: 1 / 3, gold: 123456789 });
    expect((await sit(alone(fields))).tables).toMatchObject([{ luck: "0.3", share: "0.3333333", gold: "123456789" }]);
  });

  test("leaves out what would be asked about, until it is face up", async () => {
    const fields = (dice) => ({ room: { doors: 3, prize: dice.between(1, 3) } });
    expect((await sit(alone(fields))).tables).toEqual([{ room: "doors 3", guess: "0" }]);
    expect((await sit(alone(fields, { faceUp: ["prize"] }))).tables[0].room).toMatch(/^doors 3, prize \d$/);
  });

  test("is the game's own, if it has one and no view", async () => {
    const showTable = (fight) => ({ "gold left": `${fight.gold} coins`, bag: new Deck(["gem", "gem"]) });
    const game = alone(() => ({ gold: 7 }), { showTable });
    expect((await sit(game)).tables).toEqual([{ "gold left": "7 coins", bag: "gem ×2" }]);
    expect((await sit(defineGame({ ...coin, showTable }), { rival: "random" })).tables).toEqual([{ isHidden: "yes" }]);
  });

  test("stays small, and gives way to a game's own scene", async () => {
    const fields = () => Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`f${at}`, Array(99).fill(at)]));
    const [table] = (await sit(alone(fields))).tables;
    expect(table["…"]).toBe("and 25 more");
    expect(table.f0).toMatch(/^[0, ]{120}…$/);
    expect((await sit(alone(fields, { drawsScene: true }), {}, [1])).lines).toEqual(["Your choice? (1, 2, 3)", "1"]);
  });
});
