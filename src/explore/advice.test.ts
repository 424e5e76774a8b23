import { expect, test } from "vitest";
import { Deck } from "../dice/deck.js";
import { odds } from "../evaluate/odds.js";
import { gameOf } from "../evaluate/test-games.js";

/** The advice for twelve rolls of a d8, each of which `keep` stores. */
async function adviceFor(fields, keep, key?) {
  const game = gameOf(() => ({
    ...fields(),
    turn: 0,
    step({ dice }) {
      keep(this, dice.roll("d8"));
      this.turn++;
    },
    outcome() {
      return this.turn === 12 ? "win" : undefined;
    },
    key,
  }));
  return (await odds(game, { maxStates: 1500, games: 10 })).notices.join("\n");
}

const rolls = () => ({ rolls: [] });

test("a list in the order rolled is to be sorted, and the turn that it tells is not named", async () => {
  const advice = await adviceFor(rolls, (fight, roll) => fight.rolls.push(roll));
  expect(advice).toMatch(/most values: rolls \([\d,]+ or more\)\.\nIf the order of rolls doesn't matter, sort it/);
});

test.each([
  ["a Deck", () => ({ rolls: new Deck() }), (fight, roll) => fight.rolls.add(roll)],
  ["a sorted list", rolls, (fight, roll) => (fight.rolls = [...fight.rolls, roll].sort((a, b) => b - a))],
  [
    "a list in an order of its own",
    rolls,
    (fight, roll) => (fight.rolls = [...fight.rolls, roll].sort((a, b) => (a % 3) - (b % 3) || a - b)),
  ],
])("%s is named, with no advice that it has already taken", async (_, fields, keep) => {
  expect(await adviceFor(fields, keep)).toMatch(/most values: rolls \([\d,]+ or more\)\.$/);
});

test("a field that the key leaves out is not named", async () => {
  const keep = (fight, roll) => {
    fight.gold += roll ** 3;
    fight.story += roll;
  };
  const advice = await adviceFor(
    () => ({ gold: 0, story: "" }),
    keep,
    function () {
      return 100 * this.gold + this.turn;
    },
  );
  expect(advice).toMatch(/most values: gold \(.*\nIf a number only counts/);
  expect(advice).not.toContain("story");
});
