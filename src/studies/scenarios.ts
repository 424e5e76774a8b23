// The scenarios that `check` and `balance` answer for: the game's own, and those of the option `for`.
import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { findName } from "../base/names.js";
import type { Answer, Question } from "../evaluate/question.js";
import { describeValues, formatRuleValue } from "../format/rule.js";
import type { Game } from "../game/define-game.js";
import type { Scenario } from "../game/scenarios.js";
import { hasTargets, type Targets } from "../game/targets.js";
import { contendersIn } from "../rules/contenders.js";
import { kindOf, type Rules, type RuleValue, type RuleValues } from "../rules/rule.js";
import { parseRuleValues } from "../rules/rule-values.js";
import { Memo } from "./memo.js";
import { Study, type StudyOptions } from "./study.js";
import { countSteps, parseVary, stepValues, type Variation, type Vary, valuesOf } from "./vary.js";

export interface ScenarioOptions<R extends Rules = Rules, Outcome extends string = string> extends StudyOptions<R> {
  /** They must all hold, in every scenario. By default, the game's own. `averages` and `matchups` are about all its units. */
  targets?: Targets<Outcome>;
  /** Which of the game's scenarios to answer for, by name. By default, all. */
  scenarios?: readonly string[];
  /** A scenario for each value of these rules, within each of the game's. */
  for?: Vary<R>;
}

/** A scenario, and the rules that it sets. */
interface Plan extends Scenario {
  name: string;
  rules: RuleValues;
}

/** A study's question, as one scenario has it. */
export class ScenarioStudy extends Study {
  readonly name: string;
  readonly targets: Targets;
  /** The rules that the scenario sets. */
  readonly own: RuleValues;
  private readonly memo = new Memo<Answer>((answer) => answer);

  constructor(whole: Study, plan: Plan, targets: Targets | undefined) {
    const { game, options, question } = whole;
    super(
      game,
      {
        ...options,
        rules: { ...question.rules, ...plan.rules },
        strategy: plan.strategy ?? options.strategy,
        rival: plan.rival ?? options.rival,
        strategies: { ...options.strategies, ...plan.strategies },
        seed: question.seed,
        runner: question.runner,
        onProgress: question.watch.onProgress,
        onNotice: (notice) => whole.tell({ ...notice, message: withScenario(notice.message, plan.name) }),
      },
      whole,
    );
    this.name = plan.name;
    this.own = plan.rules;
    this.targets = targets ?? (hasTargets(plan) ? plan : game).targets ?? {};
  }

  override async answer(rules: RuleValues, changes: Partial<Question> = {}): Promise<Answer> {
    const answer = await this.memo.answer({ ...this.question, rules, ...changes }, (one) => super.answer(rules, one));
    return { ...answer, report: { ...answer.report, rules } };
  }

  /** Does some work, and names the scenario in any error. */
  async attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      throw inScenario(error, this.name);
    }
  }
}

/** None, if neither the game nor the options have any. */
export function scenariosOf(study: Study, options: ScenarioOptions): ScenarioStudy[] {
  const { game } = study;
  const known = Object.keys(game.scenarios ?? {});
  const names = options.scenarios && [options.scenarios].flat().map((name) => findName(name, known, "scenario"));
  let plans = [...new Set(names ?? known)].map((name) => planOf(game, name));
  const variations = Object.keys(options.for ?? {}).length > 0 ? parseVary(game, options.for as Vary) : [];
  const clash = variations.find(({ name }) => plans.some(({ rules }) => Object.hasOwn(rules, name)));
  if (clash !== undefined) {
    study.tell({ message: `The game's own scenarios set ${clash.name} too, so they are left out.` });
    plans = [];
  }
  for (const variation of variations) plans = forEachValue(plans, variation);
  if (plans.length > 0) tellOverruled(study, plans);
  return plans.map((plan) => {
    try {
      return new ScenarioStudy(study, plan, options.targets);
    } catch (error) {
      throw inScenario(error, plan.name);
    }
  });
}

/** With no target, anything would pass. */
export function requireTargets({ rules, outcomes }: Game, targets: Targets): void {
  if (hasTargets({ targets })) return;
  const [name, value] = contendersIn(rules) ? ["averages", "45%..55%"] : [outcomes[0], "50%"];
  throw new FairfightError(
    `Name a target, as in --target ${name}=${value}, or give the game targets: { ${name}: "${value}" }.`,
  );
}

/** Says which of the question's settings hold in no scenario. */
function tellOverruled(study: Study, plans: readonly Plan[]): void {
  const { game, options, question } = study;
  const tell = (name: string, setting: string): void =>
    study.tell({ message: `Every scenario sets ${name}, so ${setting} is not used.` });
  for (const [name, value] of Object.entries(question.rules)) {
    if (value !== game.rules[name].value && plans.every(({ rules }) => Object.hasOwn(rules, name)))
      tell(name, describeValues(game.rules, { [name]: value }));
  }
  for (const side of ["strategy", "rival"] as const) {
    const asked = options[side];
    if (asked && plans.every((plan) => (plan[side] ?? asked) !== asked)) tell(`its ${side}`, quote(asked));
  }
}

function planOf({ rules: declared, presets, scenarios = {} }: Game, name: string): Plan {
  const { preset, rules = {} } = scenarios[name];
  try {
    const ofPreset = preset === undefined ? {} : presets[findName(preset, Object.keys(presets), "preset")];
    const own = { ...parseRuleValues(declared, ofPreset), ...parseRuleValues(declared, rules) };
    return { ...scenarios[name], name, rules: own };
  } catch (error) {
    throw inScenario(error, name);
  }
}

function forEachValue(plans: readonly Plan[], variation: Variation): Plan[] {
  const { name, declared } = variation;
  const values = allValuesOf(variation, plans.length || 1);
  return (plans.length > 0 ? plans : [{ name: "", rules: {} }]).flatMap((plan) =>
    values.map((value) => ({
      ...plan,
      name: `${plan.name} ${name}=${formatRuleValue(declared, value)}`.trim(),
      rules: { ...plan.rules, [name]: value },
    })),
  );
}

/** We pick no values, as we do for a sweep: a scenario that was left out would pass unseen. */
function allValuesOf(variation: Variation, times: number): RuleValue[] {
  const { name, declared, range, list } = variation;
  const isWhole = kindOf(declared).scale?.isWhole;
  const { low = declared.min, high = declared.max, step = isWhole ? 1 : undefined } = range ?? {};
  const stepped = !list && low !== undefined && high !== undefined && step !== undefined && { low, high, step };
  if (!stepped && !list && declared.options === undefined && declared.kind !== "flag")
    throw new FairfightError(`Say which values of ${name} are scenarios: a list, or a range as in low..high:step.`);
  const listed = stepped ? [] : valuesOf(variation, declared.value, 0);
  if (times * (stepped ? countSteps(stepped) : listed.length) > LIMITS.scenarios)
    throw new FairfightError(`That makes over ${grouped(LIMITS.scenarios)} scenarios. Take fewer values of ${name}.`);
  return stepped ? stepValues(stepped) : listed;
}

function inScenario(error: unknown, name: string): unknown {
  return error instanceof FairfightError ? new FairfightError(withScenario(error.message, name), error) : error;
}

function withScenario(message: string, name: string): string {
  return `${message}\nThat was in the scenario ${quote(name)}.`;
}
