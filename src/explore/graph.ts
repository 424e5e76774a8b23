import { withRoom } from "../base/growth.js";
import { type Menu, NOTHING_TO_DECIDE, REMAINDER } from "../chain/chain.js";

const RECENT_LISTS = 1024;

/** Builds the nodes, actions and edges of a `Chain`, which says what each field holds. */
export class Graph {
  states = 0;
  actions = 0;
  edges = 0;
  readonly menus: Menu[] = [NOTHING_TO_DECIDE, NOTHING_TO_DECIDE];
  firstAction = new Int32Array(64);
  menuOf = new Int32Array(64);
  /** By action. Its edges run up to the first of the next. */
  firstEdge = new Int32Array(64);
  /** By action: where the chances of its edges begin. Most actions have the same few lists, and share them. */
  firstChance = new Int32Array(64);
  /** By tally, then by action: the mean amount added. */
  readonly tallies: Float64Array[] = [];
  /** By edge. */
  targets = new Int32Array(256);
  chances = new Float64Array(256);

  private readonly menuNumbers = new Map<string, number>();
  private chancesKept = 0;
  private readonly recentLists = new Int32Array(RECENT_LISTS);
  /** The first edge of the action being built. */
  private opening = 0;
  /** Finds that action's edges by target, with open addressing. A slot that holds an earlier edge is empty. */
  private slots = new Int32Array(64).fill(-1);

  constructor() {
    this.addEdge(~REMAINDER, 1);
    this.closeAction(new Float64Array(0));
  }

  get bytes(): number {
    return 8 * this.states + (8 + 8 * this.tallies.length) * this.actions + 4 * this.edges + 8 * this.chancesKept;
  }

  actionCount(state: number): number {
    return this.menus[this.menuOf[state]].actions;
  }

  addState(): void {
    if (++this.states <= this.firstAction.length) return;
    this.firstAction = withRoom(this.firstAction, this.states);
    this.menuOf = withRoom(this.menuOf, this.states);
  }

  /** Adds to the action being built. Its chances wait at the end of `chances` until it is closed. */
  addEdge(target: number, chance: number): void {
    const slot = this.slotFor(target);
    const { opening, edges, chancesKept } = this;
    if (this.slots[slot] >= opening) {
      this.chances[chancesKept + this.slots[slot] - opening] += chance;
      return;
    }
    this.slots[slot] = edges;
    this.targets[edges] = target;
    this.chances[chancesKept + edges - opening] = chance;
    const count = ++this.edges - opening;
    if (
      this.edges === this.targets.length ||
      chancesKept + count >= this.chances.length ||
      4 * count > this.slots.length
    ) {
      this.makeRoomForEdge(count);
    }
  }

  closeAction(tallies: Float64Array): void {
    const action = this.actions++;
    const count = this.edges - this.opening;
    if (this.actions === this.firstEdge.length || tallies.length > this.tallies.length)
      this.makeRoomForAction(tallies.length);
    this.firstEdge[action + 1] = this.edges;
    this.firstChance[action] = this.keepChances(count);
    for (let tally = 0; tally < tallies.length; tally++) this.tallies[tally][action] = tallies[tally];
    this.opening = this.edges;
  }

  discardAction(): void {
    this.edges = this.opening;
    this.slots.fill(-1);
  }

  /** Gives the state the last actions closed, one for each way to choose from the menu. */
  assignActions(state: number, menu: Menu): void {
    this.firstAction[state] = this.actions - menu.actions;
    if (menu === NOTHING_TO_DECIDE) return;
    const text = JSON.stringify(menu);
    if (!this.menuNumbers.has(text)) this.menuNumbers.set(text, this.menus.push(menu) - 1);
    this.menuOf[state] = this.menuNumbers.get(text) as number;
  }

  private slotFor(target: number): number {
    const { slots, targets, opening } = this;
    let slot = (Math.imul(target, 0x9e3779b1) >>> 8) & (slots.length - 1);
    while (slots[slot] >= opening && targets[slots[slot]] !== target) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  private makeRoomForEdge(count: number): void {
    this.targets = withRoom(this.targets, this.edges + 1);
    this.chances = withRoom(this.chances, this.chancesKept + count + 1);
    if (4 * count <= this.slots.length) return;
    this.slots = new Int32Array(2 * this.slots.length).fill(-1);
    for (let edge = this.opening; edge < this.edges; edge++) this.slots[this.slotFor(this.targets[edge])] = edge;
  }

  private makeRoomForAction(tallyCount: number): void {
    this.firstEdge = withRoom(this.firstEdge, this.actions + 1);
    this.firstChance = withRoom(this.firstChance, this.firstEdge.length);
    for (let tally = 0; tally < tallyCount; tally++) {
      this.tallies[tally] = withRoom(this.tallies[tally] ?? new Float64Array(0), this.firstEdge.length);
    }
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
