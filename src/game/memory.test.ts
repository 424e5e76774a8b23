import { expect, test } from "vitest";
import { Deck } from "../dice/deck.js";
import { defineGame } from "./define-game.js";
import { wordsOfPast } from "./memory.js";
import { playOut, startFight } from "./referee.js";
import { GameRolls } from "./streams.js";

/** Ann hides a stone, a step passes, and Bo guesses. Gives their memories at his guess. */
function memoriesOf(hiding, view = (fight, seat) => ({ stones: seat === "ann" ? fight.stones : fight.stones.length })) {
  const game = defineGame({
    name: "stone",
    outcomes: ["ann", "bo", "spoilt"],
    start: () => ({
      stones: [],
      steps: 0,
      toMove() {
        return this.steps === 0 ? "ann" : "bo";
      },
      view(seat) {
        if (seat === "spoilt") throw new Error("That is no seat.");
        return view(this, seat);
      },
      choices() {
        return this.steps === 1 ? [] : ["right", "left"];
      },
      step({ choice }) {
        if (this.steps++ === 0) this.stones.push(choice);
      },
      outcome() {
        return this.steps === 3 ? "ann" : undefined;
      },
    }),
  });
  let seen = {};
  const seats = game.seatNames.map(() => (_fight, { memories }, seat) => {
    seen = { ann: memories[2], bo: memories[3], words: [...wordsOfPast(memories[seat])] };
    return hiding;
  });
  const rolls = new GameRolls(1, 0);
  playOut(game, startFight(game, {}, rolls.dice), seats, rolls, 10);
  return seen;
}

test("a seat remembers its view before every step, whose turn it was, its own options and its own choices", () => {
  const { ann, bo } = memoriesOf("left");
  expect(ann.observations).toMatchObject([
    { view: { stones: [] }, toMove: [2], options: ["left", "right"] },
    { view: { stones: ["left"] }, toMove: [], options: [] },
    { view: { stones: ["left"] }, toMove: [3], options: [] },
  ]);
  expect(ann.choices).toEqual(["left"]);
  expect(bo.observations.map(({ view }) => view.stones)).toEqual([0, 1, 1]);
  expect(bo.choices[0]).toBeUndefined();
});

test("another's choice shows only through the view, and a glimpse is not forgotten", () => {
  expect(memoriesOf("left").words).toEqual(memoriesOf("right").words);
  const glimpse = ({ steps, stones }) => (steps === 1 ? stones : []);
  expect(memoriesOf("left", glimpse).words).not.toEqual(memoriesOf("right", glimpse).words);
});

test("the order of a view's fields tells nothing", () => {
  const view = ({ stones }) => (stones[0] === "left" ? { a: 1, b: 2 } : { b: 2, a: 1 });
  expect(memoriesOf("left", view).words).toEqual(memoriesOf("right", view).words);
});

test.each([
  [() => undefined, 'view("ann") returns nothing'],
  [(fight) => fight, "toMove is a function"],
  [() => ({ hand: { cards: new Deck([1]) } }), "hand.cards is an object of the class Deck"],
  [() => new Map(), "it is an object of the class Map"],
  [() => ({ loop: circle() }), "loop goes round in a circle"],
])("a view that isn't plain data is an error: %#", (view, cause) => {
  expect(() => memoriesOf("left", view)).toThrow(cause);
});

function circle() {
  const list = [];
  list.push(list);
  return list;
}
