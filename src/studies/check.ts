import { FairfightError } from "../base/error.js";
import { estimateOf, withSameMeasures } from "../evaluate/quantity.js";
import { parseQuantity } from "../evaluate/quantity-name.js";
import type { Answer } from "../evaluate/question.js";
import { shownForTargets, verdictOn, verdictsOn } from "../evaluate/verdicts.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import { sideOf, type Target, type Targets, targetOf } from "../game/targets.js";
import type { Rules, ValuesOf } from "../rules/rule.js";
import type { Finding, ScenarioReport } from "./evaluators/evaluator.js";
import { MOST_PLAYING_ON } from "./evaluators/multi-fidelity.js";
import { describeTable, type Matchups, rosterTargetsIn } from "./matchups.js";
import { Tournament } from "./roster/tournament.js";
import { requireTargets, type ScenarioOptions, scenariosOf } from "./scenarios.js";
import { Study } from "./study.js";

export type CheckOptions<R extends Rules = Rules, Outcome extends string = string> = ScenarioOptions<R, Outcome>;

export interface Check<R extends Rules = Rules, Outcome extends string = string> {
  /** Every target of every scenario has the verdict `met`. */
  isMet: boolean;
  /** The values that hold where a scenario sets no other. */
  rules: ValuesOf<R>;
  /** A game with no scenarios is one, under its own name. */
  scenarios: ScenarioReport<Report<R, Outcome>>[];
}

/** While a simulated figure is too close to call, it is played again with so many times its first games. */
const REPLAYS = [4, MOST_PLAYING_ON];

/** Whether a game meets its targets, in each of its scenarios. */
export async function check<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: CheckOptions<NoInfer<R>, NoInfer<Outcome>> = {},
): Promise<Check<R, Outcome>> {
  return (await checkAll(new Study(game, options), options)) as Check<R, Outcome>;
}

async function checkAll(study: Study, options: CheckOptions): Promise<Check> {
  const { game, question } = study;
  const studies = scenariosOf(study, options);
  const scenarios: ScenarioReport[] = [];
  if (studies.length === 0)
    scenarios.push({ name: game.name, report: await judge(study, options.targets ?? game.targets ?? {}) });
  // One at a time, so that each has all the memory and all the threads, as in `odds`.
  for (const one of studies) {
    study.tellProgress(scenarios.length, studies.length);
    scenarios.push({ name: one.name, report: await one.attempt(() => judge(one, one.targets)) });
  }
  // A measure that one scenario lacks is no slip, if another has it.
  const reports = withSameMeasures(scenarios.map(({ report }) => report));
  const isKnown = (name: string): boolean =>
    reports.some(({ measures }) => Object.hasOwn(measures, parseQuantity(name)?.measure ?? name));
  for (const [at, report] of reports.entries()) {
    const targets = report.targets?.map((one) =>
      one.verdict === "unknown" && isKnown(one.name) ? verdictOn(report, targetOf(one)) : one,
    );
    scenarios[at].report = { ...report, targets };
  }
  const isMet = scenarios.every(({ report }) => report.targets?.every(({ verdict }) => verdict === "met"));
  return { isMet, rules: question.rules, scenarios };
}

async function judge(study: Study, targets: Targets): Promise<Finding> {
  const { game, question } = study;
  requireTargets(game, targets);
  const objection = study.objection(question.rules);
  const forTable = rosterTargetsIn(game, targets);
  // A game may reject the two units that its rules happen to seat, which a table doesn't need.
  if (objection !== undefined && forTable.length < Object.keys(targets).length) throw new FairfightError(objection);
  const tournament = forTable.length > 0 ? new Tournament(study) : undefined;
  const aimed = { ...game, targets };
  const answer = await (objection && tournament ? tournament.answerFor(question.rules) : clearAnswer(study, aimed));
  const matchups = tournament && (await clearTable(study, tournament, forTable));
  const verdicts = [...(matchups?.targets ?? []), ...verdictsOn(answer.report, aimed)];
  return { ...study.deliver(answer), targets: verdicts, ...(matchups && { matchups }) };
}

async function clearAnswer(study: Study, aimed: Game): Promise<Answer> {
  const { rules } = study.question;
  const show = shownForTargets(aimed);
  const isBlurred = (report: Report): boolean =>
    verdictsOn(report, aimed).some((target) => {
      if (target.verdict !== "unclear") return false;
      const { low, high } = estimateOf(report, target.name);
      return sideOf(target, low) !== sideOf(target, high);
    });
  const first = await study.answer(rules, { show });
  const { games } = first.report;
  let answer = first;
  for (const times of REPLAYS) {
    if (games === undefined || !isBlurred(answer.report)) break;
    const { report, notices } = await study.answer(rules, { show, games: times * games, method: "simulation" });
    answer = { report, notices: [...notices, ...first.notices] };
  }
  return answer;
}

async function clearTable(study: Study, tournament: Tournament, targets: Target[]): Promise<Matchups> {
  const { rules } = study.question;
  const first = await tournament.table(rules);
  tournament.tell(rules, first);
  let matchups = describeTable(study, tournament, rules, first, targets);
  for (const shareOfGames of REPLAYS) {
    if (!matchups.simulated || matchups.standsIn || matchups.targets?.every(({ verdict }) => verdict !== "unclear"))
      break;
    matchups = describeTable(study, tournament, rules, await tournament.table(rules, { shareOfGames }), targets);
  }
  return matchups;
}
