import { type Chain, type Menu, MID_STEP, NOTHING_TO_DECIDE, REMAINDER, type Tally } from "../chain/chain.js";
import type { Tallies } from "./replay/tallies.js";
import { Room } from "./states/room.js";

/** The part of a chain that a graph builds. */
export type Links = Omit<Chain, "outcomes" | "endings" | "measures" | "fingerprints">;

const RECENT_LISTS = 1024;
/** In `show`, it stands for every tally, for as long as that is cheap. */
const ANY_TALLY = "*";
const MOST_CHEAP_AMOUNTS = 2 ** 22;
const NO_AMOUNTS = new Float64Array(0);

/**
 * Builds the nodes, actions and edges of a `Chain`, which says what each field holds. One action is open at a time:
 * add its edges, close it, and then assign the actions last closed to their node.
 */
export class Graph {
  nodes = 0;
  actions = 0;
  edges = 0;
  readonly menus: Menu[] = [NOTHING_TO_DECIDE, NOTHING_TO_DECIDE];
  menuOf = new Int32Array(64);
  firstAction = new Int32Array(64);
  firstEdge = new Int32Array(64);
  firstChance = new Int32Array(64);
  targets = new Int32Array(256);
  /** Those of the open action wait at the end, as it may turn out to share an earlier action's. */
  chances = new Float64Array(256);

  /** By tally, then by action. */
  private readonly means: Float64Array[] = [];
  private shown: { tally: number; byEdge: Float64Array }[] = [];
  private readonly menuNumbers = new Map<Menu, number>();
  private chancesKept = 0;
  private readonly recentLists = new Int32Array(RECENT_LISTS);
  /** The open action's first edge. */
  private opening = 0;
  /** Finds that action's edges, with open addressing. A slot that holds an earlier edge is empty. */
  private slots = new Int32Array(64).fill(-1);

  /** `show` names the tallies whose amounts are kept by edge. */
  constructor(
    private readonly tallies: Tallies,
    private show: readonly string[] = [],
    private readonly room = new Room(),
  ) {
    this.addEdge(~REMAINDER, 1);
    this.closeAction();
  }

  /** Whether paths that add different amounts to some tally may have to stay different edges. */
  get keepsAmounts(): boolean {
    return this.show.length > 0;
  }

  get bytes(): number {
    const { nodes, actions, edges, means, shown } = this;
    return 8 * nodes + (8 + 8 * means.length) * actions + (4 + 8 * shown.length) * edges + 8 * this.chancesKept;
  }

  /** From now on, keeps amounts only for the tallies that were asked for by name. Call it between actions. */
  economize(): void {
    if (!this.show.includes(ANY_TALLY)) return;
    this.show = this.show.filter((name) => name !== ANY_TALLY);
    this.shown = this.shown.filter(({ tally }) => this.show.includes(this.tallies.names[tally]));
  }

  addNode(): number {
    if (this.nodes === this.firstAction.length) {
      this.firstAction = this.room.grow(this.firstAction, this.nodes + 1);
      this.menuOf = this.room.grow(this.menuOf, this.nodes + 1);
    }
    return this.nodes++;
  }

  /** Adds a path to the open action. `amounts` is what it adds to each tally. */
  addEdge(target: number, chance: number, amounts: Float64Array = NO_AMOUNTS): void {
    const { means, actions, opening, edges } = this;
    if (amounts.length > means.length) this.addTallies(amounts.length);
    for (let tally = 0; tally < amounts.length; tally++) means[tally][actions] += amounts[tally] * chance;

    this.targets[edges] = target;
    if (this.shown.length > 0) for (const { tally, byEdge } of this.shown) byEdge[edges] = amounts[tally] ?? 0;
    const slot = this.slotFor(edges);
    const twin = this.slots[slot];
    if (twin >= opening) {
      this.chances[this.chancesKept + twin - opening] += chance;
      return;
    }
    this.slots[slot] = edges;
    const count = ++this.edges - opening;
    const end = this.chancesKept + count;
    this.chances[end - 1] = chance;
    if (this.edges === this.targets.length || end >= this.chances.length || 4 * count > this.slots.length) {
      this.makeRoomForEdge(count);
    }
  }

  closeAction(): void {
    const action = this.actions++;
    if (this.actions === this.firstEdge.length) this.makeRoomForAction();
    this.firstEdge[action + 1] = this.edges;
    this.firstChance[action] = this.keepChances(this.edges - this.opening);
    this.opening = this.edges;
    if (this.edges * this.shown.length > MOST_CHEAP_AMOUNTS) this.economize();
  }

