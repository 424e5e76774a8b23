import { expect, test } from "vitest";
import { SeededDice } from "../../dice/seeded-dice.js";
import { odds, simulate } from "../../evaluate/odds.js";
import { defineGame } from "../../game/define-game.js";
import { solveChain } from "../solve-chain.js";

/** Three archers shoot in turn until one is left. Those in `mayPass` can waste an arrow. */
function archers(aim, mayPass, parts = {}) {
  return defineGame({
    name: "archers",
    outcomes: Object.keys(aim),
    faceUp: true,
    start: () => ({
      queue: Object.keys(aim),
      toMove() {
        return this.queue[0];
      },
      choices() {
        return [...this.queue.slice(1), ...(mayPass.includes(this.queue[0]) ? ["pass"] : [])];
      },
      step({ dice, choice }) {
        const archer = this.queue.shift();
        if (choice !== "pass" && dice.chance(aim[archer])) this.queue.splice(this.queue.indexOf(choice), 1);
        this.queue.push(archer);
      },
      outcome() {
        return this.queue.length === 1 ? this.queue[0] : undefined;
      },
    }),
    strategies: { hasty: (fight) => fight.queue[1] },
    ...parts,
  });
}

const UNEVEN = { poor: 1 / 3, fair: 2 / 3, sure: 1 };

function expectChances({ outcomes }, expected, digits = 12) {
  for (const [at, { probability }] of Object.values(outcomes).entries())
    expect(probability).toBeCloseTo(expected[at], digits);
}

test.each([[["poor"]], [["poor", "fair", "sure"]]])("the truel has its published odds if %s may pass", async (who) => {
  const report = await odds(archers(UNEVEN, who));
  expectChances(report, [25 / 63, 8 / 21, 2 / 9]);
  expect(report).toMatchObject({ method: "equilibrium", gain: 0, endless: 0 });
  expect(report.repliesCycle).toBeUndefined();
});

test("simulated seats follow the solved play", async () => {
  const { outcomes } = await simulate(archers(UNEVEN, ["poor"]), { games: 4000, seed: 1 });
  expect(outcomes.poor.low).toBeLessThan(25 / 63);
  expect(outcomes.poor.high).toBeGreaterThan(25 / 63);
});

test("two seats against a fixed third have an equilibrium, and one seat an exact answer", async () => {
  // Sure shoots poor, so fair would be next: it must shoot sure, and poor's best is still to wait.
  const game = archers(UNEVEN, ["poor"]);
  const two = await odds(game, { strategies: { sure: "hasty" } });
  expect([two.method, two.gain, Object.keys(two.goals)]).toEqual(["equilibrium", 0, ["poor", "fair"]]);
  expect((await odds(game, { strategy: "hasty", strategies: { poor: "best" } })).method).toBe("exact");
});

test("a team of two against one is a game of two sides", async () => {
  const against = { minimize: "poor" };
  const report = await odds(archers(UNEVEN, [], { goals: { fair: against, sure: against } }));
  // Poor must hit sure at once, then outlive fair's shot and win the duel that follows: 1/3 × 1/3 × 3/7.
  expect(report.outcomes.poor.probability).toBeCloseTo(1 / 21, 12);
  expect(report.method).toBe("exact");
});

test("two seats that could stall together are exact if each is sure of its share", async () => {
  const report = await odds(archers({ first: 1 / 2, second: 1 / 2 }, ["first", "second"]));
  expectChances(report, [2 / 3, 1 / 3]);
  expect(report.method).toBe("exact");
});

/** A board lists for each node its seat and its actions, each a list of [chance, target]. A text is an outcome. */
function boardGame(board, outcomes, parts = {}) {
  return defineGame({
    name: "board",
    outcomes,
    faceUp: true,
    start: () => ({
      at: 0,
      toMove() {
        return board[this.at].seat;
      },
      choices() {
        return board[this.at].actions.map((_, action) => action);
      },
      step({ dice, choice, tally }) {
        const edges = board[this.at].actions[choice];
        if (board[this.at].gold) tally(`${board[this.at].seat}Gold`, board[this.at].gold[choice]);
        this.at = dice.pick(...[1, 0].map((part) => edges.map((edge) => edge[part])));
      },
      outcome() {
        return typeof this.at === "string" ? this.at : undefined;
      },
    }),
    ...parts,
  });
}

const sure = (...targets) => targets.map((target) => [[1, target]]);

