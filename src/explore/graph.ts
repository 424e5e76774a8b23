import { withRoom } from "../base/growth.js";
import {
  type Chain,
  EVERY_TALLY,
  type Menu,
  MID_STEP,
  NOTHING_TO_DECIDE,
  REMAINDER,
  type Tally,
} from "../chain/chain.js";
import { MOST_TALLIES, type Tallies } from "./replay/tallies.js";
import { Room } from "./states/room.js";

/** The part of a chain that a graph builds. */
export type Links = Omit<Chain, "outcomes" | "endings" | "measures" | "fingerprints">;

const FEW_PATHS = 8;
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
  chances = new Float64Array(256);
  /** Whether paths that add different amounts to some tally may have to stay different edges. */
  keepsAmounts: boolean;

  /** By tally, then by action. */
  private readonly means: Float64Array[] = [];
  private shown: { tally: number; byEdge: Float64Array }[] = [];
  private readonly menuNumbers = new Map<Menu, number>();
  private chancesKept = 0;
  private readonly recentLists = new Int32Array(RECENT_LISTS);
  /** The paths of the open action. */
  private paths = 0;
  private mostPaths = 0;
  private pathTargets = new Int32Array(0);
  private pathChances = new Float64Array(0);
  private readonly pathMeans = new Float64Array(MOST_TALLIES);
  private slots = new Int32Array(0);

  /** `show` names the tallies whose amounts are kept by edge. */
  constructor(
    private readonly tallies: Tallies,
    public show: readonly string[] = [],
    private readonly room = new Room(),
  ) {
    this.keepsAmounts = show.length > 0;
    this.addEdge(~REMAINDER, 1);
    this.closeAction();
  }

  get bytes(): number {
    const { nodes, actions, edges, means, shown } = this;
    return 8 * nodes + (8 + 8 * means.length) * actions + (4 + 8 * shown.length) * edges + 8 * this.chancesKept;
  }

  /** From now on, keeps amounts only for the tallies that were asked for by name. Call it between actions. */
  economize(): void {
    if (!this.show.includes(ANY_TALLY)) return;
    this.show = this.show.filter((name) => name !== ANY_TALLY);
    this.keepsAmounts = this.show.length > 0;
    this.shown = this.shown.filter(({ tally }) => this.isShown(tally));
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
    const path = this.paths++;
    if (path === this.mostPaths || amounts.length > this.means.length || this.keepsAmounts) this.prepare(path, amounts);
    this.pathTargets[path] = target;
    this.pathChances[path] = chance;
    for (let tally = 0; tally < amounts.length; tally++) this.pathMeans[tally] += amounts[tally] * chance;
  }

  closeAction(): void {
    const action = this.actions++;
    if (this.actions === this.firstEdge.length || this.edges + this.paths > this.targets.length)
      this.makeRoom(this.paths);
    const { means, pathMeans } = this;
    for (let tally = 0; tally < means.length; tally++) {
      means[tally][action] = pathMeans[tally];
      pathMeans[tally] = 0;
    }
    const count = this.paths <= FEW_PATHS && !this.keepsAmounts ? this.mergeFewPaths() : this.mergePaths();
    this.firstEdge[action + 1] = this.edges += count;
    this.firstChance[action] = this.keepChances(this.pathChances, count);
    this.paths = 0;
  }

  /** Forgets the open action, and the last `closed` before it. */
  discardAction(closed = 0): void {
    this.actions -= closed;
    this.edges = this.firstEdge[this.actions];
    this.paths = 0;
    this.pathMeans.fill(0);
  }

  /** Gives a position the actions last closed, one for each way to choose from the menu. */
  assignActions(node: number, menu: Menu): void {
    this.firstAction[node] = this.actions - menu.actions;
    if (menu === NOTHING_TO_DECIDE) return;
    const known = this.menuNumbers.get(menu);
    this.menuOf[node] = known ?? this.menus.push(menu) - 1;
    if (known === undefined) this.menuNumbers.set(menu, this.menuOf[node]);
  }

  /** Gives a position with nothing to decide its action, all at once: so many edges, and each tally's mean. */
  assignOnlyAction(node: number, count: number, targets: Int32Array, chances: Float64Array, means: Float64Array): void {
    const { edges } = this;
    const action = this.actions++;
    if (this.means.length < this.tallies.count) this.addTallies(this.tallies.count);
    if (this.actions === this.firstEdge.length || edges + count > this.targets.length) this.makeRoom(count);
    for (let tally = 0; tally < this.means.length; tally++) this.means[tally][action] = means[tally];
    for (let edge = 0; edge < count; edge++) this.targets[edges + edge] = targets[edge];
    this.firstEdge[action + 1] = this.edges = edges + count;
    this.firstChance[action] = this.keepChances(chances, count);
    this.firstAction[node] = action;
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

  private prepare(path: number, amounts: Float64Array): void {
    this.addTallies(amounts.length);
    this.pathTargets = withRoom(this.pathTargets, path + 1);
    this.pathChances = withRoom(this.pathChances, path + 1);
    this.mostPaths = this.pathTargets.length;
    for (const column of this.shown) {
      column.byEdge = this.room.grow(column.byEdge, this.edges + path + 1);
      column.byEdge[this.edges + path] = amounts[column.tally] ?? 0;
    }
  }

  private isShown(tally: number): boolean {
    return [this.tallies.names[tally], ANY_TALLY, EVERY_TALLY].some((name) => this.show.includes(name));
  }

  private addTallies(count: number): void {
    for (let tally = this.means.length; tally < count; tally++) {
      this.means.push(new Float64Array(this.firstEdge.length));
      if (!this.isShown(tally)) continue;
      this.shown.push({ tally, byEdge: new Float64Array(this.edges + this.paths) });
    }
  }

  /** Makes one edge of the paths that have one target, with its chance in place of theirs. Gives the edges' number. */
  private mergeFewPaths(): number {
    const { pathTargets, pathChances, paths, targets, edges } = this;
    let count = 0;
    for (let path = 0; path < paths; path++) {
      const target = pathTargets[path];
      let edge = 0;
      while (edge < count && pathTargets[edge] !== target) edge++;
      if (edge < count) pathChances[edge] += pathChances[path];
      else {
        targets[edges + count] = pathTargets[count] = target;
        pathChances[count++] = pathChances[path];
      }
    }
    return count;
  }

  /** The same by open addressing, for paths that also add the same to each tally shown. */
  private mergePaths(): number {
    const { pathTargets, pathChances, paths, targets, edges, shown } = this;
    const mask = (1 << (33 - Math.clz32(paths))) - 1;
    this.slots = withRoom(this.slots, mask + 1);
    const slots = this.slots.fill(-1, 0, mask + 1);
    const addAlike = (edge: number, path: number): boolean =>
      shown.every(({ byEdge }) => byEdge[edges + edge] === byEdge[edges + path]);
    let count = 0;
    for (let path = 0; path < paths; path++) {
      const target = pathTargets[path];
      let hash = target;
      for (let at = 0; at < shown.length; at++) hash = (1021 * (hash + 1021 * shown[at].byEdge[edges + path])) | 0;
      let slot = (Math.imul(hash, 0x9e3779b1) >>> 8) & mask;
      for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
        if (pathTargets[slots[slot]] === target && (shown.length === 0 || addAlike(slots[slot], path))) break;
      }
      if (slots[slot] >= 0) pathChances[slots[slot]] += pathChances[path];
      else {
        for (let at = 0; at < shown.length; at++) shown[at].byEdge[edges + count] = shown[at].byEdge[edges + path];
        slots[slot] = count;
        targets[edges + count] = pathTargets[count] = target;
        pathChances[count++] = pathChances[path];
      }
    }
    if ((edges + count) * shown.length > MOST_CHEAP_AMOUNTS) this.economize();
    return count;
  }

  private makeRoom(moreEdges: number): void {
    const { room, means } = this;
    this.targets = room.grow(this.targets, this.edges + moreEdges);
    this.firstEdge = room.grow(this.firstEdge, this.actions + 1, 8 + 8 * means.length);
    this.firstChance = room.match(this.firstChance, this.firstEdge);
    for (let tally = 0; tally < means.length; tally++) means[tally] = room.match(means[tally], this.firstEdge);
  }

  /** Finds the merged paths' chances among the recent lists, or else keeps them. Gives where they begin. */
  private keepChances(pathChances: Float64Array, count: number): number {
    const { chances, chancesKept } = this;
    let digest = 0;
    for (let index = 0; index < count; index++) digest += pathChances[index] * (index + 1);
    const slot = ((digest * 1e7) | 0) & (RECENT_LISTS - 1);
    const recent = this.recentLists[slot];
    if (recent + count <= chancesKept) {
      let same = 0;
      while (same < count && chances[recent + same] === pathChances[same]) same++;
      if (same === count) return recent;
    }
    this.chances = this.room.grow(chances, chancesKept + count);
    for (let index = 0; index < count; index++) this.chances[chancesKept + index] = pathChances[index];
    this.recentLists[slot] = chancesKept;
    this.chancesKept += count;
    return chancesKept;
  }
}
