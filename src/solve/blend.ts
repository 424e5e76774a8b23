import { withRoom } from "../base/growth.js";
import { type Chain, type Menu, NO_DECISION } from "../chain/chain.js";
import type { Side } from "../game/decision.js";

/**
 * How often each side takes each of its options. Those of a node are listed from the number of its first action on,
 * so where the sides take turns, one array by action serves both. All zeros leave that side's decision there open.
 */
export type Mixes = Readonly<Record<Side, Float64Array>>;

/** The chain in which the mixed decisions are made by the dice. Its nodes and actions keep their numbers. */
export function blend(chain: Chain, mixes: Partial<Mixes>): Chain {
  const { nodes, menus } = chain;
  const [firstAction, menuOf] = [chain.firstAction.slice(0, nodes), chain.menuOf.slice(0, nodes)];
  const blends = new Blends(chain);
  for (let node = 0; node < nodes; node++) {
    const { player, rival, actions } = menus[menuOf[node]];
    if (actions === 1) continue;
    const first = firstAction[node];
    const rows = player.length || 1;
    const columns = rival.length || 1;
    const rowsAreOpen = isOpen(mixes.player, first, rows);
    const columnsAreOpen = isOpen(mixes.rival, first, columns);
    const open = (rowsAreOpen ? rows : 1) * (columnsAreOpen ? columns : 1);
    if (open === actions) continue;

    firstAction[node] = blends.actions;
    for (let option = 0; option < open; option++) {
      for (let row = 0; row < rows; row++) {
        const rowShare = rowsAreOpen ? Number(row === option) : shareOf(mixes.player, first, rows, row);
        for (let column = 0; rowShare > 0 && column < columns; column++) {
          const share = columnsAreOpen ? Number(column === option) : shareOf(mixes.rival, first, columns, column);
          if (share > 0) blends.add(first + row * columns + column, rowShare * share);
        }
      }
      if (open === 1) firstAction[node] = blends.closeOrReuse();
      else blends.close();
    }
    menuOf[node] = open === 1 ? NO_DECISION : menuOf[node] + (rowsAreOpen ? 1 : 2) * menus.length;
  }
  const halves = [...menus.map((menu) => half(menu, "player")), ...menus.map((menu) => half(menu, "rival"))];
  return { ...blends.added(), firstAction, menuOf, menus: [...menus, ...halves] };
}

/** How often a side takes one of its `count` options at the node whose first action is `first`. */
export function shareOf(mix: Float64Array | undefined, first: number, count: number, option: number): number {
  return count <= 1 ? 1 : (mix?.[first + option] ?? 0);
}

function isOpen(mix: Float64Array | undefined, first: number, count: number): boolean {
  for (let option = 0; option < count; option++) if (shareOf(mix, first, count, option) > 0) return false;
  return true;
}

function half(menu: Menu, side: Side): Menu {
  return { player: [], rival: [], [side]: menu[side], actions: menu[side].length || 1 };
}

/** New actions, each made of shares of a chain's own. */
class Blends {
  /** The number that the action being made will have. */
  actions: number;
  private length = 0;
  private parts = new Int32Array(16);
  private shares = new Float64Array(16);
  /** Where the parts of each new action begin, and last, those of the one being made. */
  private starts = new Int32Array(16);

  constructor(private readonly chain: Chain) {
    this.actions = chain.actions;
  }

  add(action: number, share: number): void {
    if (this.length === this.parts.length) {
      this.parts = withRoom(this.parts, this.length + 1);
      this.shares = withRoom(this.shares, this.length + 1);
    }
    this.parts[this.length] = action;
    this.shares[this.length++] = share;
  }

  close(): void {
    const made = ++this.actions - this.chain.actions;
    if (made === this.starts.length) this.starts = withRoom(this.starts, made + 1);
    this.starts[made] = this.length;
  }

  /** Gives the action's number. One that has a single part is that part. */
  closeOrReuse(): number {
    if (this.length - this.starts[this.actions - this.chain.actions] === 1) return this.parts[--this.length];
    this.close();
    return this.actions - 1;
  }

  /** A copy of the chain that has the new actions too. */
  added(): Chain {
    const { chain, parts, shares, starts, actions } = this;
    if (this.length === 0) return chain;
    const sizeOf = (action: number): number => chain.firstEdge[action + 1] - chain.firstEdge[action];
    let { edges } = chain;
    for (let part = 0; part < this.length; part++) edges += sizeOf(parts[part]);
    let kept = 0;
    for (let action = 0; action < chain.actions; action++) {
      kept = Math.max(kept, chain.firstChance[action] + sizeOf(action));
    }
    const firstEdge = extended(chain.firstEdge, chain.actions + 1, actions + 1);
    const firstChance = extended(chain.firstChance, chain.actions, actions);
    const targets = extended(chain.targets, chain.edges, edges);
    const chances = extended(chain.chances, kept, kept + edges - chain.edges);
    const tallies = chain.tallies.map((tally) => {
      const amounts = tally.amounts && extended(tally.amounts, chain.edges, edges);
      return { ...tally, means: extended(tally.means, chain.actions, actions), amounts };
    });

    for (let action = chain.actions, part = 0, edge = chain.edges; action < actions; action++) {
      firstChance[action] = kept;
      for (; part < starts[action - chain.actions + 1]; part++) {
        const old = parts[part];
        for (const { means, amounts } of tallies) {
          means[action] += shares[part] * means[old];
          amounts?.copyWithin(edge, firstEdge[old], firstEdge[old + 1]);
        }
        for (let at = 0; at < sizeOf(old); at++) {
          targets[edge++] = targets[firstEdge[old] + at];
          chances[kept++] = shares[part] * chances[firstChance[old] + at];
        }
      }
      firstEdge[action + 1] = edge;
    }
    return { ...chain, actions, edges, firstEdge, firstChance, targets, chances, tallies };
  }
}

function extended<Numbers extends Int32Array | Float64Array>(array: Numbers, used: number, length: number): Numbers {
  const longer = new (array.constructor as new (length: number) => Numbers)(length);
  longer.set(array.subarray(0, used));
  return longer;
}