test("two seats that each wait for the other to concede have no one answer", async () => {
  const board = [
    { seat: "a", actions: sure(1, "b") },
    { seat: "b", actions: sure(0, "a") },
  ];
  expect(await odds(boardGame(board, ["a", "b"]))).toMatchObject({ method: "equilibrium", gain: 0 });
});

test("a seat that has lost takes the quickest end, and shares evenly what still ties", async () => {
  const board = [
    { seat: "a", actions: sure("b", "c", 1) },
    { seat: "b", actions: sure("b", "c") },
  ];
  const report = await odds(boardGame(board, ["a", "b", "c"]));
  expectChances(report, [0, 1 / 2, 1 / 2]);
  expect(report.opening).toEqual({ a: { 0: 0.5, 1: 0.5, 2: 0 } });
});

test("a seat that would score under 0 keeps the fight from ending", async () => {
  const board = [
    { seat: "a", actions: sure(1, "b") },
    { seat: "b", actions: sure(2, "c") },
    { seat: "c", actions: sure(0, "a") },
  ];
  const scored = (seat) => [seat, { maximize: { a: -1, b: -1, c: -1, [seat]: 1 } }];
  const goals = Object.fromEntries(["a", "b", "c"].map(scored));
  expect(await odds(boardGame(board, ["a", "b", "c"], { goals }))).toMatchObject({ endless: 1, gain: 0 });
});

test("a draw is shared among the seats that play", async () => {
  const gamble = (chance) => [
    {
      seat: "a",
      actions: [
        [
          [chance, "a"],
          [1 - chance, 1],
        ],
        ...sure("draw"),
      ],
    },
    { seat: "b", actions: sure(2, "c") },
    { seat: "c", actions: sure("b") },
  ];
  const drawn = async (chance) => (await odds(boardGame(gamble(chance), ["a", "b", "c", "d", "draw"]))).outcomes.draw;
  expect([(await drawn(0.33)).probability, (await drawn(0.34)).probability]).toEqual([1, 0]);
});

test("seats may each play for a tally", async () => {
  // Each takes 2 and ends the game, or takes 1 and passes it on. The last would take 2, so a gets 1 + 2 by passing.
  const board = [
    { seat: "a", actions: sure("end", 1), gold: [2, 1] },
    { seat: "b", actions: sure("end", 2), gold: [0, 1] },
    { seat: "a", actions: sure("end", "end"), gold: [2, 1] },
  ];
  const goals = { a: { maximize: "aGold" }, b: { maximize: "b gold" } };
  const { measures, goals: reported } = await odds(boardGame(board, ["end"], { goals }));
  expect([measures.aGold.mean, measures.bGold.mean, reported.b]).toEqual([3, 1, { maximize: "bGold" }]);
});

test("where no pure play is stable, the seats mix, and the report says so", async () => {
  // Each may stop for a share of 1/3. It gets more if the next stops, and less if the one after does.
  const seats = ["a", "b", "c"];
  const board = seats.map((seat, at) => ({
    seat,
    actions: [
      [
        [0.35, seat],
        [0.6, seats[(at + 2) % 3]],
        [0.05, seats[(at + 1) % 3]],
      ],
      [
        [0.9, (at + 1) % 3],
        [0.1, "nobody"],
      ],
    ],
  }));
  const report = await odds(boardGame(board, [...seats, "nobody"]));
  expect(report).toMatchObject({ method: "equilibrium", repliesCycle: true });
  expect(report.gain).toBeLessThan(1e-9);
  // A seat must get its 0.35 by passing too: with the others stopping at the rate p, and r = 0.9 (1 − p),
  // 0.9 (0.6 p + 0.05 p r + 0.35 r²) = 0.35.
  const rate = report.opening.a[0];
  const onward = 0.9 * (1 - rate);
  expect(0.9 * (0.6 * rate + 0.05 * rate * onward + 0.35 * onward ** 2)).toBeCloseTo(0.35, 7);
});

const SEATS = ["a", "b", "c"];

function randomBoard(seed, hasLoops) {
  const dice = new SeededDice(seed);
  const size = dice.between(3, 7);
  return Array.from({ length: size }, (_, node) => {
    const onward = Array.from({ length: size }, (_, other) => other).filter((other) => hasLoops || other > node);
    const target = () => (onward.length > 0 && dice.chance(0.6) ? dice.pick(onward) : dice.pick(SEATS));
    const action = () => {
      const chance = dice.between(1, 96) / 97;
      return dice.chance(0.3)
        ? [[1, target()]]
        : [
            [chance, target()],
            [1 - chance, target()],
          ];
    };
    return { seat: SEATS[node % 3], actions: Array.from({ length: dice.between(2, 3) }, action) };
  });
}

