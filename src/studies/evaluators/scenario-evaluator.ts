import { FairfightError } from "../../base/error.js";
import { verdictOn } from "../../evaluate/verdicts.js";
import type { Targets } from "../../game/targets.js";
import { rosterTarget } from "../../rules/roster-targets.js";
import type { RuleValues } from "../../rules/rule.js";
import { rosterTargetsIn } from "../matchups.js";
import { requireTargets, type ScenarioStudy } from "../scenarios.js";
import { joinMeasurements } from "../search/parts.js";
import type { Study } from "../study.js";
import type { Evaluator } from "./evaluator.js";
import { reportEvaluator } from "./report-evaluator.js";
import { tableEvaluator } from "./table-evaluator.js";

/** Evaluates by all of some targets: those that are about all the units, and the others. */
export async function evaluatorOf(
  study: Study,
  typed: Targets,
  samples: RuleValues[],
  within?: number | string,
): Promise<Evaluator> {
  const { game } = study;
  requireTargets(game, typed);
  const forTable = rosterTargetsIn(game, typed, within);
  const others = Object.entries(typed).filter(
    ([name, wanted]) => wanted !== undefined && !rosterTarget(game.rules, name),
  );
  const parts = [
    ...(forTable.length > 0 ? [await tableEvaluator(study, forTable, samples[0])] : []),
    ...(others.length > 0 ? [await reportEvaluator(study, Object.fromEntries(others), samples, within)] : []),
  ];
  return {
    ...parts[0],
    targets: parts.flatMap(({ targets }) => targets),
    criteria: parts.flatMap(({ criteria }) => criteria),
    measure: async (rules, fidelity) =>
      joinMeasurements(await Promise.all(parts.map((part) => part.measure(rules, fidelity)))),
    findingAt: async (rules) => Object.assign({}, ...(await Promise.all(parts.map((part) => part.findingAt(rules))))),
    reconsider: () => parts.some((part) => part.reconsider?.()),
  };
}

/** The same for one scenario. It is given the rules that all scenarios share. */
export function scenarioEvaluator(
  scenario: ScenarioStudy,
  shared: RuleValues[],
  within?: number | string,
): Promise<Evaluator> {
  const rulesOf = (rules: RuleValues): RuleValues => Object.freeze({ ...rules, ...scenario.own });
  const allowed = (rules: RuleValues): RuleValues => {
    const objection = scenario.objection(rules);
    if (objection !== undefined) throw new FairfightError(objection);
    return rules;
  };
  return scenario.attempt(async () => {
    const samples = shared.map(rulesOf).filter((rules) => scenario.objection(rules) === undefined);
    if (samples.length === 0) allowed(rulesOf(shared[0]));
    const evaluator = await evaluatorOf(scenario, scenario.targets, samples, within);
    return {
      ...evaluator,
      limits: (parameters) => ({ ...evaluator.limits(parameters), solutions: 1 }),
      measure: (rules, fidelity) => scenario.attempt(() => evaluator.measure(allowed(rulesOf(rules)), fidelity)),
      async findingAt(rules) {
        const report = await evaluator.findingAt(rulesOf(rules));
        const targets = evaluator.targets.map(
          (target) => report.matchups?.targets?.find(({ name }) => name === target.name) ?? verdictOn(report, target),
        );
        return { ...report, targets };
      },
    };
  });
}
