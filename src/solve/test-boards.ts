// What the solver's tests share: small chains written by hand, and a plain way to solve them that the solver doesn't use.
import { type Chain, type Menu, MID_STEP, NOTHING_TO_DECIDE } from "../chain/chain.js";
import { lookUp, type Options } from "../chain/policy.js";
import type { Goal } from "../game/goal.js";
import { type SolvedChain, solveChain } from "./solve-chain.js";

export const [WIN, LOSE, DRAW, UNEXPLORED] = [-1, -2, -3, -4];

/** The fight starts at place 0. */
export type Board = Square[];

export interface Square {
  moves: Move[];
  rival?: boolean;
  /** The rival chooses at the same time, among this many. The moves are then a table, row by row. */
  columns?: number;
  isMidStep?: boolean;
}

export interface Move {
  /** Places or endings, all equally likely. */
  targets: number[];
  /** What the way to each target adds to the tally `gold`. */
  gold?: number[];
}

export function solveBoard(board: Board, goal: Goal = { maximize: "win" }, show: string[] = []): SolvedChain {
  return solveChain(chainOf(board), { goal, show, spareBytes: 1e9 });
}

/** What the best play says of each place's options, the player's and then the rival's. */
export function adviceOn(board: Board, solved: SolvedChain, part: keyof Options): number[][] {
  const words = Int32Array.from({ length: 2 * board.length + 2 }, (_, at) => at >> 1);
  const policy = solved.policy({ words, areOf: "fields" });
  return board.map((_, place) => {
    const entry = lookUp(policy, Int32Array.of(place + 1, place + 1));
    if (entry === undefined) return [1];
    return [...policy[part].subarray(entry.first, entry.first + entry.menu.player.length + entry.menu.rival.length)];
  });
}

/** The chance of each ending from place 0, by `~ending`, if each place's moves are taken with these chances. */
export function endingChances(board: Board, shares: number[][]): number[] {
  const size = board.length + 4;
  const zeros = (): number[] => new Array(size).fill(0);
  let moves = Array.from({ length: size }, (_, from) => {
    const row = zeros();
    if (from >= board.length) row[from] = 1;
    for (const [move, { targets }] of (board[from]?.moves ?? []).entries()) {
      for (const to of targets) row[to < 0 ? board.length + ~to : to] += shares[from][move] / targets.length;
    }
    return row;
  });
  // Squaring the table of moves 70 times plays 2^70 steps.
  for (let squarings = 0; squarings < 70; squarings++) {
    moves = moves.map((row) => {
      const next = zeros();
      for (let via = 0; via < size; via++) for (let to = 0; to < size; to++) next[to] += row[via] * moves[via][to];
      const total = next.reduce((a, b) => a + b);
      return next.map((chance) => chance / total);
    });
  }
  return moves[0].slice(board.length);
}

/** Every way to take one move at each place where `decides`, and the given shares elsewhere. */
export function everyChoice(shares: number[][], decides: (place: number) => boolean): number[][][] {
  return shares.reduce<number[][][]>(
    (sofar, own, place) => {
      const ways = decides(place) ? own.map((_, taken) => own.map((_, move) => Number(move === taken))) : [own];
      return sofar.flatMap((earlier) => ways.map((way) => [...earlier, way]));
    },
    [[]],
  );
}

function chainOf(board: Board): Chain {
  const moves: Move[] = [{ targets: [UNEXPLORED] }, { targets: [0] }, ...board.flatMap((square) => square.moves)];
  const startsOf = (sizes: number[], from: number): Int32Array => {
    const starts = Int32Array.of(from, ...sizes);
    for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
    return starts;
  };
  const firstEdge = startsOf(
    moves.map(({ targets }) => targets.length),
    0,
  );
  const targets = moves.flatMap((move) =>
    move.targets.map((to) => (to === UNEXPLORED ? ~0 : to < 0 ? to - 1 : to + 1)),
  );
  const amounts = moves.flatMap(({ targets, gold }) => gold ?? targets.map(() => 0));
  const means = moves.map(({ gold = [0] }) => gold.reduce((a, b) => a + b) / gold.length);
  const signs = { rises: amounts.some((amount) => amount > 0), falls: amounts.some((amount) => amount < 0) };
  return {
    nodes: board.length + 1,
    actions: moves.length,
    edges: targets.length,
    menus: [NOTHING_TO_DECIDE, NOTHING_TO_DECIDE, ...board.map(menuAt)],
    menuOf: Int32Array.of(0, ...board.map(({ isMidStep }, place) => (isMidStep ? MID_STEP : place + 2))),
    firstAction: startsOf([1, ...board.map((square) => square.moves.length)], 1),
    firstEdge,
    firstChance: firstEdge,
    targets: Int32Array.from(targets),
    chances: Float64Array.from(moves.flatMap(({ targets }) => targets.map(() => 1 / targets.length))),
    tallies: [{ name: "gold", means: Float64Array.from(means), amounts: Float64Array.from(amounts), ...signs }],
    outcomes: ["win", "lose", "draw"],
    endings: Int32Array.of(-1, 0, 1, 2),
    measures: [{ name: "prize", values: Float64Array.of(Number.NaN, 5, -2, 1), isChance: false }],
  };
}

function menuAt({ moves, rival, columns }: Square): Menu {
  const options = (count: number): number[] => [...new Array(count).keys()];
  const actions = moves.length;
  if (actions === 1) return NOTHING_TO_DECIDE;
  if (columns !== undefined) return { player: options(actions / columns), rival: options(columns), actions };
  return { player: rival ? [] : options(actions), rival: rival ? options(actions) : [], actions };
}