  /** Forgets the open action, and the last `closed` before it. */
  discardAction(closed = 0): void {
    for (const means of this.means) means.fill(0, this.actions - closed, this.actions + 1);
    this.actions -= closed;
    this.opening = this.firstEdge[this.actions];
    const last = this.edges;
    this.edges = this.opening;
    for (const { byEdge } of this.shown) byEdge.fill(0, this.edges, last + 1);
    this.slots = new Int32Array(64).fill(-1);
  }

  /** Gives a position the actions last closed, one for each way to choose from the menu. */
  assignActions(node: number, menu: Menu): void {
    this.firstAction[node] = this.actions - menu.actions;
    if (menu === NOTHING_TO_DECIDE) return;
    const known = this.menuNumbers.get(menu);
    this.menuOf[node] = known ?? this.menus.push(menu) - 1;
    if (known === undefined) this.menuNumbers.set(menu, this.menuOf[node]);
  }

  /** Makes the node a point in mid-step, and gives it the action last closed. */
  assignMidStep(node: number): void {
    this.firstAction[node] = this.actions - 1;
    this.menuOf[node] = MID_STEP;
  }

  /** It shares this graph's arrays, so it holds until more is added. */
  links(): Links {
    const { nodes, actions, edges, menus, menuOf, firstAction, firstEdge, firstChance, targets, chances } = this;
    const { names, rises, falls } = this.tallies;
    this.addTallies(names.length);
    const tallies = names.map((name, tally): Tally => {
      const amounts = this.shown.find((column) => column.tally === tally)?.byEdge;
      return { name, means: this.means[tally], amounts, rises: rises[tally], falls: falls[tally] };
    });
    return { nodes, actions, edges, menus, menuOf, firstAction, firstEdge, firstChance, targets, chances, tallies };
  }

  /** The slot of the open action's edge that is just like this one, or else an empty slot. */
  private slotFor(edge: number): number {
    const { slots, targets, opening } = this;
    const target = targets[edge];
    const isShown = this.shown.length > 0;
    let slot =
      (Math.imul(isShown ? target + this.digestOfAmounts(edge) : target, 0x9e3779b1) >>> 8) & (slots.length - 1);
    for (; slots[slot] >= opening; slot = (slot + 1) & (slots.length - 1)) {
      if (targets[slots[slot]] === target && (!isShown || this.addAlike(edge, slots[slot]))) break;
    }
    return slot;
  }

  private digestOfAmounts(edge: number): number {
    return this.shown.reduce((digest, { tally, byEdge }) => digest + byEdge[edge] * (1021 + 64 * tally) ** 2, 0);
  }

  private addAlike(edge: number, other: number): boolean {
    return this.shown.every(({ byEdge }) => byEdge[edge] === byEdge[other]);
  }

  private addTallies(count: number): void {
    for (let tally = this.means.length; tally < count; tally++) {
      this.means.push(new Float64Array(this.firstEdge.length));
      if (!this.show.includes(this.tallies.names[tally]) && !this.show.includes(ANY_TALLY)) continue;
      this.shown.push({ tally, byEdge: new Float64Array(this.targets.length) });
    }
  }

  private makeRoomForEdge(count: number): void {
    const { room } = this;
    this.targets = room.grow(this.targets, this.edges + 1);
    for (const column of this.shown) column.byEdge = room.match(column.byEdge, this.targets);
    this.chances = room.grow(this.chances, this.chancesKept + count + 1);
    if (4 * count <= this.slots.length) return;
    this.slots = new Int32Array(2 * this.slots.length).fill(-1);
    for (let edge = this.opening; edge < this.edges; edge++) this.slots[this.slotFor(edge)] = edge;
  }

  private makeRoomForAction(): void {
    const { room, means } = this;
    this.firstEdge = room.grow(this.firstEdge, this.actions + 1, 8 + 8 * means.length);
    this.firstChance = room.match(this.firstChance, this.firstEdge);
    for (let tally = 0; tally < means.length; tally++) means[tally] = room.match(means[tally], this.firstEdge);
  }

  /** Finds the waiting chances among the recent lists, or else keeps them. Gives where they begin. */
  private keepChances(count: number): number {
    const { chances, chancesKept } = this;
    let digest = 0;
    for (let index = 0; index < count; index++) digest += chances[chancesKept + index] * (index + 1);
    const slot = ((digest * 1e7) | 0) & (RECENT_LISTS - 1);
    const recent = this.recentLists[slot];
    let same = 0;
    while (same < count && chances[recent + same] === chances[chancesKept + same]) same++;
    if (same === count && recent + count <= chancesKept) return recent;
    this.recentLists[slot] = chancesKept;
    this.chancesKept += count;
    return chancesKept;
  }
}
