import fc from "fast-check";
import { expect, test } from "vitest";
import { jointActions, openOptions, pickIn } from "./decision.js";
import { defineGame } from "./define-game.js";
import { allAtRandom, atRandom } from "./players.js";
import { decisionAt, openTurn, playOut, playTurn, takeStep } from "./referee.js";
import { GameRolls } from "./streams.js";

/** Each seat takes the option with its own number. */
const bySeat = Array(3).fill((_fight, { options }, seat) => options[seat][seat]);

function turnOf(methods, turn = openTurn(undefined, () => {})) {
  const given = [];
  const step = ({ choice, rivalChoice }) => void given.push(choice, rivalChoice);
  playTurn({}, { ...methods, step }, turn, bySeat, {});
  return given;
}

const [choices, rivalChoices, rivalChooses] = [() => ["a", "b"], () => ["c", "d"], () => true];

test.each([
  ["nobody", {}, [undefined, undefined]],
  ["nobody, with empty lists", { choices: () => [], rivalChoices: () => [], rivalChooses }, [undefined, undefined]],
  ["the player", { choices }, ["a", undefined]],
  ["the rival, in its turn", { choices, rivalChooses }, ["b", undefined]],
  ["both at once", { choices, rivalChoices }, ["a", "d"]],
  ["the rival alone, in secret", { rivalChoices }, [undefined, "d"]],
])("a step is given the picks of %s, and none from the step before", (_who, methods, expected) => {
  const turn = openTurn(undefined, () => {});
  turnOf({ choices, rivalChoices }, turn);
  expect(turnOf(methods, turn)).toEqual(expected);
});

test("the rival can't have two decisions at once", () => {
  expect(() => decisionAt({}, { choices, rivalChoices, rivalChooses })).toThrow(/two decisions at once/);
});

test("any seat can be the one to move", () => {
  const turn = openTurn(undefined, () => {});
  takeStep({ step() {} }, turn, { options: [[], [], ["x", "y", "z"]], isSecret: false }, bySeat, {});
  expect(turn.choice).toBe("z");
});

const countdown = (left, roll = () => {}) => ({
  step({ dice, tally }) {
    roll(dice);
    tally("left", left--);
  },
  outcome: () => (left > 0 ? undefined : "lose"),
});
const game = defineGame({ name: "countdown", outcomes: ["win", "lose"], start: () => countdown(3) });

test.each([
  [0, { outcome: 1, steps: 0 }, []],
  [3, { outcome: 1, steps: 3 }, [3, 2, 1]],
  [4, { outcome: -1, steps: 3 }, [4, 3, 2]],
])("a fight of %i steps, played out for three at most", (length, expected, expectedTally) => {
  const tallied = [];
  const tally = (_name, amount) => void tallied.push(amount);
  expect(playOut(game, countdown(length), allAtRandom(game), new GameRolls(0, 0), 3, tally)).toEqual(expected);
  expect(tallied).toEqual(expectedTally);
});

test("the limit on draws is for one step, not for a game", () => {
  const fight = countdown(3, (dice) => {
    for (let draw = 0; draw < 4e6; draw++) dice.chance(0.5);
  });
  expect(playOut(game, fight, allAtRandom(game), new GameRolls(0, 0), 3).steps).toBe(3);
});

test("joint actions list every combination of picks once, the last seat's changing fastest", () => {
  fc.assert(
    fc.property(fc.array(fc.uniqueArray(fc.nat(9), { maxLength: 3 }), { maxLength: 4 }), (options) => {
      const lists = options.filter(({ length }) => length > 0);
      const product = lists.reduce((all, list) => all.flatMap((picks) => list.map((pick) => [...picks, pick])), [[]]);
      const picksIn = (action) =>
        options.flatMap(({ length }, seat) => (length ? [pickIn(options, action, seat)] : []));
      expect(Array.from({ length: jointActions(options) }, (_, action) => picksIn(action))).toEqual(product);
      expect(picksIn(product.length)).toEqual(product[0]);
    }),
    { seed: 1 },
  );
});

test.each([
  ["each once and in order", [], undefined, "a,b b,c"],
  ["none for a seat with a strategy", [atRandom], undefined, " b,c"],
  ["without what the player must avoid", [], { choice: "b", isRequired: false }, "a b,c"],
  ["only what the player must take", [], { choice: "b", isRequired: true }, "b b,c"],
  ["all, if what the player must take isn't open", [], { choice: "c", isRequired: true }, "a,b b,c"],
])("the open options are %s", (_rule, seats, restriction, expected) => {
  const decision = { options: [[..."bab"], [..."cb"]], isSecret: true };
  expect(openOptions(decision, seats, restriction).join(" ")).toBe(expected);
});

test("an empty text is no list of choices, in a whole game as in one turn", () => {
  const fight = { choices: () => "", step() {}, outcome() {} };
  expect(() => turnOf(fight)).toThrow("choices() must return a list");
  expect(() => playOut({}, fight, bySeat, new GameRolls(1, 0), 1)).toThrow("choices() must return a list");
});
