// In a small loop the softmax can be cooled all the way: Newton's method finds its fixed point at each temperature
// from the one before (McKelvey and Palfrey's logit equilibrium). Sweeps would circle a point that is unstable.
import { highest } from "../../base/collections.js";
import { actionsOf } from "../../chain/chain.js";
import { type Effort, WORK_PER_NODE } from "../effort.js";
import type { Profile } from "./profile.js";

const MOST_UNKNOWNS = 60;
const MOST_NEWTON_STEPS = 8;
/** The path may turn back toward the heat, and then no cooling is gentle enough. */
const COOLING = { boldest: 1 / 4, gentlest: 0.98 };
/** In parts of a team's stakes. */
const LAST_TEMPERATURE = 1e-10;
const TOLERANCE = 1e-13;
/** The change in a logit by which slopes are measured. */
const NUDGE = 1e-4;
/** Between two logits. A smaller share changes no value, and could leave a loop with a way out too slight to solve. */
const WIDEST_GAP = 30;
/** A path is not begun after this much of the effort is spent. */
const SHARE_OF_EFFORT = 0.05;

/** Leaves a loop's shares at the cold end of the path, if it gets there. `stakes` are by team, and `teamOf` by menu. */
export function followLogitPath(
  profile: Profile,
  members: Int32Array,
  { teamOf, stakes, effort }: { teamOf: readonly number[]; stakes: readonly number[]; effort: Effort },
): boolean {
  const { chain, shares } = profile;
  if (members.length > 10 * MOST_UNKNOWNS || effort.spent > SHARE_OF_EFFORT) return false;
  const decisions = Array.from(members, (node) => ({
    actions: actionsOf(chain, node),
    team: teamOf[chain.menuOf[node]],
  }));
  // Each is an action's logit, less that of its node's first.
  const unknowns = decisions.flatMap(({ actions, team }) =>
    actions.slice(1).map((action) => ({ action, first: actions[0], team })),
  );
  if (unknowns.length > MOST_UNKNOWNS) return false;

  /** How much better each action is than its node's first, when all play by these logits. */
  const leadsAt = (logits: readonly number[]): number[] => {
    const rest = [...logits];
    for (const { actions } of decisions) shares.set(softmax([0, ...rest.splice(0, actions.length - 1)]), actions[0]);
    profile.evaluate(members);
    effort.spend(4 * WORK_PER_NODE * members.length);
    return unknowns.map(
      ({ action, first, team }) => (profile.worth(action, team) - profile.worth(first, team)) / stakes[team],
    );
  };
  const fixedPoint = (start: number[], temperature: number): number[] | undefined => {
    for (let logits = start, steps = 0; steps < MOST_NEWTON_STEPS; steps++) {
      const leads = leadsAt(logits);
      const misses = leads.map((lead, at) => lead - temperature * logits[at]);
      if (misses.every((miss) => Math.abs(miss) <= TOLERANCE + NUDGE * temperature)) return logits;
      const slopes = logits.map((logit, at) =>
        leadsAt(logits.with(at, logit + NUDGE)).map((lead, row) => (lead - leads[row]) / NUDGE),
      );
      const change = solveLinear(
        misses.map((miss, row) => [...slopes.map((column, at) => (at === row ? temperature : 0) - column[row]), miss]),
      );
      if (!change.every(Number.isFinite)) return undefined;
      logits = logits.map((logit, at) => logit + change[at]);
    }
    return undefined;
  };

  let logits = unknowns.map(() => 0);
  for (let temperature = 4, cooling = COOLING.boldest; temperature > LAST_TEMPERATURE; ) {
    const cooler = fixedPoint(logits, temperature * cooling);
    if (cooler !== undefined) [logits, temperature] = [cooler, temperature * cooling];
    cooling = cooler ? Math.max(COOLING.boldest, cooling ** 2) : Math.sqrt(cooling);
    if (cooling > COOLING.gentlest) return false;
  }
  return true;
}

function softmax(logits: readonly number[]): number[] {
  const most = Math.max(...logits);
  const weights = logits.map((logit) => (most - logit > WIDEST_GAP ? 0 : Math.exp(logit - most)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** Gauss–Jordan elimination with partial pivoting. Each row ends with its right-hand side. */
function solveLinear(rows: number[][]): number[] {
  for (let pivot = 0; pivot < rows.length; pivot++) {
    const largest = highest(rows.slice(pivot), (row) => Math.abs(row[pivot]));
    rows[rows.indexOf(largest)] = rows[pivot];
    rows[pivot] = largest;
    for (const row of rows) {
      const factor = row === largest ? 0 : row[pivot] / largest[pivot];
      if (factor !== 0) for (let at = pivot; at < row.length; at++) row[at] -= factor * largest[at];
    }
  }
  return rows.map((row, at) => row[rows.length] / row[at]);
}
