import { actionCount, type Chain, type Fingerprints } from "../chain/chain.js";
import { makePolicy, type Policy } from "../chain/policy.js";
import { amountOf } from "./aim.js";
import type { Solution } from "./solution.js";

/** The best play of a solved chain, in the form in which live fights look it up. */
export function policyOf(chain: Chain, fingerprints: Fingerprints, { goal, values }: Solution): Policy {
  return makePolicy(chain, fingerprints, goal, (node, shares, worths) => {
    const first = chain.firstAction[node];
    shares[values === undefined ? 0 : values.policy[node] - first] = 1;
    for (let option = 0; values !== undefined && option < actionCount(chain, node); option++) {
      worths[option] = amountOf(values.aim, values.weighOnce(first + option, { good: 0, bad: 0 }));
    }
  });
}
