// Unrolls a chain into a game tree with perfect recall. Pasts that lead to one position, and that no seat can tell
// apart, share a node. So do all pasts once nothing is left to decide, and only there may steps loop.
import { withRoom } from "../../base/growth.js";
import { outOfReach } from "../../base/out-of-reach.js";
import {
  actionCount,
  beginsStep,
  type Chain,
  type Menu,
  type Observations,
  optionsOf,
  START,
} from "../../chain/chain.js";
import { RowTable } from "../../explore/states/row-table.js";
import { PLAYER, RIVAL, type Seat } from "../../game/decision.js";
import { extendWords, wordsOf } from "../../state/data-words.js";
import type { Workspace } from "../decisions/workspace.js";

/** A node is a position of the chain and what each seat remembers there. It has all the edges of that position. */
export interface Tree {
  readonly chain: Chain;
  /** The seats that have options anywhere. "By seat" means in this order. */
  readonly seats: readonly InformationSets[];
  /** By position: a bit for each seat that has a decision there or later. */
  readonly ahead: Int32Array;
  /** By menu, and then by seat, where it has options. */
  readonly picks: readonly (readonly (Picks | undefined)[])[];
  readonly nodes: number;
  /** By node. Its origin is one of the nodes that lead to it. */
  readonly positions: Int32Array;
  readonly origins: Int32Array;
  readonly firstEdge: Int32Array;
  /** By edge: a node, or `~ending`. */
  readonly targets: Int32Array;
  /** By node, and then by seat: its last sequence before the node. */
  readonly before: Int32Array;
  /** The same: the sequence of its first option there, or 0 if it has none. */
  readonly offered: Int32Array;
}

/** By seat, and then by sequence: how often the seat takes that option, once it has come to the decision. */
export type Profile = readonly Float64Array[];

/**
 * One seat's decisions, as it can tell them apart. Each comes after those that lead to it. An option at one of them is
 * a _sequence_, as it implies all the seat's earlier choices. Sequence 0 is that of no choice yet.
 */
export class InformationSets {
  count = 0;
  /** By set: its options are the sequences from this one up to the first of the next. */
  first = Int32Array.of(1);
  /** By set: the sequence that leads to it, one of its nodes, and the two words of the seat's memory. */
  parents = new Int32Array(0);
  nodes = new Int32Array(0);
  words = new Int32Array(0);
  private readonly numbers = new RowTable();

  constructor(readonly seat: Seat) {}

  get sequences(): number {
    return this.first[this.count];
  }

  /** Gives the first sequence of the set with this memory. */
  add(memory: Int32Array, parent: number, node: number, options: number): number {
    const set = this.numbers.add(memory, 2);
    if (set === this.count) {
      this.count++;
      this.first = withRoom(this.first, set + 2);
      this.parents = withRoom(this.parents, set + 1);
      this.nodes = withRoom(this.nodes, set + 1);
      this.words = withRoom(this.words, 2 * set + 2);
      this.first[set + 1] = this.first[set] + options;
      this.parents[set] = parent;
      this.nodes[set] = node;
      this.words.set(memory, 2 * set);
    }
    return this.first[set];
  }
}

/** For each edge of the tree, with all that is made from it. */
const BYTES_PER_EDGE = 130;
/** In multiplications: some hundreds of rounds of regret minimization. */
const WORK_PER_EDGE = 1000;

