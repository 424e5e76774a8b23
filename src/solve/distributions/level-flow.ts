import { beginsStep, type Chain, REMAINDER } from "../../chain/chain.js";
import type { Flow, Stall } from "../flow.js";
import { Components } from "../loops/components.js";
import type { LoopSolver } from "../loops/loop-solver.js";
import type { Level, Levels } from "./levels.js";

/** By edge, what it adds to a tally. Without them, the total counts steps. */
export type Amounts = Float64Array | undefined;

/** In a larger chain, most of the work would go on nodes with less chance than `FAINT` at a total. */
const MOST_NODES_IN_FULL = 100_000;
const FAINT = 1e-28;
const WORK_PER_EDGE = 4;
const WORK_PER_ARRIVAL = 10;

// What is special about a node, if anything: it is in a loop that adds nothing, or in a stall.
const PLAIN = 0;
const LOOPS = 1;
const SETTLES = 2;
const RUNS_ON = 3;

export function amountOn(chain: Chain, amounts: Amounts, node: number, edge: number): number {
  return amounts === undefined ? Number(beginsStep(chain, node)) : amounts[edge];
}

/** Follows the chance at one level of a running total, until it ends or goes to another. */
export class LevelFlow {
  /** The sizes of the amounts that are not 0, and their signs. */
  smallest = Number.POSITIVE_INFINITY;
  largest = 0;
  rises = false;
  falls = false;
  readonly dropsFaintNodes: boolean;
  private readonly chain: Chain;
  /** The chain in which every edge that adds something leads out. */
  private readonly quiet: Chain;
  private readonly components: Components;
  /** By node: its place in the components' order. */
  private readonly places: Int32Array;
  private readonly kinds: Uint8Array;
  private loadedLoop = -1;
  /** The amount that most edges add, if there is one, and its lead over the others. */
  private usual = 0;
  private votes = 0;
  private here: Frontier;
  /** What the usual amount takes to the level `aheadAt`. That is mostly the next, and then needs no list. */
  private ahead: Frontier;
  private aheadAt: Level | undefined = undefined;

  constructor(
    { chain, visits, stalls }: Flow,
    private readonly amounts: Amounts,
    runningOn: Stall[],
    private readonly loops: LoopSolver,
  ) {
    const { nodes } = chain;
    this.chain = chain;
    this.dropsFaintNodes = nodes > MOST_NODES_IN_FULL;
    this.quiet = { ...chain, targets: new Int32Array(chain.edges).fill(~REMAINDER) };
    this.kinds = new Uint8Array(nodes);
    for (let node = 0; node < nodes; node++) if (visits[node] > 0) this.survey(node);
    this.components = new Components(this.quiet);
    for (let node = 0; node < nodes; node++) this.components.search(node, chain.firstAction);
    const { order, opens } = this.components;
    this.places = new Int32Array(nodes);
    for (let place = 0; place < nodes; place++) {
      this.places[order[place]] = place;
      if (opens[place] === 0) this.kinds[order[place]] = this.kinds[order[place - 1]] = LOOPS;
    }
    for (const { members } of stalls) for (const node of members) this.kinds[node] = SETTLES;
    for (const { members } of runningOn) for (const node of members) this.kinds[node] = RUNS_ON;
    [this.here, this.ahead] = [new Frontier(order, this.places), new Frontier(order, this.places)];
  }

  follow(level: Level, levels: Levels): void {
    this.gather(level, levels);
    const { chain, amounts, usual, here, ahead, kinds, places } = this;
    const { firstAction, firstEdge, firstChance, targets, chances } = chain;
    const { loop, effort } = this.loops;
    const faint = this.dropsFaintNodes ? FAINT : Number.MIN_VALUE;
    let solvedDownTo = chain.nodes;
    let edges = 0;
    let sentAhead = 0;
    let endedAhead = 0;
    for (let node = here.next(); node >= 0; node = here.next()) {
      const kind = kinds[node];
      if (kind === LOOPS && places[node] < solvedDownTo) {
        solvedDownTo = this.solveLoopOf(node);
        continue;
      }
      const times = here.chances[node];
      here.chances[node] = 0;
      if (kind === SETTLES) level.ended += times;
      if (kind >= SETTLES || times < faint) continue;

      const action = firstAction[node];
      const end = firstEdge[action + 1];
      const perStep = beginsStep(chain, node) ? 1 : 0;
      edges += end - firstEdge[action];
      for (let edge = firstEdge[action], at = firstChance[action]; edge < end; edge++, at++) {
        const amount = amounts === undefined ? perStep : amounts[edge];
        const target = targets[edge];
        const chance = times * chances[at];
        if (target >= 0) {
          if (amount === 0) {
            if (kind === PLAIN || !loop.contains(target)) here.add(target, chance);
          } else if (amount === usual) {
            ahead.add(target, chance);
            sentAhead += chance;
          } else levels.send(levels.at(level.total + amount), target, chance);
        } else if (target !== ~REMAINDER) {
          if (amount === 0) level.ended += chance;
          else if (amount === usual) endedAhead += chance;
          else levels.at(level.total + amount).ended += chance;
        }
      }
    }
    if (sentAhead + endedAhead > 0) {
      this.aheadAt = levels.at(level.total + usual);
      this.aheadAt.chance += sentAhead;
      this.aheadAt.ended += endedAhead;
    }
    effort.spend(WORK_PER_EDGE * edges + WORK_PER_ARRIVAL * level.length + here.takeWork());
  }

