import { FairfightError, type Notice, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import type { Usage, Use } from "../chain/policy.js";
import { inspectorOf } from "../checks/inspector.js";
import { evaluate } from "../evaluate/evaluate.js";
import { deliver, poseQuestion, type Question } from "../evaluate/question.js";
import type { ChoiceTable } from "../explain/choice-table.js";
import type { Mistake } from "../explain/mistakes.js";
import { type Inquiry, SIMPLE } from "../explain/observe.js";
import { codeOf } from "../explain/plain-rules.js";
import { surveyFields } from "../explain/playtest.js";
import type { Game } from "../game/define-game.js";
import type { Choice } from "../game/fight.js";
import { goalName } from "../game/goal.js";
import { allAtRandom, BEST, isWorkedOut, LEARNED, RANDOM } from "../game/players.js";
import type { Report } from "../game/report.js";
import { findStrategy } from "../game/skill.js";
import type { Rules } from "../rules/rule.js";
import { pickRate, type Role, roleOf, shareOfTheWay } from "./explain-roles.js";
import { Variants } from "./explain-variants.js";
import type { StudyOptions } from "./study.js";

export interface ExplainOptions<R extends Rules = Rules> extends StudyOptions<R> {
  /** The strategy whose costliest mistakes are wanted. */
  against?: string;
  /** One field or two, for a table of good play. */
  by?: string | readonly string[];
}

export interface Explanation<R extends Rules = Rules, Outcome extends string = string> {
  /** Good play: `best`, or what stands in for it. */
  report: Report<R, Outcome>;
  /** `random`, each of the game's own, and good play. */
  strategies: Report<R, Outcome>[];
  choices: Record<string, ChoiceUse<R, Outcome>>;
  /** Absent if the work was stopped, or the rules couldn't be measured. */
  simple?: SimpleRules<R, Outcome>;
  /** Those of `against`, the costliest first. */
  mistakes: Mistake[];
  table: ChoiceTable | null;
  against?: string;
  /** The goal's outcome or measure. */
  subject: string;
  /** What `by` can take. */
  fields: string[];
  /** Mistakes and the table come from sampled games. So do `offered` and `taken`, unless `best` was solved. */
  sampled?: { seed: number; games: number; judge: string; hasExactUse: boolean };
  /** The signal cut the work short. */
  stopped?: true;
}

/** `offered`, `taken` and `forced` are mean times in a game of good play. */
export interface ChoiceUse<R extends Rules = Rules, Outcome extends string = string> extends Use {
  /** Good play that takes it only if nothing else is open. Absent, with a notice, if that wasn't measured. */
  without?: Report<R, Outcome>;
  /** Good play that takes it whenever it is open. Only where it is picked more often than not. */
  always?: Report<R, Outcome>;
  role?: Role;
}

export interface SimpleRules<R extends Rules = Rules, Outcome extends string = string> {
  /** The first that applies decides. */
  rules: string[];
  /** A function expression that works as one of the game's `strategies`. */
  code: string;
  report: Report<R, Outcome>;
  /** How far they get from random play (0) to good play (1). `null` where those two can't be told apart. */
  share: number | null;
}

/** As many as a batch plays of a game that is quick. */
const GAMES_TO_SURVEY = 10_000;

/** Whether a game's decisions are interesting: what skill is worth, what each choice is for, and how to play well. */
export async function explain<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: ExplainOptions<NoInfer<R>> = {},
): Promise<Explanation<R, Outcome>> {
  const question: Question = { ...poseQuestion(game, options), method: options.simulate ? "simulation" : "any" };
  const inquiry = inquiryOf(question, options);
  const good = await evaluate({ ...question, wantsPolicy: true });
  const told = new Set<string>();
  const onNotice = (notice: Notice): void => {
    if (!told.has(notice.message)) options.onNotice?.(notice);
    told.add(notice.message);
  };
  const report = deliver(good, { onNotice });
  const explanation = await explainPlay(new Variants(question, { ...good, report }, onNotice), inquiry);
  return explanation as Explanation<R, Outcome>;
}

/** Refuses a slip before any long work. */
function inquiryOf(question: Question, { against, by: typed = [] }: ExplainOptions): Inquiry {
  const { game, rules, players, seed } = question;
  if (!isWorkedOut(game, players.strategy) || ![BEST, LEARNED].includes(players.strategy)) {
    const mend = isWorkedOut(game, players.strategy)
      ? "Leave out the skill level."
      : `To find the mistakes of ${quote(players.strategy)}, write --against ${players.strategy}.`;
    throw new FairfightError(`Good play is what gets explained, so the strategy must be best or learned.\n${mend}`);
  }
  const by = [typed].flat().map(String);
  if (by.length > 2) throw new FairfightError(`A table is by one field or two, not ${by.length}.`);
  if (by.length > 0) {
    inspectorOf(game)?.vet(question);
    const survey = surveyFields({ game, rules, seed, seats: allAtRandom(game), games: GAMES_TO_SURVEY });
    const [first, second] = survey.isEmpty ? by : by.map((name) => survey.find(name));
    if (first === second) throw new FairfightError(`The table names ${quote(by[0])} twice. Keep one.`);
  }
  return {
    by,
    against: against === undefined ? undefined : findStrategy(against, [...Object.keys(game.strategies), RANDOM]),
  };
}

