// The best play in the forms in which people meet it.
import { actionCount, type Chain, type Fingerprints, isAtOnce, START } from "../../chain/chain.js";
import { makePolicy, type Policy } from "../../chain/policy.js";
import { SIDES } from "../../game/decision.js";
import type { Report } from "../../game/report.js";
import { adviseBy } from "../equilibrium/equilibrium.js";
import type { Solution } from "../solution.js";
import { type Mixes, shareOf } from "./induced-chain.js";
import { amountOf, blankWorth } from "./objective.js";

/** A mean counts as known where the chance of coming to the unexplored part is no more than this. */
const NEGLIGIBLE = 1e-9;

/** For live fights to look up. Each seat's worths are of its own goal. */
export function policyOf(chain: Chain, fingerprints: Fingerprints, solution: Solution): Policy {
  const { goal, play, equilibrium, flow, ownWorth = (_node, worth) => worth } = solution;
  if (equilibrium !== undefined) return makePolicy(chain, fingerprints, goal, flow.visits, adviseBy(equilibrium));
  // No decision has more than one option.
  if (play === undefined) return makePolicy(chain, fingerprints, goal, flow.visits, (_, { shares }) => shares.fill(1));
  const { mixes, pessimistic, optimistic, escapes } = play;
  const worth = blankWorth();
  return makePolicy(chain, fingerprints, goal, flow.visits, (node, { shares, worths, doubts }) => {
    const { player, rival, actions } = chain.menus[chain.menuOf[node]];
    const first = chain.firstAction[node];
    for (let action = first; action < first + actions; action++) {
      const least = amountOf(pessimistic.objective, pessimistic.backUp(node, action, worth));
      const most =
        optimistic === pessimistic ? least : amountOf(optimistic.objective, optimistic.backUp(node, action, worth));
      const mayEscape = escapes.some((values) => values.backUp(node, action, worth).good > NEGLIGIBLE);
      const credit = (option: number, ownShare: number, othersShare: number): void => {
        shares[option] = ownShare;
        if (othersShare === 0) return;
        worths[option] += othersShare * ownWorth(node, (least + most) / 2);
        doubts[option] += mayEscape ? Number.POSITIVE_INFINITY : (othersShare * Math.abs(most - least)) / 2 || 0;
      };
      const row = Math.floor((action - first) / (rival.length || 1));
      const column = (action - first) % (rival.length || 1);
      const rowShare = shareOf(mixes.player, first, player.length, row);
      const columnShare = shareOf(mixes.rival, first, rival.length, column);
      if (player.length > 0) credit(row, rowShare, columnShare);
      if (rival.length > 0) credit(player.length + column, columnShare, rowShare);
      if (isAtOnce(chain, node)) worths[player.length + rival.length + action - first] = (least + most) / 2;
    }
  });
}

/** The mixes at the first decision, if it is always the same one, and is mixed. */
export function openingOf(chain: Chain, mixes: Mixes, seatNames: readonly string[] = []): Report["opening"] {
  const node = onlyFirstDecision(chain);
  if (node === undefined) return undefined;
  const menu = chain.menus[chain.menuOf[node]];
  const sides = SIDES.filter((side) => menu[side].length > 0).map((side) => {
    const share = (option: number): number => shareOf(mixes[side], chain.firstAction[node], menu[side].length, option);
    return [
      seatNames[menu.seat ?? -1] ?? side,
      Object.fromEntries(menu[side].map((choice, option) => [choice, share(option)])),
    ] as const;
  });
  return sides.some(([, mix]) => !Object.values(mix).includes(1)) ? Object.fromEntries(sides) : undefined;
}

function onlyFirstDecision(chain: Chain): number | undefined {
  const { firstAction, firstEdge, targets } = chain;
  const isFound = new Uint8Array(chain.nodes);
  let decision: number | undefined;
  for (const found = [START]; found.length > 0; ) {
    const action = firstAction[found.pop() as number];
    for (let edge = firstEdge[action]; edge < firstEdge[action + 1]; edge++) {
      const target = targets[edge];
      if (target < 0 || isFound[target] === 1) continue;
      isFound[target] = 1;
      if (actionCount(chain, target) === 1) found.push(target);
      else if (decision === undefined) decision = target;
      else return undefined;
    }
  }
  return decision;
}
