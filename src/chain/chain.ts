import { PLAYER, RIVAL, type Seat } from "../game/decision.js";
import type { Choice } from "../game/fight.js";

/**
 * Everywhere that a fight can go, as plain data. A node is a position between two steps, or a point in mid-step where
 * paths of the dice meet. It has one action for each way that `best` can decide there, or else just one. An action
 * has one edge for each place that the dice can take it. An edge's target is a node, or `~ending`.
 */
export interface Chain {
  readonly nodes: number;
  readonly actions: number;
  readonly edges: number;
  readonly menus: readonly Menu[];
  /** By node: an index into `menus`. */
  readonly menuOf: Int32Array;
  /** By node. Action 0 leads to the remainder, and is the action of every node that was not explored. */
  readonly firstAction: Int32Array;
  /** By action. Its edges run up to the first of the next. */
  readonly firstEdge: Int32Array;
  /** By action: where the chances of its edges begin. Most actions have the same few lists, and share them. */
  readonly firstChance: Int32Array;
  /** By edge. */
  readonly targets: Int32Array;
  readonly chances: Float64Array;
  readonly tallies: readonly Tally[];
  readonly outcomes: readonly string[];
  /** By ending: an index into `outcomes`, or -1 for the remainder. */
  readonly endings: Int32Array;
  readonly measures: readonly FinalMeasure[];
  /** Only if a policy is wanted: two words a node, by which a live fight at a decision is recognized. */
  readonly fingerprints?: Fingerprints;
  /** Only where `best` plays a game with a `view`. */
  readonly observations?: Observations;
}

/** By seat, for those that `best` plays: two words a position, which stand for all that the seat sees there. */
export type Observations = readonly Int32Array[];

/**
 * What `best` can choose at a node, for each side that it plays there, sorted by name. The node's actions go through
 * the player's options, and for each of those through the rival's.
 */
export interface Menu {
  readonly player: readonly Choice[];
  readonly rival: readonly Choice[];
  readonly actions: number;
  /** Where a seat of `toMove()` decides. Its options are the `player`'s. */
  readonly seat?: Seat;
}

/** Among the names of the tallies whose `amounts` are wanted, it stands for all of them, whatever that costs. */
export const EVERY_TALLY = "**";

export interface Tally {
  readonly name: string;
  /** By action: the mean amount added. */
  readonly means: Float64Array;
  /** By edge, only where its distribution is wanted. Paths that add different amounts are then different edges. */
  readonly amounts?: Float64Array;
  /** Whether any step has added to it, and whether any has taken from it. */
  readonly rises: boolean;
  readonly falls: boolean;
}

/** One of a fight's `measures()`. */
export interface FinalMeasure {
  readonly name: string;
  /** By ending; NaN where it isn't reported. */
  readonly values: Float64Array;
  /** The game gives it as a boolean. */
  readonly isChance: boolean;
  /** If the game gives it as a text: the values are indexes into these. */
  readonly texts?: readonly string[];
}

export interface Fingerprints {
  readonly words: Int32Array;
  /** Each fight's fields, its `key()`, or what the seat that decides remembers. */
  readonly areOf: "fields" | "keys" | "memories";
}

/** The node before `start` has run. Its one action, which is no step, leads to the fights that `start` can make. */
export const START = 0;

/** The ending that stands for all that was left unexplored. */
export const REMAINDER = 0;

/** The first menus of every chain: that of a position with nothing for `best` to decide, and that of mid-step. */
export const NO_DECISION = 0;
export const MID_STEP = 1;

export const NOTHING_TO_DECIDE: Menu = { player: [], rival: [], actions: 1 };

export function optionsOf({ player, rival, seat: mover = PLAYER }: Menu, seat: Seat): readonly Choice[] {
  return seat === RIVAL ? rival : seat === mover ? player : [];
}

export function actionCount({ menus, menuOf }: Chain, node: number): number {
  return menus[menuOf[node]].actions;
}

export function actionsOf(chain: Chain, node: number): number[] {
  const actions: number[] = [];
  for (let option = 0; option < actionCount(chain, node); option++) actions.push(chain.firstAction[node] + option);
  return actions;
}

/** Whether leaving the node counts as a step. Leaving a point in mid-step only finishes one. */
export function beginsStep({ menuOf }: Chain, node: number): boolean {
  return node !== START && menuOf[node] !== MID_STEP;
}

export function isRivals({ menus, menuOf }: Chain, node: number): boolean {
  return menus[menuOf[node]].rival.length > 1;
}

/** Whether both sides have a choice to make there, each in secret. */
export function isAtOnce({ menus, menuOf }: Chain, node: number): boolean {
  return isForBoth(menus[menuOf[node]]);
}

export function hasMovesAtOnce({ menus }: Chain): boolean {
  return menus.some(isForBoth);
}

export function hasDecisions({ menus }: Chain): boolean {
  return menus.some(({ actions }) => actions > 1);
}

/** The seats of `toMove()` that have more than one option somewhere. */
export function namedDeciders({ menus }: Chain): Seat[] {
  return [...new Set(menus.flatMap(({ seat, actions }) => (actions > 1 ? (seat ?? []) : [])))].sort((a, b) => a - b);
}

/** Whether any action at all leads to something unexplored. */
export function hasRemainder({ nodes, edges, firstAction, firstEdge, targets }: Chain): boolean {
  return firstAction.subarray(0, nodes).includes(0) || targets.subarray(firstEdge[1], edges).includes(~REMAINDER);
}

export function isForBoth({ player, rival }: Menu): boolean {
  return player.length > 1 && rival.length > 1;
}
