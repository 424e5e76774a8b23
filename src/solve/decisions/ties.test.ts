import fc from "fast-check";
import { expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { adviceOn, DRAW, endingChances, everyChoice, LOSE, solveBoard, UNEXPLORED, WIN } from "../test-boards.js";

const to = (...targets) => ({ targets });
const figuresOf = (board, goal) => solveBoard(board, goal).describe().figures;
const sharesOf = (board, goal) => adviceOn(board, solveBoard(board, goal), "shares");

const boards = (rival, most) =>
  fc.integer({ min: 1, max: most }).chain((size) => {
    const targets = fc.array(fc.integer({ min: DRAW, max: size - 1 }), { minLength: 1, maxLength: 2 });
    const move = fc.tuple(targets, fc.nat(2)).map(([targets, gold]) => ({ targets, gold: targets.map(() => gold) }));
    const moves = fc.array(move, { minLength: 1, maxLength: 3 });
    return fc.array(fc.record({ rival, moves }), { minLength: size, maxLength: size });
  });
const score = fc.integer({ min: -2, max: 2 });
const scores = fc.oneof(fc.constant({ win: 1, lose: 0, draw: 0 }), fc.record({ win: score, lose: score, draw: score }));

test("a winning card is played at once, and equal cards are played evenly", async () => {
  const game = gameOf(() => ({
    hand: ["a", "b", "win1", "win2"],
    choices() {
      return this.hand;
    },
    step({ choice, tally }) {
      tally(choice);
      this.hand = this.hand.filter((card) => card !== choice);
    },
    outcome() {
      return this.hand.includes("win1") && this.hand.includes("win2") ? undefined : "win";
    },
  }));
  const { measures, opening } = await odds(game);
  expect([measures.steps.mean, measures.a.mean, measures.win1.mean]).toEqual([1, 0, 0.5]);
  expect(opening).toEqual({ player: { a: 0, b: 0, win1: 0.5, win2: 0.5 } });
});

test("a quick win that needs the rival's consent is not counted on", () => {
  const board = [
    { moves: [to(1), to(2)] },
    { rival: true, moves: [to(WIN), to(0)] },
    { moves: [to(3)] },
    { moves: [to(WIN)] },
  ];
  expect(sharesOf(board).slice(0, 2)).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect(figuresOf(board).measures.steps.mean).toBe(3);
});

test("of two sure ways out of such a loop, the slower is not forced", () => {
  const path = (from, length) =>
    Array.from({ length }, (_, at) => ({ moves: [to(at < length - 1 ? from + at + 1 : WIN)] }));
  const board = [
    { moves: [to(1), to(3)] },
    { moves: [to(2), to(6)] },
    { rival: true, moves: [to(WIN), to(0)] },
    ...path(3, 6),
  ];
  expect(figuresOf(board).measures.steps.mean).toBe(5);
});

test("a lost fight takes the quickest way to an ending or a certain stall", () => {
  const board = (first) => [
    { moves: [to(0), to(1), first] },
    { moves: [to(2)] },
    { moves: [to(LOSE)] },
    { moves: [to(3)] },
  ];
  expect(sharesOf(board(to(3)))[0]).toEqual([0, 0, 1]);
  expect(sharesOf(board(to(0, 0)))[0]).toEqual([0, 1, 0]);
});

test("each side's shares guarantee the value that trying every pair of strategies finds", () => {
  const property = fc.property(boards(fc.boolean(), 4), scores, fc.boolean(), (board, byName, maximizes) => {
    const goal = maximizes ? { maximize: byName } : { minimize: byName };
    const sign = maximizes ? 1 : -1;
    const worthOf = (shares) => {
      const [win, lose, draw] = endingChances(board, shares);
      return sign * (win * byName.win + lose * byName.lose + draw * byName.draw);
    };
    const repliesTo = (shares, isRivals) => everyChoice(shares, (place) => board[place].rival === isRivals);
    const pessimistic = (shares) => Math.min(...repliesTo(shares, true).map(worthOf));
    const shares = sharesOf(board, goal);
    const value = Math.max(...repliesTo(shares, false).map(pessimistic));
    expect(sign * figuresOf(board, goal).measures.outcomeScore.mean).toBeCloseTo(value, 9);
    expect(pessimistic(shares)).toBeCloseTo(value, 9);
    expect(Math.max(...repliesTo(shares, false).map(worthOf))).toBeCloseTo(value, 9);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a lone player's steps are the fewest of any strategy that gets the value", () => {
  const property = fc.property(boards(fc.constant(false), 4), (board) => {
    const { measures, endless, outcomes } = figuresOf(board);
    const strategies = everyChoice(sharesOf(board), () => true).filter((shares) => {
      const [win, lose, draw] = endingChances(board, shares);
      return win > outcomes.win.probability - 1e-9 && win + lose + draw > 1 - 1e-9;
    });
    fc.pre(endless === 0);
    const stepsOf = (shares) => {
      let steps = board.map(() => 0);
      for (let round = 0; round < 1500; round++) {
        steps = board.map(({ moves }, place) => {
          const { targets } = moves[shares[place].indexOf(1)];
          return 1 + targets.reduce((sum, target) => sum + (steps[target] ?? 0), 0) / targets.length;
        });
      }
      return steps[0];
    };
    expectRelative(measures.steps.mean, Math.min(...strategies.map(stepsOf)));
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});

test("no figure depends on the order of the moves or of the places", { tags: "slow" }, () => {
  const goals = fc.oneof(
    scores.map((maximize) => ({ maximize })),
    fc.constantFrom({ minimize: "lose" }, { minimize: "gold" }, { minimize: "steps" }, { maximize: "prize" }),
  );
  const ranks = fc.array(fc.nat(), { minLength: 30, maxLength: 30 });
  const property = fc.property(boards(fc.boolean(), 7), goals, ranks, (board, goal, ranks) => {
    const shuffle = (list, from) =>
      [...list.keys()].sort((a, b) => ranks[from + a] - ranks[from + b]).map((at) => list[at]);
    const order = [0, ...shuffle([...board.keys()].slice(1), 22)];
    const shuffled = order.map((place) => ({
      rival: board[place].rival,
      moves: shuffle(board[place].moves, 3 * place).map(({ targets, gold }) => {
        return { gold, targets: targets.map((target) => (target < 0 ? target : order.indexOf(target))).reverse() };
      }),
    }));
    const [first, second] = [board, shuffled].map((each) => {
      try {
        return JSON.stringify(figuresOf(each, goal), (key, value) =>
          key === "opening" ? undefined : typeof value === "number" ? value.toFixed(7) : value,
        );
      } catch (error) {
        return error.kind;
      }
    });
    expect(second).toBe(first);
    expect(first).toBeDefined();
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

test("no figure depends on what the choices are called", async () => {
  const race = (names) =>
    gameOf(() => ({
      at: 0,
      turns: 0,
      choices: () => names,
      step({ dice, choice, tally }) {
        const kind = names.indexOf(choice);
        tally(`kind ${kind}`);
        this.turns++;
        this.at += kind === 0 ? 1 : dice.pick(kind === 1 ? [0, 2] : [0, 0, 3]);
      },
      outcome() {
        return this.at >= 5 ? "win" : this.turns === 6 ? "lose" : undefined;
      },
    }));
  const expected = (await odds(race(["a", "b", "c"]))).measures;
  const names = fc.uniqueArray(fc.oneof(fc.string(), fc.integer()), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(names, async (each) => {
    const { measures } = await odds(race(each));
    for (const name in expected) expectRelative(measures[name].mean, expected[name].mean);
  });
  await fc.assert(property, { seed: 4, numRuns: 8 });
});

test("a hint is the option's worth, and carries the doubt that the unexplored part leaves", () => {
  const board = [{ moves: [to(WIN, WIN, WIN, LOSE), to(WIN, LOSE, LOSE, UNEXPLORED), to(0)] }];
  const solved = solveBoard(board);
  expect(adviceOn(board, solved, "worths")).toEqual([[0.75, 0.375, 0.75]]);
  expect(adviceOn(board, solved, "doubts")).toEqual([[0, 0.125, 0]]);
  const [[sure, unsure]] = adviceOn(board, solveBoard(board, { minimize: "steps" }), "doubts");
  expect([sure, unsure]).toEqual([0, Number.POSITIVE_INFINITY]);
});
