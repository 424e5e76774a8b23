import fc from "fast-check";
import { expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { adviceOn, DRAW, endingChances, everyChoice, LOSE, solveBoard, WIN } from "../test-boards.js";

const to = (...targets) => ({ targets });
const figuresOf = (board, goal) => solveBoard(board, goal).describe().figures;

/** The kicker scores with these chances, by the side shot at and the side dived to. */
const SCORES = { left: { left: 0.6, right: 0.9 }, right: { left: 1, right: 0.4 } };
const penalty = gameOf(
  () => ({
    isPlaced: false,
    choices() {
      return this.isPlaced ? ["right", "left"] : [];
    },
    rivalChoices() {
      return this.choices();
    },
    step({ dice, choice, rivalChoice }) {
      if (this.isPlaced) this.result = dice.chance(SCORES[choice][rivalChoice]) ? "win" : "lose";
      this.isPlaced = true;
    },
    outcome() {
      return this.result;
    },
  }),
  { strategies: { lefty: () => "left" } },
);

test("a penalty kick has the value and the mixes of the closed form", async () => {
  const { method, outcomes, opening } = await odds(penalty);
  expect(method).toBe("exact");
  expectRelative(outcomes.win.probability, 11 / 15);
  expectRelative(opening.player.left, 2 / 3);
  expectRelative(opening.rival.left, 5 / 9);
});

test("best exploits a fixed strategy, from either side", async () => {
  const win = async (options) => (await odds(penalty, options)).outcomes.win.probability;
  expect(await win({ rival: "lefty" })).toBe(1);
  expectRelative(await win({ rival: "random" }), 0.75);
  expectRelative(await win({ strategy: "lefty" }), 0.6);
});

test("a round that can be replayed is bounded around the root of its equation", () => {
  // With v at stake on a replay, v = 1 / (2 - v / 2), so v = 2 - √2.
  const { method, outcomes } = figuresOf([{ columns: 2, moves: [to(WIN), to(LOSE), to(0, LOSE), to(WIN)] }]);
  expect(method).toBe("bounded");
  expect(outcomes.win.low).toBeLessThan(2 - Math.SQRT2);
  expect(outcomes.win.high).toBeGreaterThan(2 - Math.SQRT2);
  expect(outcomes.win.high - outcomes.win.low).toBeLessThan(1e-9);
});

test("a runner who can hide from the one snowball all but surely gets home, though no mix is best", () => {
  const { outcomes } = figuresOf([{ columns: 2, moves: [to(0), to(WIN), to(WIN), to(LOSE)] }]);
  expect(outcomes.win.low).toBeGreaterThan(1 - 1e-9);
});

test("waiting is not taken for as good as playing, unless it is better", () => {
  const board = [{ columns: 2, moves: [to(0), to(0), to(WIN), to(LOSE), to(LOSE), to(WIN)] }];
  const { outcomes, endless } = figuresOf(board);
  expectRelative(outcomes.win.low, 0.5);
  expect(endless).toBe(0);
  const cautious = figuresOf(board, { maximize: { win: 1, lose: -3 } });
  expect([cautious.endless, cautious.measures.outcomeScore.mean]).toEqual([1, 0]);
});

test("a notice says when a stalemate is worth no more to the player than a loss", () => {
  const board = [{ columns: 2, moves: [to(0), to(0), to(LOSE), to(WIN)] }];
  const { figures, notices } = solveBoard(board).describe();
  expect([figures.outcomes.win.high, notices.length]).toEqual([0, 1]);
  expect(notices[0].message).toMatch(/score the loss under 0/);
  const mended = solveBoard(board, { maximize: { win: 1, lose: -1 } }).describe();
  expect([mended.figures.endless, mended.notices]).toEqual([1, []]);
});

test("a measure can be the goal, and turns beside the secret moves take the quickest way", () => {
  const board = [
    { moves: [to(2), to(1)] },
    { columns: 2, moves: [to(WIN), to(LOSE), to(DRAW), to(WIN)] },
    { moves: [to(1)] },
  ];
  const { method, measures } = figuresOf(board, { maximize: "prize" });
  expect(method).toBe("exact");
  expectRelative(measures.prize.mean, (5 * 5 + 2 * 1) / (5 + 5 + 2 - 1));
  expectRelative(measures.steps.mean, 2);
});

test("no reply to either side's mixes gets past the bounds, which meet", () => {
  const boards = fc.integer({ min: 1, max: 3 }).chain((size) => {
    const move = fc.record({
      targets: fc.array(fc.integer({ min: DRAW, max: size - 1 }), { minLength: 1, maxLength: 2 }),
    });
    const square = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 3 })).chain(([rows, columns]) => {
      const moves = fc.array(move, { minLength: rows * columns, maxLength: rows * columns });
      return fc.record({ columns: fc.constant(columns), moves });
    });
    return fc.array(square, { minLength: size, maxLength: size });
  });
  const property = fc.property(boards, fc.constantFrom(0, 0.5, -1), fc.constantFrom(0, -1), (board, draw, lose) => {
    const solved = solveBoard(board, { maximize: { win: 1, lose, draw } });
    const { mean, low = mean, high = mean } = solved.describe().figures.measures.outcomeScore;
    const shares = adviceOn(board, solved, "shares");
    const rows = shares.map((both, place) => (both.length === 1 ? both : both.slice(0, -board[place].columns)));
    const columns = shares.map((both, place) => both.slice(-board[place].columns));
    const worthOf = (rows, columns) => {
      const joint = rows.map((mix, place) => mix.flatMap((row) => columns[place].map((column) => row * column)));
      const chances = endingChances(board, joint);
      return chances[~WIN] + lose * chances[~LOSE] + draw * chances[~DRAW];
    };
    const replies = (mixes) => everyChoice(mixes, () => true);
    expect(mean).toBeCloseTo(worthOf(rows, columns), 9);
    expect(Math.min(...replies(columns).map((reply) => worthOf(rows, reply)))).toBeGreaterThan(low - 1e-12);
    expect(Math.max(...replies(rows).map((reply) => worthOf(reply, columns)))).toBeLessThan(high + 1e-12);
    expect(high - low).toBeLessThan(1e-6);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
