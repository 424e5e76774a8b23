import { type Chain, type Menu, NO_DECISION } from "../../chain/chain.js";
import type { Side } from "../../game/decision.js";

/**
 * How often each side takes each of its options. Those of a node are listed from the number of its first action on,
 * so where the sides take turns, one array by action serves both. All zeros leave that side's decision there open.
 */
export type Mixes = Readonly<Record<Side, Float64Array>>;

/** The chain that the mixes induce: their decisions are made by the dice. Its nodes and actions keep their numbers. */
export function inducedChain(chain: Chain, mixes: Partial<Mixes>): Chain {
  const { nodes, menus } = chain;
  const halves = [...menus.map((menu) => half(menu, "player")), ...menus.map((menu) => half(menu, "rival"))];
  const [firstAction, menuOf] = [chain.firstAction.slice(0, nodes), chain.menuOf.slice(0, nodes)];
  const eachMixture: EachMixture = (visit) => {
    const mixture: Mixture = { length: 0, actions: [], shares: [] };
    for (let node = 0, made = chain.actions; node < nodes; node++) {
      const { player, rival, actions } = menus[chain.menuOf[node]];
      if (actions === 1) continue;
      const first = chain.firstAction[node];
      const rows = player.length || 1;
      const columns = rival.length || 1;
      const rowsAreOpen = isOpen(mixes.player, first, rows);
      const columnsAreOpen = isOpen(mixes.rival, first, columns);
      const open = (rowsAreOpen ? rows : 1) * (columnsAreOpen ? columns : 1);
      if (open === actions) continue;

      firstAction[node] = made;
      menuOf[node] = open === 1 ? NO_DECISION : chain.menuOf[node] + (rowsAreOpen ? 1 : 2) * menus.length;
      for (let option = 0; option < open; option++) {
        mixture.length = 0;
        for (let row = 0; row < rows; row++) {
          const rowShare = rowsAreOpen ? Number(row === option) : shareOf(mixes.player, first, rows, row);
          for (let column = 0; rowShare > 0 && column < columns; column++) {
            const share = columnsAreOpen ? Number(column === option) : shareOf(mixes.rival, first, columns, column);
            mixture.actions[mixture.length] = first + row * columns + column;
            if (share > 0) mixture.shares[mixture.length++] = rowShare * share;
          }
        }
        if (open === 1 && mixture.length === 1) firstAction[node] = mixture.actions[0];
        else visit(mixture, made++);
      }
    }
  };
  return { ...withMixtures(chain, eachMixture), firstAction, menuOf, menus: [...menus, ...halves] };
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

/** A new action, which is the first `length` of these old ones in these shares. */
interface Mixture {
  length: number;
  actions: number[];
  shares: number[];
}

/** Visits each with its number. They are gone through twice, to count and then to copy, and so need no room. */
type EachMixture = (visit: (mixture: Mixture, action: number) => void) => void;

/** A copy of the chain that has the new actions too. */
function withMixtures(chain: Chain, eachMixture: EachMixture): Chain {
  const sizeOf = (action: number): number => chain.firstEdge[action + 1] - chain.firstEdge[action];
  let { actions, edges } = chain;
  eachMixture((mixture) => {
    actions++;
    for (let part = 0; part < mixture.length; part++) edges += sizeOf(mixture.actions[part]);
  });
  if (actions === chain.actions) return chain;
  let kept = 0;
  for (let action = 0; action < chain.actions; action++)
    kept = Math.max(kept, chain.firstChance[action] + sizeOf(action));
  const firstEdge = extended(chain.firstEdge, chain.actions + 1, actions + 1);
  const firstChance = extended(chain.firstChance, chain.actions, actions);
  const targets = extended(chain.targets, chain.edges, edges);
  const chances = extended(chain.chances, kept, kept + edges - chain.edges);
  const tallies = chain.tallies.map((tally) => {
    const amounts = tally.amounts && extended(tally.amounts, chain.edges, edges);
    return { ...tally, means: extended(tally.means, chain.actions, actions), amounts };
  });

  eachMixture(({ length, actions: parts, shares }, action) => {
    let edge = firstEdge[action];
    firstChance[action] = kept;
    for (let part = 0; part < length; part++) {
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
  });
  return { ...chain, actions, edges, firstEdge, firstChance, targets, chances, tallies };
}

function extended<Numbers extends Int32Array | Float64Array>(array: Numbers, used: number, length: number): Numbers {
  const longer = new (array.constructor as new (length: number) => Numbers)(length);
  longer.set(array.subarray(0, used));
  return longer;
}
