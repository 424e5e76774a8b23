import fc from "fast-check";
import { expect, test } from "vitest";
import { odds, simulate } from "../../evaluate/odds.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { LOSE, solveBoard, WIN } from "../test-boards.js";

const figuresOf = (board, goal) => {
  const squares = board.map(({ rival, moves }) => {
    return { rival, moves: moves.map(({ targets, cost }) => ({ targets, gold: targets.map(() => cost) })) };
  });
  return solveBoard(squares, goal).describe().figures;
};

/** `board[place]` is `{ rival, moves }`; a move lists equally likely targets and has a cost. */
const boardGame = (board, more) =>
  gameOf(
    () => ({
      place: 0,
      choices() {
        return [...board[this.place].moves.keys()];
      },
      rivalChooses() {
        return board[this.place].rival;
      },
      step({ dice, choice, tally }) {
        const { targets, cost = 0 } = board[this.place].moves[choice];
        tally("cost", cost);
        this.place = dice.pick(targets);
      },
      outcome() {
        return { [WIN]: "win", [LOSE]: "lose" }[this.place];
      },
    }),
    more,
  );

const boards = (rival) =>
  fc.integer({ min: 1, max: 6 }).chain((size) => {
    const targets = fc.array(fc.integer({ min: LOSE, max: size - 1 }), { minLength: 1, maxLength: 3 });
    const moves = fc.array(fc.record({ targets, cost: fc.nat(3) }), { minLength: 1, maxLength: 3 });
    const places = fc.array(fc.record({ rival, moves }), { minLength: size, maxLength: size });
    return places.filter((board) => board[0].moves.some((move) => move.targets.some((target) => target !== 0)));
  });

/** Plain value iteration, which on boards this small has long converged. */
function iterate(board, start, ending, prefers, costs) {
  let values = board.map(() => start);
  for (let round = 0; round < 30_000; round++) {
    const worth = ({ targets, cost }) =>
      (costs ? cost : 0) +
      targets.reduce((sum, target) => sum + (target < 0 ? ending(target) : values[target]), 0) / targets.length;
    const next = board.map((place) => prefers(place)(...place.moves.map(worth)));
    if (next.every((value, place) => value === values[place])) break;
    values = next;
  }
  return values[0];
}

test("best against best matches value iteration on random boards", () => {
  const property = fc.property(boards(fc.boolean()), fc.boolean(), (board, maximizes) => {
    const prefers = ({ rival }) => (rival === maximizes ? Math.min : Math.max);
    const expected = iterate(board, 0, (target) => Number(target === WIN), prefers, false);
    const report = figuresOf(board, { [maximizes ? "maximize" : "minimize"]: "win" });
    expect(report.method).toBe("exact");
    expectRelative(report.outcomes.win.probability, expected);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("a cost is minimized over the strategies that end the fight", () => {
  const property = fc.property(boards(fc.constant(false)), (board) => {
    fc.pre(board[0].moves.length > 1);
    // From above, waiting for free never lowers a value, and a state that might not end stays huge.
    const expected = iterate(
      board,
      1e12,
      () => 0,
      () => Math.min,
      true,
    );
    const answer = () => figuresOf(board, { minimize: "gold" });
    if (expected > 1e6) expect(answer).toThrow(/No strategy is sure to end/);
    else {
      expect(answer().measures.gold.mean).toBeCloseTo(expected, 8);
      expect(answer().endless).toBe(0);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

const waitFirst = [
  { moves: [{ targets: [1] }, { targets: [WIN, LOSE, LOSE] }] },
  { moves: [{ targets: [1], cost: 1 }, { targets: [0] }] },
];

test("a move that only waits is not taken for the best, in the solution or in simulation", {
  tags: "slow",
}, async () => {
  const report = await odds(boardGame(waitFirst));
  expectRelative(report.outcomes.win.probability, 1 / 3);
  expect(report).toMatchObject({ endless: 0, strategy: "best", goal: { maximize: "win" } });
  const { outcomes } = await simulate(boardGame(waitFirst), { games: 5000, seed: 1 });
  expect(Math.abs(outcomes.win.probability - 1 / 3)).toBeLessThan(0.03);
});

test("waiting for ever is best when the goal is not to lose, unless winning is sure", { tags: "slow" }, async () => {
  expect((await odds(boardGame(waitFirst), { minimize: "lose" })).endless).toBe(1);
  const sureWin = [{ moves: [{ targets: [1] }, { targets: [0, WIN] }] }, waitFirst[1]];
  expectRelative((await odds(boardGame(sureWin), { minimize: "lose" })).outcomes.win.probability, 1);
});

test.each(["cost", "steps"])(
  "there is no best for %s when it can be run up without end",
  { tags: "slow" },
  async (maximize) => {
    await expect(odds(boardGame(waitFirst), { exact: true, maximize })).rejects.toThrow(/putting off the end/);
  },
);

test("a gain too small to show in one step is found", async () => {
  // Quitting wins half the time. Pushing on wins for certain, after about 2^120 tries.
  const board = Array.from({ length: 120 }, (_, place) => ({
    moves: [{ targets: [WIN, LOSE] }, { targets: [0, place === 119 ? WIN : place + 1] }],
  }));
  expectRelative((await odds(boardGame(board), { exact: true })).outcomes.win.probability, 1);
});

test("choices are told apart when both all but surely win", async () => {
  const game = gameOf(() => ({
    choices: () => [3e-30, 1e-30, 2e-30],
    step({ dice, choice }) {
      this.result = dice.chance(choice) ? "lose" : "win";
    },
    outcome() {
      return this.result;
    },
  }));
  expectRelative((await odds(game)).outcomes.lose.probability, 1e-30);
});

test("named and random strategies are solved exactly, for either side", async () => {
  const board = [
    { moves: [{ targets: [1] }, { targets: [WIN, LOSE, LOSE, LOSE, LOSE] }] },
    { rival: true, moves: [{ targets: [WIN] }, { targets: [LOSE] }] },
  ];
  const game = boardGame(board, { strategies: { first: () => 0, cheat: () => 7 } });
  const win = async (options) => (await odds(game, { exact: true, ...options })).outcomes.win.probability;
  expectRelative(await win({}), 0.2);
  expectRelative(await win({ rival: "random" }), 0.5);
  expectRelative(await win({ strategy: "random", rival: "first" }), 0.6);
  expect(await win({ strategy: "first" })).toBe(0);
  await expect(win({ strategy: "cheat" })).rejects.toThrow(/illegal choice 7/);
  await expect(win({ maximize: "cots" })).rejects.toThrow(/Did you mean "cost"/);
});

test("a notice says when the goal decides nothing", async () => {
  const report = await odds(boardGame([{ moves: [{ targets: [WIN, LOSE] }, { targets: [0, WIN, LOSE] }] }]));
  expect(report.notices.join()).toMatch(/decides nothing/);
});

test("choices that differ only over a slow loop are not said to decide nothing", async () => {
  const game = gameOf(() => ({
    place: 0,
    choices: () => ["poor", "good"],
    step({ dice, choice }) {
      if (dice.chance(1e-14)) this.result = dice.chance(choice === "good" ? 0.6 : 0.5) ? "win" : "lose";
      this.place = (this.place + 1) % 5;
    },
    outcome() {
      return this.result;
    },
  }));
  const report = await odds(game, { exact: true });
  expectRelative(report.outcomes.win.probability, 0.6);
  expect(report.notices).toBeUndefined();
});
