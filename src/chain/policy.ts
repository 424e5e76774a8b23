import { PLAYER, RIVAL } from "../game/decision.js";
import type { Choice } from "../game/fight.js";
import type { Goal } from "../game/goal.js";
import { type Chain, type Fingerprints, isForBoth, type Menu } from "./chain.js";

/** The best play at every decision of a chain, as plain data that any thread can look live fights up in. */
export interface Policy extends Options {
  readonly goal: Goal;
  readonly areOf: Fingerprints["areOf"];
  readonly menus: readonly Menu[];
  /** Open addressing, `SLOT` words each: a fingerprint's two, the menu (0 in an empty slot), and the first option. */
  readonly slots: Int32Array;
  /** By seat. */
  readonly usage: readonly Usage[];
}

/** For each of a seat's choices, the mean number of times in a game that it is open, and that it is taken. */
export type Usage = Map<Choice, Use>;

export interface Use {
  offered: number;
  taken: number;
  /** The part of both in which nothing else was open. */
  forced: number;
}

/** Each list is by option: a decision's player's, then its rival's, and then, where both choose, each pair. */
export interface Options {
  /** The chance that it is taken. */
  readonly shares: Float64Array;
  /** What the goal is worth if it is taken and the best play follows. NaN: the fight might not end. */
  readonly worths: Float64Array;
  /** How far the true worth may lie to either side, where the solve was only bounded. Infinity: any distance. */
  readonly doubts: Float32Array;
}

/** Fills in one node's options, which start as zeros. */
export type Advise = (node: number, options: Options) => void;

/** What a policy holds for one decision. Its options are `shares` and `worths` from `first` on. */
export interface Entry {
  menu: Menu;
  first: number;
}

const SLOT = 4;
/** In place of a first option, where fights that look alike must be played differently. */
const AMBIGUOUS = -1;

/** `visits` are by node: how often the best play comes there. */
export function makePolicy(
  chain: Pick<Chain, "nodes" | "menus" | "menuOf">,
  { words, areOf }: Fingerprints,
  goal: Goal,
  visits: Float64Array,
  advise: Advise,
): Policy {
  const { menus, menuOf } = chain;
  const optionCount = (node: number): number => {
    const { player, rival, actions } = menus[menuOf[node]];
    return player.length + rival.length + (isForBoth(menus[menuOf[node]]) ? actions : 0);
  };
  const nodes: number[] = [];
  for (let node = 0; node < chain.nodes; node++) if (optionCount(node) > 0) nodes.push(node);
  const options = nodes.reduce((sum, node) => sum + optionCount(node), 0);
  const slots = new Int32Array(sharable(4 * SLOT * 2 ** Math.ceil(Math.log2(1.5 * nodes.length + 1))));
  const [shares, worths] = [new Float64Array(sharable(8 * options)), new Float64Array(sharable(8 * options))];
  const doubts = new Float32Array(sharable(4 * options));

  const usage = Array.from(
    { length: 1 + Math.max(RIVAL, ...new Set(menus.map(({ seat = 0 }) => seat))) },
    (): Usage => new Map(),
  );
  let first = 0;
  for (const node of nodes) {
    const end = first + optionCount(node);
    const own = shares.subarray(first, end);
    advise(node, { shares: own, worths: worths.subarray(first, end), doubts: doubts.subarray(first, end) });
    const { player, rival, seat = PLAYER } = menus[menuOf[node]];
    addUse(usage[seat], player, own, visits[node]);
    if (rival.length > 0) addUse(usage[RIVAL], rival, own.subarray(player.length), visits[node]);
    const slot = slotFor(slots, words[2 * node], words[2 * node + 1]);
    const twin = slots[slot + 3];
    if (slots[slot + 2] === 0) slots.set([words[2 * node], words[2 * node + 1], menuOf[node], first], slot);
    else if (own.some((share, option) => share !== shares[twin + option])) slots[slot + 3] = AMBIGUOUS;
    first = end;
  }
  return { goal, areOf, menus, slots, shares, worths, doubts, usage };
}

/** Counts a decision that comes up so many times in a game. */
export function addUse(usage: Usage, options: readonly Choice[], shares: ArrayLike<number>, times: number): void {
  options.forEach((choice, option) => {
    const use = usage.get(choice) ?? { offered: 0, taken: 0, forced: 0 };
    usage.set(choice, use);
    use.offered += times;
    use.taken += times * shares[option];
    if (options.length === 1) use.forced += times;
  });
}

/** Nothing, for a decision that the chain doesn't have. */
export function lookUp({ slots, menus }: Policy, fingerprint: Int32Array): Entry | undefined {
  const slot = slotFor(slots, fingerprint[0], fingerprint[1]);
  const first = slots[slot + 3];
  return slots[slot + 2] === 0 || first === AMBIGUOUS ? undefined : { menu: menus[slots[slot + 2]], first };
}

function slotFor(slots: Int32Array, high: number, low: number): number {
  let slot = (low * SLOT) & (slots.length - 1);
  while (slots[slot + 2] !== 0 && (slots[slot] !== high || slots[slot + 1] !== low)) {
    slot = (slot + SLOT) & (slots.length - 1);
  }
  return slot;
}

/** Memory that crosses to another thread without a copy, where the page or the program allows that. */
function sharable(bytes: number): ArrayBufferLike {
  return new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(bytes);
}
