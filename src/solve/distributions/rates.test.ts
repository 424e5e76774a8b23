import { expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { solveBoard, WIN } from "../test-boards.js";

const only = (targets, gold, more) => ({ moves: [{ targets, gold }], ...more });
const goldOn = (board) => solveBoard(board).describe().figures.measures.gold;

test("two dice pass the start of a board of 40 squares 7 times in 40 turns", async () => {
  const game = gameOf(() => ({
    square: 0,
    step({ dice, tally }) {
      const reached = this.square + dice.roll("2d6");
      if (reached >= 40) tally("salary", 200);
      this.square = reached % 40;
      if (this.square === 13) tally("rent", -10);
    },
    outcome: () => undefined,
  }));
  const { salary, rent } = (await odds(game)).measures;
  expect(salary.mean).toBeNull();
  expectRelative(salary.perStep, 35);
  expectRelative(rent.perStep, -0.25);
});

test("a round trip of fixed length has its rate, and a point in mid-step is no step", () => {
  expectRelative(goldOn([only([1], [6]), only([2]), only([0])]).perStep, 2);
  expectRelative(goldOn([only([1]), only([1, 2], [3, 0], { isMidStep: true }), only([0])]).perStep, 1.5);
});

test("the rate is the mean over the fights that never end, in whichever loop they stay", () => {
  const board = [only([WIN, 1, 2, 2]), only([1], [9]), only([3], [6]), only([2])];
  expectRelative(goldOn(board).perStep, (9 + 2 * 3) / 3);
  expect(goldOn([only([WIN, 0], [1, 1])]).perStep).toBeUndefined();
});
