import { grouped } from "../base/error.js";
import { withRoom } from "../base/growth.js";
import { outOfReach } from "../base/out-of-reach.js";
import { type Chain, REMAINDER, START } from "../chain/chain.js";
import { Components } from "./components.js";
import type { Distribution } from "./figures.js";
import type { Flow, Stall } from "./flow.js";
import type { LoopSolver } from "./loop-solver.js";
import { MinHeap } from "./min-heap.js";

/** What an edge of a node adds to a running total. */
export type Amounts = (node: number, edge: number) => number;

const MOST_VALUES = 1_000_000;
/** The list stops where no more than this lies beyond either end. */
const TAIL = 1e-13;
/** A total with less chance is not followed. Where amounts have both signs, it could come back to a listed one. */
const FAINT = { oneWay: 1e-19, bothWays: 1e-25 };
/** Totals closer than this fraction of the smallest amount differ only by rounding, as 0.1 + 0.2 and 0.3 do. */
const GRAIN = 1e-6;
const WORK_PER_ARRIVAL = 12;
const WORK_PER_LEVEL = 500;

/**
 * The distribution of `steps` or a tally. Chance is followed one total at a time: as far as it can go while nothing
 * is added, loops included, and then on to other totals. A fight in `runningOn` has no last total, and is left out.
 */
export function totalsOf(
  flow: Flow,
  amounts: Amounts,
  runningOn: Stall[],
  loops: LoopSolver,
  deviation = 0,
): Distribution {
  const quiet = new QuietFlow(flow, amounts, runningOn, loops);
  const { smallest, largest, rises, falls } = quiet;
  if (deviation > MOST_VALUES * largest || flow.stuck > 0) throw tooManyValues();
  const levels = new Levels(GRAIN * Math.min(smallest, largest || 1), rises);
  const faint = rises && falls ? FAINT.bothWays : FAINT.oneWay;
  const ended = new Map<number, [value: number, chance: number]>();
  levels.at(0).add(START, 1);
  for (let level = levels.take(); level !== undefined; level = levels.take()) {
    if (level.chance < faint) continue;
    const chance = quiet.follow(level, levels);
    if (chance > 0) ended.set(level.key, [tidy(level), chance + (ended.get(level.key)?.[1] ?? 0)]);
    if (ended.size + levels.size > 2 * MOST_VALUES) throw tooManyValues();
    loops.effort.spend(WORK_PER_LEVEL);
    if (loops.effort.spent > 1 || levels.bytes > loops.effort.allowance.spareBytes) {
      throw outOfReach("The fight has too many positions, with too many totals at each.");
    }
  }
  const distribution = [...ended.values()].sort(([a], [b]) => a - b);
  if (rises) dropTail(distribution);
  if (falls) dropTail(distribution.reverse()).reverse();
  if (distribution.length > MOST_VALUES) throw tooManyValues();
  return distribution;
}

function tooManyValues(): Error {
  return outOfReach(`It has more than ${grouped(MOST_VALUES)} values.`);
}

function tidy({ key, total }: Level): number {
  return key === 0 ? 0 : Number.isInteger(total) ? total : Number(total.toPrecision(11));
}

function dropTail(distribution: Distribution): Distribution {
  for (let tail = 0; distribution.length > 1; distribution.pop()) {
    tail += distribution[distribution.length - 1][1];
    if (tail > TAIL) break;
  }
  return distribution;
}

/** The chance that has come to one total, and the nodes at which it waits. */
class Level {
  chance = 0;
  length = 0;
  /** A node and then a chance, for each arrival. */
  arrivals = new Float64Array(8);

  constructor(
    readonly key: number,
    readonly total: number,
  ) {}

  add(node: number, chance: number): void {
    if (this.length === this.arrivals.length) this.arrivals = withRoom(this.arrivals, this.length + 2);
    this.arrivals[this.length++] = node;
    this.arrivals[this.length++] = chance;
    this.chance += chance;
  }
}

/** Hands out the waiting totals in order: upward, then downward for those that fell behind, and so on. */
class Levels {
  /** About what the waiting arrivals take. */
  bytes = 0;
  private readonly waiting = new Map<number, Level>();
  private ahead = new MinHeap();
  private behind = new MinHeap();
  private direction: number;
  private reached = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly grain: number,
    startsUpward: boolean,
  ) {
    this.direction = startsUpward ? 1 : -1;
  }

  get size(): number {
    return this.waiting.size;
  }

  at(total: number): Level {
    const key = Math.round(total / this.grain) + 0;
    let level = this.waiting.get(key);
    if (level !== undefined) return level;
    level = new Level(key, total);
    this.waiting.set(key, level);
    if (this.direction * key > this.reached) this.ahead.push(this.direction * key);
    else this.behind.push(-this.direction * key);
    return level;
  }

  take(): Level | undefined {
    if (this.ahead.size === 0) [this.ahead, this.behind, this.direction] = [this.behind, this.ahead, -this.direction];
    if (this.ahead.size === 0) return undefined;
    this.reached = this.ahead.pop();
    const level = this.waiting.get(this.direction * this.reached) as Level;
    this.waiting.delete(level.key);
    this.bytes -= 16 * level.length;
    return level;
  }
}

// What is special about a node, if anything.
/** An edge that adds nothing leads to it, so it must wait its turn. */
const FED = 1;
/** It is in a loop of such edges. */
const LOOPS = 2;
const SETTLES = 4;
const RUNS_ON = 8;

