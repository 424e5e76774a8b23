// What `show` adds to a measure: its whole distribution, its standard deviation and its percentiles.
import { grouped, isNoAnswer, quote } from "../../base/error.js";
import { matchName } from "../../base/names.js";
import { STEPS } from "../../game/referee.js";
import { type Measure, meansIn, PERCENTILES } from "../../game/report.js";
import { listed, percentilesIn } from "../../simulate/statistics.js";
import { measureObjective } from "../decisions/objective.js";
import { ValueFunction } from "../decisions/value-function.js";
import { Effort, WORK_PER_NODE } from "../effort.js";
import { type Distribution, finalDistribution } from "../figures.js";
import type { Flow } from "../flow.js";
import { LoopSolver } from "../loops/loop-solver.js";
import { type Solution, visitedIn } from "../solution.js";
import { type Amounts, amountOn } from "./level-flow.js";
import { SampledTotals } from "./sampled-totals.js";
import { totalsOf } from "./totals.js";

/** In `show`, it asks for every distribution that costs little. */
const ALL = "*";
/** The part of the usual effort that is little. */
const LITTLE = 0.05;
/** Chances that add up to within this of a percentile have reached it. */
const ROUNDING = 1e-12;
/** With more than this unexplored, a standard deviation would be a guess. */
const NEGLIGIBLE = 1e-9;

/** Returns notices. */
export function addDistributions(
  measures: Record<string, Measure>,
  solution: Solution,
  show: readonly string[],
): string[] {
  const { chain } = solution.flow;
  const { allowance } = solution.loops.effort;
  const names = meansIn({ measures }).filter((name) => measures[name].share !== 0);
  const named = new Set(show.map((name) => matchName(name, names)));
  const notices: string[] = [];
  let spare: LoopSolver | undefined;
  for (const name of names.filter((each) => named.has(each) || show.includes(ALL))) {
    const measure = measures[name];
    const amounts = chain.tallies.find((tally) => tally.name === name)?.amounts;
    try {
      if (amounts === undefined && name !== STEPS) addFinalDistribution(measure, solution, name, named.has(name));
      else if (named.has(name)) {
        addRunningDistribution(measure, solution, name, amounts, solution.loops, !allowance.isPatient);
        if (measure.games !== undefined) notices.push(onlySimulated(name, measure.games));
      } else {
        spare ??= new LoopSolver(
          chain.nodes,
          new Effort({ ...allowance, isPatient: false, share: LITTLE }, chain.nodes),
        );
        if (spare.effort.spent < 1) addRunningDistribution(measure, solution, name, amounts, spare, false);
      }
    } catch (error) {
      if (!isNoAnswer(error)) throw error;
      if (named.has(name)) notices.push(`The distribution of ${quote(name)} is out of reach. ${error.message}`);
    }
  }
  return notices;
}

function onlySimulated(name: string, games: number): string {
  return `The exact distribution of ${quote(name)} is out of reach, so its table and percentiles are from ${grouped(games)} simulated games. Its mean is not simulated.`;
}

/** Like its mean, these are over the fights that report the measure. */
function addFinalDistribution(measure: Measure, { flow, gap }: Solution, name: string, isNamed: boolean): void {
  const values = flow.chain.measures.find((one) => one.name === name)?.values;
  if (values !== undefined && isNamed) measure.distribution ??= finalDistribution(values, flow);
  const { distribution } = measure;
  if (distribution === undefined) return;
  const meanOf = (amount: (value: number) => number): number =>
    distribution.reduce((sum, [value, chance]) => sum + amount(value) * chance, 0);
  const [reported, unknown] = [meanOf(() => 1), gap + flow.stuck];
  const mean = distribution.length === 1 ? distribution[0][0] : meanOf((value) => value) / reported;
  if (unknown <= NEGLIGIBLE * reported) {
    measure.standardDeviation = Math.sqrt(meanOf((value) => (value - mean) ** 2) / reported);
  }
  measure.percentiles = percentilesOf(distribution, reported + unknown, unknown);
}

