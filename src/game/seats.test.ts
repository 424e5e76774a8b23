import { expect, test } from "vitest";
import { odds, simulate } from "../evaluate/odds.js";
import { defineGame } from "./define-game.js";
import { viewOf } from "./memory.js";
import { resolvePlayers } from "./players.js";
import { goalOfSeat, teamsOf } from "./seats.js";

/** Each seat in turn may try for the prize, and gets it half the time. If nobody does, it is a draw. */
function prize({ seats = ["ann", "bo", "cy"], methods = {}, ...parts } = {}) {
  return defineGame({
    name: "prize",
    outcomes: ["ann", "bo", "cy", "di", "draw"],
    faceUp: true,
    start: () => ({
      turn: 0,
      isWon: false,
      toMove() {
        return seats[this.turn];
      },
      choices: () => ["try", "pass"],
      step({ dice, choice }) {
        if (choice === "try" && dice.chance(0.5)) this.isWon = true;
        else this.turn++;
      },
      outcome() {
        return this.isWon ? seats[this.turn] : this.turn === seats.length ? "draw" : undefined;
      },
      ...methods,
    }),
    strategies: { eager: () => "try", onlyCy: (_fight, _dice, { side }) => (side === "cy" ? "try" : "pass") },
    ...parts,
  });
}

const chances = ({ outcomes }) => Object.values(outcomes).map(({ probability }) => probability);

test("each seat follows its own strategy, and one that never moves is not reported", async () => {
  const report = await odds(prize(), { strategy: "eager", strategies: { Bo: "random", di: "random" } });
  expect(chances(report)).toEqual([1 / 2, 1 / 8, 3 / 16, 0, 3 / 16]);
  expect(report).toMatchObject({ method: "exact", strategies: { ann: "eager", bo: "random", cy: "eager" } });
  expect(Object.keys(report.strategies)).toHaveLength(3);
});

test("a strategy is told its seat", async () => {
  const { outcomes, strategies } = await simulate(prize(), { strategy: "onlyCy", games: 400, seed: 1 });
  expect(outcomes.ann.probability + outcomes.bo.probability).toBe(0);
  expect(outcomes.cy.probability).toBeCloseTo(0.5, 1);
  expect(strategies).toEqual({ ann: "onlyCy", bo: "onlyCy", cy: "onlyCy" });
});

test("the seats share a draw, and those with one aim are a team", () => {
  const game = prize({ goals: { bo: { maximize: "di" }, cy: { maximize: { di: 1 } } } });
  const seated = ["ann", "bo", "cy"].map((name) => game.seatNames.indexOf(name));
  const players = resolvePlayers(game);
  expect(goalOfSeat(game, players, seated[0], seated)).toEqual({ maximize: { ann: 1, draw: 1 / 3 } });
  expect(teamsOf(game, players, seated).map(({ seats }) => seats)).toEqual([seated.slice(0, 1), seated.slice(1)]);
});

test.each([
  ["a seat with no aim", { seats: ["ann", "bob"] }, {}, /"bob", a seat with nothing to play for. Did you mean "bo"/],
  ["a seat's number", { methods: { toMove: () => 0 } }, {}, /must return a seat's name, such as "ann", not 0/],
  ["a field", { methods: { toMove: "ann" } }, {}, /toMove must be a method/],
  ["a rival as well", { methods: { rivalChooses: () => false } }, {}, /both toMove\(\) and a rival/],
  ["one goal", { goal: { maximize: "ann" } }, {}, /goal doesn't say whose/],
  ["goals with no seats", { goals: {}, methods: { toMove: undefined } }, {}, /no toMove\(\)/],
  ["an unknown seat", {}, { strategies: { anne: "eager" } }, /Unknown seat "anne". Did you mean "ann"/],
  ["a rival's strategy", {}, { rival: "random" }, /has no rival.*--strategy cy=random/],
])("%s is refused", async (_what, parts, options, message) => {
  await expect(simulate(prize(parts), { strategy: "eager", games: 50, ...options })).rejects.toThrow(message);
});

test("goals must be by seat, and a view must show something", () => {
  expect(() => prize({ goals: { maximize: "ann" } })).toThrow(/goals gives each seat its aim/);
  expect(() => prize({ goals: { ann: { maximize: { an: 1 } } } })).toThrow(/for the seat "ann".*Unknown outcome "an"/);
  expect(() => viewOf(prize(), { view() {} }, 2)).toThrow(/view\("ann"\) returns nothing/);
});

test("a game may keep a field named toMove beside its rival", async () => {
  const game = prize({ goal: { maximize: "ann" }, methods: { toMove: "ann", view: 3, rivalChooses: () => false } });
  expect((await odds(game)).outcomes.ann.probability).toBe(0.5);
});