/** Follows chance along the edges that add nothing. */
class QuietFlow {
  /** The sizes of the amounts that are not 0, and their signs. */
  smallest = Number.POSITIVE_INFINITY;
  largest = 0;
  rises = false;
  falls = false;
  private readonly chain: Chain;
  /** The chain in which every other edge leads out. */
  private readonly quiet: Chain;
  private readonly components: Components;
  /** By node: its place in the components' order. */
  private readonly places: Int32Array;
  private readonly kinds: Uint8Array;
  /** By node: the chance that waits there, at the total in hand. */
  private readonly waiting: Float64Array;
  private readonly unfed: number[] = [];
  private readonly fed = new MinHeap();
  private loadedLoop = -1;
  private ended = 0;

  constructor(
    { chain, visits, stalls }: Flow,
    private readonly amounts: Amounts,
    runningOn: Stall[],
    private readonly loops: LoopSolver,
  ) {
    const { nodes, firstAction } = chain;
    this.chain = chain;
    this.quiet = { ...chain, targets: new Int32Array(chain.edges).fill(~REMAINDER) };
    this.kinds = new Uint8Array(nodes);
    this.places = new Int32Array(nodes);
    this.waiting = new Float64Array(nodes);
    for (let node = 0; node < nodes; node++) if (visits[node] > 0) this.survey(node);
    this.components = new Components(this.quiet);
    for (let node = 0; node < nodes; node++) if (visits[node] > 0) this.components.search(node, firstAction);
    const { order, opens, length } = this.components;
    for (let place = 0; place < length; place++) {
      this.places[order[place]] = place;
      if (opens[place] === 0) for (const node of [order[place], order[place - 1]]) this.kinds[node] |= LOOPS;
    }
    for (const { members } of stalls) for (const node of members) this.kinds[node] = SETTLES;
    for (const { members } of runningOn) for (const node of members) this.kinds[node] = RUNS_ON;
  }

  /** Sends a level's chance on to other levels. Gives the part of it that ends at this total. */
  follow({ total, arrivals, length }: Level, levels: Levels): number {
    const { unfed, fed, waiting, kinds } = this;
    this.ended = 0;
    for (let at = 0; at < length; at += 2) this.arrive(arrivals[at] | 0, arrivals[at + 1]);
    let sent = 0;
    let edges = length / 2;
    let lastAmount = 0;
    let next = undefined as Level | undefined;
    const { firstAction, firstEdge, firstChance, targets, chances } = this.chain;
    const leave = (node: number, times: number, isLoop: boolean): void => {
      const action = firstAction[node];
      for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
        const amount = this.amounts(node, edge);
        edges++;
        if (amount === 0) {
          if (!isLoop || !this.loops.loop.contains(targets[edge])) this.arrive(targets[edge], times * chances[at]);
          continue;
        }
        if (amount !== lastAmount || next === undefined) next = levels.at(total + amount);
        lastAmount = amount;
        next.add(targets[edge], times * chances[at]);
        sent++;
      }
      waiting[node] = 0;
    };

    while (unfed.length + fed.size > 0) {
      const node = unfed.pop() ?? this.components.order[-fed.pop() | 0];
      if (waiting[node] === 0) continue;
      if ((kinds[node] & LOOPS) === 0) leave(node, waiting[node], false);
      else {
        const [members, visits] = this.solveLoopOf(node);
        for (let place = 0; place < members.length; place++) leave(members[place], visits[place], true);
      }
    }
    levels.bytes += 32 * sent;
    this.loops.effort.spend(WORK_PER_ARRIVAL * edges);
    return this.ended;
  }

  private survey(node: number): void {
    const { firstAction, firstEdge, targets } = this.chain;
    for (let edge = firstEdge[firstAction[node]]; edge < firstEdge[firstAction[node] + 1]; edge++) {
      const amount = this.amounts(node, edge);
      if (amount === 0) {
        this.quiet.targets[edge] = targets[edge];
        if (targets[edge] >= 0) this.kinds[targets[edge]] |= targets[edge] === node ? FED | LOOPS : FED;
        continue;
      }
      this.smallest = Math.min(this.smallest, Math.abs(amount));
      this.largest = Math.max(this.largest, Math.abs(amount));
      this[amount > 0 ? "rises" : "falls"] = true;
    }
  }

  private arrive(target: number, chance: number): void {
    const kind = target >= 0 ? this.kinds[target] : target === ~REMAINDER ? RUNS_ON : SETTLES;
    if (kind === SETTLES) this.ended += chance;
    if (kind >= SETTLES || chance === 0) return;
    if (this.waiting[target] === 0) {
      if (kind === 0) this.unfed.push(target);
      else this.fed.push(-this.places[target]);
    }
    this.waiting[target] += chance;
  }

  /** The members of a node's loop, and the visits to each of the chance that waits in it. */
  private solveLoopOf(node: number): [Int32Array, Float64Array] {
    const { components, loops } = this;
    let start = this.places[node];
    while (components.opens[start] === 0) start--;
    const members = components.order.subarray(start, components.endOf(start));
    // A loop that every total passes through is then eliminated only once.
    if (start !== this.loadedLoop) loops.load(this.quiet, members);
    this.loadedLoop = start;
    const visits = new Float64Array(members).map((member) => this.waiting[member]);
    loops.solveVisits(visits);
    return [members, visits];
  }
}
