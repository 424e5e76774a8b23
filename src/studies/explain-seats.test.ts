import { expect, test } from "vitest";
import { odds } from "../evaluate/odds.js";
import { explanationSummary } from "../format/explain.js";
import { defineGame } from "../game/define-game.js";
import { explain } from "./explain.js";

/**
 * The claimant is the Duke half the time, and may claim to be. A claim wins 1, or if it is doubted wins or loses 2, and
 * no claim loses 1. So a Peasant claims 1 time in 3, the judge doubts 2 times in 3, and the game is worth 1/3.
 */
const duke = defineGame({
  name: "duke",
  outcomes: ["claimant", "judge"],
  goals: { claimant: { maximize: "coins" }, judge: { minimize: "coins" } },
  start: (_, dice) => ({
    card: dice.pick(["Duke", "Peasant"]),
    mood: dice.pick(["credulous", "wary"]),
    hasClaimed: false,
    coins: 0,
    toMove() {
      return this.hasClaimed ? "judge" : "claimant";
    },
    view(seat) {
      return { card: seat === "claimant" ? this.card : "hidden" };
    },
    choices() {
      return this.hasClaimed ? ["bow", "doubt"] : ["claim", "yield"];
    },
    step({ choice }) {
      this.hasClaimed = true;
      this.coins = { claim: 0, yield: -1, bow: 1, doubt: this.card === "Duke" ? 2 : -2 }[choice];
    },
    outcome() {
      return this.coins === 0 ? undefined : this.coins > 0 ? "claimant" : "judge";
    },
    measures() {
      return { coins: this.coins };
    },
  }),
});

test("explain shows the bluffs of every seat, and its rules read only the view", { tags: "slow" }, async () => {
  const explanation = await explain(duke, { seed: 1 });
  const { seat, habits, fields, simple, choices } = explanation;
  expect([seat, fields]).toEqual(["claimant", ["card"]]);
  const sharesWith = (card) => habits.byView.find(({ seen }) => seen.card === card).shares;
  expect(sharesWith("Duke").claim).toBeCloseTo(1, 3);
  expect(sharesWith("Peasant").claim).toBeCloseTo(1 / 3, 3);
  expect(sharesWith("hidden").doubt).toBeCloseTo(2 / 3, 3);
  expect(explanationSummary(explanation).lead).toMatch(/With card Peasant, claimant takes "claim" 1 time in 3/);
  expect(JSON.stringify(explanationSummary(explanation))).toContain("yield 2 times in 3, claim 1 time in 3");
  // One who must always claim is always doubted, and breaks even.
  expect(choices.yield.without.measures.coins.mean).toBeCloseTo(0, 4);

  expect(simple.code).not.toMatch(/fight\.(card|mood)/);
  const strategies = { written: new Function(`return ${simple.code}`)() };
  const { measures } = await odds(defineGame({ ...definitionOf(duke), strategies }), {
    strategies: { claimant: "written" },
  });
  expect(measures.coins.mean).toBe(simple.report.measures.coins.mean);
  expect(measures.coins.mean).toBeCloseTo(1 / 3, 1);
});

test("a table can't be by a field that the seat doesn't see", async () => {
  await expect(explain(duke, { by: "mood" })).rejects.toThrow(/mood.*card/s);
});

/** Each of three in turn takes a sure 1 or gambles on 0 or `prize`, and plays for its own purse. */
const purses = defineGame({
  name: "purses",
  outcomes: ["over"],
  faceUp: true,
  goals: { ann: { maximize: "ann" }, bo: { maximize: "bo" }, cy: { maximize: "cy" } },
  start: () => ({
    turn: 0,
    toMove() {
      return ["bo", "cy", "ann"][this.turn];
    },
    choices: () => ["bank", "gamble"],
    step({ dice, choice, tally }) {
      const prize = { ann: 3, bo: 1, cy: 6 }[this.toMove()];
      tally(this.toMove(), choice === "bank" ? 1 : prize * dice.between(0, 1));
      this.turn++;
    },
    outcome() {
      return this.turn === 3 ? "over" : undefined;
    },
  }),
});

test.each([
  [undefined, "bo", "bank", 0.75, 1, 0.5],
  ["cy", "cy", "gamble", 2, 3, 1],
])("among three, the seat %s is explained by its own goal", async (asked, seat, choice, random, best, without) => {
  const explanation = await explain(purses, { seat: asked, seed: 1 });
  const meanOf = (report) => report.measures[seat].mean;
  expect(explanation).toMatchObject({ seat, subject: seat, simple: { rules: [`always ${choice}`], share: 1 } });
  expect(explanation.strategies.map(meanOf)).toEqual([random, best]);
  expect(meanOf(explanation.choices[choice].without)).toBe(without);
  expect(explanation.choices[choice].taken).toBe(1);
});

function definitionOf({ name, outcomes, goals, start }) {
  return { name, outcomes, goals, start };
}