/** Solves a board as a chain, and gives each node's mix. Node 0 of the chain is the start. */
function solveBoard(board) {
  const actions = [[[1, ~0]], [[1, 1]], ...board.flatMap((node) => node.actions.map((edges) => edges.map(place)))];
  function place([chance, target]) {
    return [chance, typeof target === "string" ? ~(1 + SEATS.indexOf(target)) : target + 1];
  }
  const startsOf = (lists, first) =>
    [...lists.keys(), lists.length].map((end) => first + lists.slice(0, end).flat().length);
  const firstEdge = Int32Array.from(startsOf(actions, 0));
  const menuFor = ({ seat, actions }) => ({
    player: [...actions.keys()],
    rival: [],
    actions: actions.length,
    seat: 2 + SEATS.indexOf(seat),
  });
  const chain = {
    nodes: board.length + 1,
    actions: actions.length,
    edges: firstEdge.at(-1),
    menus: [...Array(2).fill({ player: [], rival: [], actions: 1 }), ...board.map(menuFor)],
    menuOf: Int32Array.from([0, ...board.map((_, node) => node + 2)]),
    firstAction: Int32Array.from([
      1,
      ...startsOf(
        board.map((node) => node.actions),
        2,
      ).slice(0, -1),
    ]),
    firstEdge,
    firstChance: firstEdge,
    targets: Int32Array.from(actions.flat(), ([, target]) => target),
    chances: Float64Array.from(actions.flat(), ([chance]) => chance),
    tallies: [],
    measures: [],
    outcomes: SEATS,
    endings: Int32Array.of(-1, 0, 1, 2),
  };
  const teams = SEATS.map((name, seat) => ({ seats: [2 + seat], goal: { maximize: name } }));
  const solved = solveChain(chain, { goal: teams[0].goal, teams, spareBytes: 1e8 });
  const shares = [
    ...solved.policy({ words: new Int32Array(2 * chain.nodes).map((_, at) => at), areOf: "fields" }).shares,
  ];
  return { ...solved.describe().figures, mixes: board.map((node) => shares.splice(0, node.actions.length)) };
}

/** Each seat's chance from node 0, by squaring the matrix of one step. */
function chancesUnder(board, mixes) {
  const places = [...board.keys(), ...SEATS];
  let matrix = places.map((from) => places.map((to) => Number(from === to && typeof from === "string")));
  board.forEach(({ actions }, node) => {
    for (const [action, edges] of actions.entries())
      for (const [chance, target] of edges) matrix[node][places.indexOf(target)] += mixes[node][action] * chance;
  });
  for (let times = 0; times < 16; times++)
    matrix = matrix.map((row) => places.map((_, to) => row.reduce((sum, one, via) => sum + one * matrix[via][to], 0)));
  return matrix[0].slice(board.length);
}

/** Tries every pure strategy of every seat. */
function bruteGain(board, mixes) {
  const chances = chancesUnder(board, mixes);
  const gains = SEATS.flatMap((seat, at) => {
    const pure = ({ actions }) => actions.map((_, taken) => actions.map((_, action) => Number(action === taken)));
    const ways = board.map((node, place) => (node.seat === seat ? pure(node) : [mixes[place]]));
    const profiles = ways.reduce((begun, own) => begun.flatMap((first) => own.map((mix) => [...first, mix])), [[]]);
    return profiles.map((profile) => chancesUnder(board, profile)[at] - chances[at]);
  });
  return Math.max(0, ...gains);
}

test.each([false, true])("the odds and the gain agree with brute force on random boards (loops: %s)", (hasLoops) => {
  for (let seed = 0; seed < 60; seed++) {
    const board = randomBoard(seed, hasLoops);
    const found = solveBoard(board);
    expectChances(found, chancesUnder(board, found.mixes), 9);
    expect(found.gain, `seed ${seed}`).toBeCloseTo(bruteGain(board, found.mixes), 9);
    expect(found.gain, `seed ${seed}`).toBeLessThan(1e-9);
    if (!hasLoops) expect(found.repliesCycle).toBeUndefined();
  }
});