  private survey(node: number): void {
    const { firstAction, firstEdge, targets } = this.chain;
    for (let edge = firstEdge[firstAction[node]]; edge < firstEdge[firstAction[node] + 1]; edge++) {
      const amount = amountOn(this.chain, this.amounts, node, edge);
      if (amount === 0) {
        this.quiet.targets[edge] = targets[edge];
        if (targets[edge] === node) this.kinds[node] = LOOPS;
        continue;
      }
      this.smallest = Math.min(this.smallest, Math.abs(amount));
      this.largest = Math.max(this.largest, Math.abs(amount));
      this.rises ||= amount > 0;
      this.falls ||= amount < 0;
      // Boyer and Moore's majority vote.
      if (this.votes === 0) this.usual = amount;
      this.votes += amount === this.usual ? 1 : -1;
    }
  }

  /** Puts the level's chance `here`, and leaves `ahead` empty. */
  private gather(level: Level, levels: Levels): void {
    const { ahead, aheadAt } = this;
    if (aheadAt === level) [this.here, this.ahead] = [ahead, this.here];
    else if (aheadAt !== undefined) {
      const { chance } = aheadAt;
      for (let node = ahead.next(); node >= 0; node = ahead.next()) {
        levels.send(aheadAt, node, ahead.chances[node]);
        ahead.chances[node] = 0;
      }
      aheadAt.chance = chance;
    }
    this.aheadAt = undefined;
    for (let at = 0; at < level.length; at += 2) this.here.add(level.arrivals[at] | 0, level.arrivals[at + 1]);
  }

  /** Turns the chance that waits in a node's loop into visits, which wait in its place. Gives the loop's first place. */
  private solveLoopOf(node: number): number {
    const { components, loops, here } = this;
    let start = this.places[node];
    while (components.opens[start] === 0) start--;
    const members = components.order.subarray(start, components.endOf(start));
    // A loop that every total passes through is then eliminated only once.
    if (start !== this.loadedLoop) loops.load(this.quiet, members);
    this.loadedLoop = start;
    const visits = new Float64Array(members).map((member) => here.chances[member]);
    loops.solveVisits(visits);
    for (let place = 0; place < members.length; place++) {
      here.chances[members[place]] = 0;
      here.add(members[place], visits[place]);
    }
    return start;
  }
}

/** The chance that waits at each node. Nodes come out last place first, so each before all that it leads to. */
class Frontier {
  /** Whoever takes a node sets its chance back to 0. */
  readonly chances: Float64Array;
  /** A bit for each place that waits. All lie in the words from `lowest` to `highest`. */
  private readonly words: Int32Array;
  private lowest: number;
  private highest = -1;
  private scanned = 0;

  constructor(
    private readonly order: Int32Array,
    private readonly places: Int32Array,
  ) {
    this.chances = new Float64Array(order.length);
    this.words = new Int32Array((order.length >> 5) + 1);
    this.lowest = this.words.length;
  }

  add(node: number, chance: number): void {
    const before = this.chances[node];
    this.chances[node] = before + chance;
    if (before > 0) return;
    const place = this.places[node];
    const word = place >> 5;
    this.words[word] |= 1 << place;
    if (word > this.highest) this.highest = word;
    if (word < this.lowest) this.lowest = word;
  }

  /** -1 when there are no more. */
  next(): number {
    const { words } = this;
    for (; this.highest >= this.lowest; this.highest--, this.scanned++) {
      if (words[this.highest] === 0) continue;
      const bit = 31 - Math.clz32(words[this.highest]);
      words[this.highest] ^= 1 << bit;
      return this.order[32 * this.highest + bit];
    }
    [this.lowest, this.highest] = [words.length, -1];
    return -1;
  }

  /** The words scanned since the last call. */
  takeWork(): number {
    const { scanned } = this;
    this.scanned = 0;
    return scanned;
  }
}