/** Throws `outOfReach` if the tree has no end, or is too large. */
export function unroll(workspace: Workspace, observations: Observations): Tree {
  const { chain, effort } = workspace;
  const seats = decidingSeats(chain).map((seat) => new InformationSets(seat));
  const ahead = decisionsAhead(workspace, seats);
  const mostEdges = Math.min(effort.allowance.spareBytes / BYTES_PER_EDGE, effort.mostWork / WORK_PER_EDGE);
  const picks = chain.menus.map((menu) => seats.map(({ seat }) => picksIn(menu, seat)));
  const count = seats.length;
  /** A row is a position, and then two words for each seat's memory. */
  const width = 1 + 2 * count;
  const numbers = new RowTable();
  const [seen, chosen, next] = [0, 1, 2].map(() => new Int32Array(width));
  const [memory, sequences] = [new Int32Array(2), new Int32Array(count)];
  let [rows, origins, before, offered, firstEdge, targets] = [0, 1, 2, 3, 4, 5].map(() => new Int32Array(64));
  let [edges, edgesForeseen] = [0, 0];

  const nodeAt = (position: number, origin: number): number => {
    next[0] = position;
    for (let at = 1; at < width; at++) next[at] = ahead[position] === 0 ? 0 : chosen[at];
    const fresh = numbers.size;
    const node = numbers.add(next, width);
    if (node < fresh) return node;
    const first = chain.firstAction[position];
    edgesForeseen += chain.firstEdge[first + actionCount(chain, position)] - chain.firstEdge[first];
    if (edgesForeseen > mostEdges) throw outOfReach(TOO_MANY_PASTS);
    rows = withRoom(rows, (node + 1) * width);
    origins = withRoom(origins, node + 1);
    origins[node] = origin;
    before = withRoom(before, (node + 1) * count);
    for (let at = 0; at < width; at++) rows[node * width + at] = next[at];
    for (let place = 0; place < count; place++) before[node * count + place] = sequences[place];
    return node;
  };

  nodeAt(START, START);
  for (let node = 0; node < numbers.size; node++) {
    for (let at = 0; at < width; at++) seen[at] = rows[node * width + at];
    const position = seen[0];
    const menu = chain.menus[chain.menuOf[position]];
    const picksHere = picks[chain.menuOf[position]];
    offered = withRoom(offered, (node + 1) * count);
    for (let place = 0; place < count && beginsStep(chain, position); place++) {
      // What a seat sees after its last decision is of no use to it.
      if ((ahead[position] & (1 << place)) === 0) continue;
      const { seat } = seats[place];
      extendWords(seen, 1 + 2 * place, observations[seat], 2 * position);
      if (picksHere[place] === undefined) continue;
      memory[0] = seen[1 + 2 * place];
      memory[1] = seen[2 + 2 * place];
      const parent = before[node * count + place];
      offered[node * count + place] = seats[place].add(memory, parent, node, optionsOf(menu, seat).length);
    }

    const firstAction = chain.firstAction[position];
    targets = withRoom(targets, edgesForeseen);
    for (let action = 0; action < menu.actions; action++) {
      for (let at = 1; at < width; at++) chosen[at] = seen[at];
      for (let place = 0; place < count; place++) {
        const pick = picksHere[place];
        sequences[place] = pick ? offered[node * count + place] + pick.options[action] : before[node * count + place];
        if (pick) extendWords(chosen, 1 + 2 * place, pick.words, 2 * action);
      }
      for (let edge = chain.firstEdge[firstAction + action]; edge < chain.firstEdge[firstAction + action + 1]; edge++) {
        const target = chain.targets[edge];
        targets[edges++] = target < 0 ? target : nodeAt(target, node);
      }
    }
    firstEdge = withRoom(firstEdge, node + 2);
    firstEdge[node + 1] = edges;
  }
  const positions = Int32Array.from({ length: numbers.size }, (_, node) => rows[node * width]);
  return { chain, seats, ahead, picks, nodes: numbers.size, positions, origins, firstEdge, targets, before, offered };
}

export function decidingSeats({ menus }: Chain): Seat[] {
  const seats = menus.flatMap((menu) =>
    [menu.seat ?? PLAYER, RIVAL].filter((seat) => optionsOf(menu, seat).length > 0),
  );
  return [...new Set(seats)].sort((a, b) => a - b);
}

/** One seat's part in each of a menu's actions. */
export interface Picks {
  /** By action: which of its options it takes, and the two words of that choice. */
  options: number[];
  words: Int32Array;
}

function picksIn(menu: Menu, seat: Seat): Picks | undefined {
  const choices = optionsOf(menu, seat);
  if (choices.length === 0) return undefined;
  const columns = menu.rival.length || 1;
  const optionIn = (action: number): number => (seat === RIVAL ? action % columns : Math.floor(action / columns));
  const options = Array.from({ length: menu.actions }, (_, action) => optionIn(action));
  return { options, words: new Int32Array(options.flatMap((option) => [...wordsOf(choices[option])])) };
}

const TOO_MANY_PASTS =
  "The seats can remember too many different pasts to solve the game with its views.\n" +
  "Fewer cards, bids or rounds would help, and so would a view that leaves out what can't matter.";

const ENDLESS_PASTS =
  "The game can come back to a position with decisions still to make. A seat remembers all that it has seen, so its pasts have no end, and can't be solved.\n" +
  "A limit on the rounds would end them.";

function decisionsAhead(workspace: Workspace, seats: readonly InformationSets[]): Int32Array {
  const { chain } = workspace;
  const { menuOf, firstAction, firstEdge, targets } = chain;
  const deciders = chain.menus.map((menu) =>
    seats.reduce((bits, { seat }, place) => (optionsOf(menu, seat).length > 0 ? bits | (1 << place) : bits), 0),
  );
  const ahead = new Int32Array(chain.nodes);
  const settle = (members: ArrayLike<number> & Iterable<number>): void => {
    let bits = 0;
    let repeatsStep = false;
    for (const position of members) {
      bits |= deciders[menuOf[position]];
      const end = firstEdge[firstAction[position] + chain.menus[menuOf[position]].actions];
      for (let edge = firstEdge[firstAction[position]]; edge < end; edge++) {
        if (targets[edge] >= 0) bits |= ahead[targets[edge]];
        repeatsStep ||= (members.length > 1 || targets[edge] === position) && beginsStep(chain, position);
      }
    }
    if (repeatsStep && bits !== 0) throw outOfReach(ENDLESS_PASTS);
    for (const position of members) ahead[position] = bits;
  };
  workspace.workBack((position) => settle([position]), settle);
  return ahead;
}
