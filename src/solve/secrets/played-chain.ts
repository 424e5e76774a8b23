import { type Chain, MID_STEP, NO_DECISION, REMAINDER } from "../../chain/chain.js";

import type { Profile, Tree } from "./tree.js";

/**
 * The tree as a chain with no decisions, in which the dice make each choice as often as the profile does. Without a
 * profile, every choice counts in full. Its nodes are the tree's.
 */
export function playedChain(tree: Tree, profile?: Profile): Chain {
  const { chain, nodes, positions, offered, picks, seats } = tree;
  // Action 0 and its edge lead to the remainder, so all else comes one later.
  const room = tree.firstEdge[nodes] + 1;
  const [firstEdge, targets, chances] = [new Int32Array(nodes + 2), new Int32Array(room), new Float64Array(room)];
  const [firstAction, menuOf] = [new Int32Array(nodes), new Int32Array(nodes)];
  const tallies = chain.tallies.map((tally) => {
    return { ...tally, means: new Float64Array(nodes + 1), amounts: tally.amounts && new Float64Array(room) };
  });
  [targets[0], chances[0], firstEdge[1]] = [~REMAINDER, 1, 1];

  let edges = 1;
  for (let node = 0; node < nodes; node++) {
    const menu = chain.menuOf[positions[node]];
    const first = chain.firstAction[positions[node]];
    const shift = tree.firstEdge[node] - chain.firstEdge[first];
    for (let action = first; action < first + chain.menus[menu].actions; action++) {
      let share = 1;
      for (let seat = 0; profile !== undefined && seat < seats.length; seat++) {
        const pick = picks[menu][seat];
        if (pick) share *= profile[seat][offered[node * seats.length + seat] + pick.options[action - first]];
      }
      if (share === 0) continue;
      const [start, end] = [chain.firstEdge[action], chain.firstEdge[action + 1]];
      for (let tally = 0; tally < tallies.length; tally++) {
        const { means, amounts } = chain.tallies[tally];
        tallies[tally].means[node + 1] += share * means[action];
        if (amounts) tallies[tally].amounts?.set(amounts.subarray(start, end), edges);
      }
      for (let edge = start, at = chain.firstChance[action]; edge < end; edge++, at++) {
        targets[edges] = tree.targets[edge + shift];
        chances[edges++] = share * chain.chances[at];
      }
    }
    firstAction[node] = node + 1;
    firstEdge[node + 2] = edges;
    menuOf[node] = menu === MID_STEP ? MID_STEP : NO_DECISION;
  }
  const { outcomes, endings, measures } = chain;
  const menus = chain.menus.slice(0, MID_STEP + 1);
  const links = { menus, menuOf, firstAction, firstEdge, firstChance: firstEdge, targets, chances, tallies };
  return { nodes, actions: nodes + 1, edges, ...links, outcomes, endings, measures };
}