async function explainPlay(variants: Variants, { against, by }: Inquiry): Promise<Explanation> {
  const { report, policy, lesson, bestPlay } = variants.good;
  const { game, rules, players, seed, budget, runner, watch } = variants.question;
  const subject = goalName(players.goal);
  const bare = { report, strategies: [report], choices: {}, mistakes: [], table: null, subject, fields: [] };
  if (report.strategy === undefined) {
    return { ...bare, simple: { rules: [], code: codeOf({ rules: [], otherwise: [] }), report, share: null } };
  }

  const judge = players.strategy !== BEST && lesson !== undefined ? LEARNED : players.strategy;
  const inquiry = { by, against: judge === BEST || lesson !== undefined ? against : undefined };
  if (inquiry.against !== against) {
    variants.tell({ message: "Mistakes can't be weighed in a game that can be neither solved nor learned." });
  }
  const job = {
    kind: "explain",
    rules,
    players: { ...players, bestPlay },
    seed,
    budget,
    policy,
    lesson,
    ...inquiry,
  } as const;
  const observing = variants.attempt("The decisions of good play", () => runner.run(job, watch));
  const exactUsage = judge === BEST && lesson === undefined ? policy?.usage[0] : undefined;
  const others = [RANDOM, ...Object.keys(game.strategies)].filter((name) => name !== players.strategy);
  const [seen, simpleReport, uses, ...strategies] = await Promise.all([
    observing,
    observing.then((seen) => seen && variants.measure("The plain rules", { strategy: SIMPLE, code: seen.simple.code })),
    exactUsage ? restrict(variants, exactUsage) : observing.then((seen) => restrict(variants, seen?.usage)),
    ...others.map((strategy) => variants.measure(`The strategy ${quote(strategy)}`, { strategy })),
  ]);

  const scale = { goal: players.goal, random: players.strategy === RANDOM ? report : strategies[0], good: report };
  const roles = uses.map(([choice, use]) => [choice, { ...use, role: roleOf(use, scale) }]);
  const explanation: Explanation = {
    ...bare,
    strategies: [...strategies.filter((one) => one !== undefined), report],
    choices: Object.fromEntries(roles),
    ...(watch.signal?.aborted && { stopped: true }),
  };
  if (seen === undefined) return explanation;
  const { mistakes, table, fields, games } = seen;
  const simple = simpleReport && { ...seen.simple, report: simpleReport, share: shareOfTheWay(simpleReport, scale) };
  const sampled = { seed, games, judge, hasExactUse: exactUsage !== undefined };
  return { ...explanation, simple, mistakes, against: inquiry.against, table, fields, sampled };
}

/** Good play without each choice in turn, the most taken first. */
function restrict(variants: Variants, usage: Usage = new Map()): Promise<[Choice, ChoiceUse][]> {
  const { report } = variants.good;
  // Against a rival that adapts, a choice that is never taken may still be a threat.
  const isIdle = ({ taken, forced }: Use): boolean =>
    report.method === "exact" && report.rival !== BEST && taken === forced;
  const uses = [...usage].sort(([, a], [, b]) => b.taken - a.taken);
  const tried = uses.filter(([, use]) => !isIdle(use)).map(([choice]) => choice);
  const most = Math.max(LIMITS.restrictedChoices, Math.floor(LIMITS.restrictedStates / (report.states ?? Infinity)));
  if (tried.splice(most).length > 0) {
    variants.tell({ message: `To save time, only the ${most} choices that good play takes most were tried without.` });
  }
  const measure = async (choice: Choice, use: Use): Promise<ChoiceUse> => {
    if (!tried.includes(choice)) return { ...use, without: isIdle(use) ? report : undefined };
    const play = (how: string, isRequired: boolean): Promise<Report | undefined> =>
      variants.measure(`Play ${how} ${quote(choice)}`, { restriction: { choice, isRequired } });
    const [without, always] = await Promise.all([
      play("without", false),
      pickRate(use) > 0.5 ? play("that always takes", true) : undefined,
    ]);
    return { ...use, without, always };
  };
  return Promise.all(uses.map(async ([choice, use]) => [choice, await measure(choice, use)]));
}