/** A fight that stalls counts with the total that it stays at. If it has none, it is past every value listed. */
function addRunningDistribution(
  measure: Measure,
  { flow, gap }: Solution,
  name: string,
  amounts: Amounts,
  loops: LoopSolver,
  maySimulate: boolean,
): void {
  const { nodes, firstAction, firstEdge } = flow.chain;
  loops.effort.spend(5 * WORK_PER_NODE * nodes);
  const stallsThat = (does: (amount: number) => boolean): Flow["stalls"] =>
    flow.stalls.filter(({ members }) =>
      members.some((node) => {
        const end = firstEdge[firstAction[node] + 1];
        for (let edge = firstEdge[firstAction[node]]; edge < end; edge++)
          if (does(amountOn(flow.chain, amounts, node, edge))) return true;
        return false;
      }),
    );
  const runningOn = stallsThat((amount) => amount !== 0);
  const unknown = gap + flow.stuck;
  if (runningOn.length === 0 && unknown <= NEGLIGIBLE) {
    const deviation = deviationOf(flow, name, amounts, loops);
    if (Number.isFinite(deviation)) measure.standardDeviation = deviation;
  }
  const sampled = new SampledTotals(flow, amounts, runningOn);
  try {
    const estimateValues = (): number => sampled.estimateValues();
    Object.assign(measure, totalsOf(flow, amounts, runningOn, loops, estimateValues, measure.standardDeviation));
  } catch (error) {
    const histogram = maySimulate && isNoAnswer(error) ? sampled.histogram() : undefined;
    if (histogram === undefined) throw error;
    const { games } = sampled;
    Object.assign(measure, { games, ...listed(histogram, games), percentiles: percentilesIn(histogram, games) });
    return;
  }
  const mayBeLower = stallsThat((amount) => amount < 0).reduce((sum, { chance }) => sum + chance, unknown);
  measure.percentiles = percentilesOf(measure.distribution as Distribution, 1, mayBeLower);
}

/** From the mean that is still to come at each node, so that it rests on no list that has been cut short. */
function deviationOf(flow: Flow, name: string, amounts: Amounts, loops: LoopSolver): number {
  const { chain, visits } = flow;
  const { firstAction, firstEdge, firstChance, targets, chances } = chain;
  const visited = visitedIn(flow);
  const values = new ValueFunction(chain, measureObjective(chain, name, { player: true, rival: false }), loops);
  values.evaluate(visited);
  const toCome = (target: number): number => (target < 0 ? 0 : values.good[target] - values.bad[target]);
  // In units of the mean's size, whose square might be more than a number can hold.
  const unit = values.good[visited[0]] + values.bad[visited[0]] || 1;
  let squares = 0;
  let surprises = 0;
  for (const node of visited) {
    const action = firstAction[node];
    for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
      const times = visits[node] * chances[at];
      const amount = amountOn(chain, amounts, node, edge) / unit;
      const after = toCome(targets[edge]) / unit;
      squares += times * amount * (amount + 2 * after);
      surprises += times * (amount + after - toCome(node) / unit) ** 2;
    }
  }
  // Each is the variance. The first loses its digits where that is small, and the second where the fight is very long.
  const variance = squares - (toCome(visited[0]) / unit) ** 2;
  return unit * Math.sqrt(variance > 1e-3 ? variance : surprises < ROUNDING ** 2 ? 0 : surprises);
}

/** `null` where the list doesn't reach a percentile, or where the `unplaced` chance could move it. */
function percentilesOf(distribution: Distribution, total: number, unplaced: number): Record<number, number | null> {
  const valueAt = (wanted: number): number | null => {
    let reached = 0;
    for (const [value, chance] of distribution) {
      reached += chance;
      if (reached >= wanted - ROUNDING * total) return wanted > 0 ? value : null;
    }
    return null;
  };
  return Object.fromEntries(
    PERCENTILES.map((percent) => {
      const value = valueAt((total * percent) / 100);
      return [percent, value === valueAt((total * percent) / 100 - unplaced) ? value : null];
    }),
  );
}
