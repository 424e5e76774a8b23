import pLimit from "p-limit";
import { FairfightError, isNoAnswer, type Notice, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { findName } from "../base/names.js";
import type { Usage, Use } from "../chain/policy.js";
import { inspectorOf } from "../checks/inspector.js";
import { evaluate } from "../evaluate/evaluate.js";
import { learnedAnswer } from "../evaluate/lessons.js";
import { type Answer, deliver, poseQuestion, type Question } from "../evaluate/question.js";
import { strongestStandIn } from "../evaluate/stand-ins.js";
import type { ChoiceTable } from "../explain/choice-table.js";
import type { Mistake } from "../explain/mistakes.js";
import { type Inquiry, SIMPLE } from "../explain/observe.js";
import { codeOf } from "../explain/plain-rules.js";
import { surveyFields } from "../explain/playtest.js";
import type { Game } from "../game/define-game.js";
import type { Choice } from "../game/fight.js";
import { goalName } from "../game/goal.js";
import { AT_RANDOM, BEST, isLearned, LEARNED, type Players, RANDOM, resolveGoal } from "../game/players.js";
import type { Report } from "../game/report.js";
import type { Rules } from "../rules/rule.js";
import { type Role, roleOf, shareOfTheWay } from "./explain-roles.js";
import { SharingRunner } from "./sharing-runner.js";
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

/** A game that was out of reach under `best` is not worth a long try under another strategy. */
const SHARE_IF_LARGE = 0.15;

/** Whether a game's decisions are interesting: what skill is worth, what each choice is for, and how to play well. */
export async function explain<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: ExplainOptions<NoInfer<R>> = {},
): Promise<Explanation<R, Outcome>> {
  const question: Question = { ...poseQuestion(game, options), method: options.simulate ? "simulation" : "any" };
  const inquiry = inquiryOf(question, options);
  const good = await evaluate({ ...question, wantsPolicy: true });
  const explanation = await new Explainer(question, good, options).explain(inquiry);
  return explanation as Explanation<R, Outcome>;
}

/** Refuses a slip before any long work. */
function inquiryOf(question: Question, { against, by: typed = [] }: ExplainOptions): Inquiry {
  const { game, rules, players, seed } = question;
  if (players.strategy !== BEST && !isLearned(game, players.strategy)) {
    const mend = `To find the mistakes of ${quote(players.strategy)}, write --against ${players.strategy}.`;
    throw new FairfightError(`Good play is what gets explained, so the strategy must be best or learned.\n${mend}`);
  }
  const by = [typed].flat().map(String);
  if (by.length > 2) throw new FairfightError(`A table is by one field or two, not ${by.length}.`);
  if (by.length > 0) {
    inspectorOf(game)?.before(question);
    const survey = surveyFields({ game, rules, seed, rival: AT_RANDOM.rival, games: DECENT_SURVEY });
    const [first, second] = survey.isEmpty ? by : by.map((name) => survey.find(name));
    if (first === second) throw new FairfightError(`The table names ${quote(by[0])} twice. Keep one.`);
  }
  return {
    by,
    against:
      against === undefined ? undefined : findName(against, [...Object.keys(game.strategies), RANDOM], "strategy"),
  };
}

const DECENT_SURVEY = 10_000;

/** The questions that follow once good play is known. They run side by side, all against the same rival. */
class Explainer {
  private readonly question: Question;
  private readonly report: Report;
  private readonly queue;
  private readonly told = new Set<string>();
  private readonly progress = { unit: "points" as const, done: 0, total: 0 };

  constructor(
    question: Question,
    private readonly good: Answer,
    private readonly options: ExplainOptions,
  ) {
    const { game, players, budget, runner } = question;
    this.report = deliver(good, { onNotice: (notice) => this.tell(notice) });
    const { strategy = players.strategy, rival = players.rival, measures, method } = this.report;
    this.question = {
      ...question,
      players: { strategy, rival, goal: resolveGoal(game, players.goal, Object.keys(measures)) },
      budget: { ...budget, share: method === "simulation" && good.policy === undefined ? SHARE_IF_LARGE : 1 },
      runner: new SharingRunner(runner, budget.memory),
      watch: { signal: options.signal, onProgress: () => options.onProgress?.({ ...this.progress }) },
    };
    this.queue = pLimit(runner.threads);
  }

  async explain({ against, by }: Inquiry): Promise<Explanation> {
    const { report, good } = this;
    const { game, rules, players, seed, budget, runner, watch } = this.question;
    const bare = {
      report,
      strategies: [report],
      choices: {},
      mistakes: [],
      table: null,
      against,
      subject: goalName(players.goal),
      fields: [],
    };
    if (report.strategy === undefined) {
      return { ...bare, simple: { rules: [], code: codeOf({ rules: [], otherwise: [] }), report, share: null } };
    }

    const { policy, lesson } = good;
    const judge = players.strategy !== BEST && lesson !== undefined ? LEARNED : players.strategy;
    const canJudge = judge === BEST || lesson !== undefined;
    if (against !== undefined && !canJudge)
      this.tell({ message: `Mistakes can't be weighed in a game that can be neither solved nor learned.` });
    const job = {
      kind: "explain",
      budget,
      rules,
      players,
      seed,
      policy,
      lesson,
      by,
      against: canJudge ? against : undefined,
    } as const;
    const observing = this.attempt("Good play's decisions", () => runner.run(job, watch));
    const exactUsage = judge === BEST && lesson === undefined ? policy?.usage : undefined;
    const others = [RANDOM, ...Object.keys(game.strategies)].filter((name) => name !== players.strategy);
    const [seen, simpleReport, uses, ...strategies] = await Promise.all([
      observing,
      observing.then((seen) => seen && this.measure("The simple rules", { strategy: SIMPLE, code: seen.simple.code })),
      Promise.resolve(exactUsage ?? observing.then((seen) => seen?.usage)).then((usage) =>
        this.restrict(usage ?? new Map()),
      ),
      ...others.map((strategy) => this.measure(`The strategy ${quote(strategy)}`, { strategy })),
    ]);

    const scale = { goal: players.goal, random: players.strategy === RANDOM ? report : strategies[0], good: report };
    return {
      ...bare,
      strategies: [...strategies.filter((one) => one !== undefined), report],
      choices: Object.fromEntries(
        uses.map(([choice, use]) => [choice, { ...use, role: roleOf(use, seen?.habitCosts.get(choice), scale) }]),
      ),
      ...(seen && {
        mistakes: seen.mistakes,
        table: seen.table,
        fields: seen.fields,
        sampled: { seed, games: seen.games, judge, hasExactUse: exactUsage !== undefined },
      }),
      ...(seen &&
        simpleReport && {
          simple: { ...seen.simple, report: simpleReport, share: shareOfTheWay(simpleReport, scale) },
        }),
      ...(watch.signal?.aborted && { stopped: true }),
    };
  }

  /** Good play without each choice in turn, the most taken first. */
  private restrict(usage: Usage): Promise<[Choice, ChoiceUse][]> {
    const { report } = this;
    const uses = [...usage].sort(([, a], [, b]) => b.taken - a.taken);
    const affordable = Math.max(
      LIMITS.restrictedChoices,
      Math.floor(LIMITS.restrictedStates / (report.states ?? Infinity)),
    );
    // Against a rival that adapts, a choice that is never taken may still be a threat.
    const isIdle = ({ taken, forced }: Use): boolean =>
      report.method === "exact" && report.rival !== BEST && taken === forced;
    const tried = uses.filter(([, use]) => !isIdle(use)).map(([choice]) => choice);
    if (tried.splice(affordable).length > 0) {
      this.tell({
        message: `To save time, the game was tried without only the ${affordable} choices that good play takes most.`,
      });
    }
    return Promise.all(
      uses.map(async ([forbidden, use]) => {
        const isTried = tried.includes(forbidden);
        const without = isTried
          ? await this.measure(`Play without ${quote(forbidden)}`, { forbidden })
          : isIdle(use)
            ? report
            : undefined;
        return [forbidden, { ...use, without }];
      }),
    );
  }

  private async measure(what: string, changes: Partial<Players>): Promise<Report | undefined> {
    const answer = await this.attempt(what, () => this.answer({ ...this.question.players, ...changes }));
    // Where it was found as good play was, the reasons have been given.
    const isAlike = answer?.report.method === this.report.method;
    const onNotice = (notice: Notice): void => this.tell({ ...notice, message: `${what}: ${notice.message}` });
    return answer && deliver(answer, isAlike ? {} : { onNotice });
  }

  private answer(players: Players): Promise<Answer> {
    const { lesson, policy } = this.good;
    const question = { ...this.question, players };
    if (players.forbidden === undefined) {
      const keepsRival =
        lesson !== undefined && this.report.rival !== undefined && isLearned(question.game, players.rival);
      return keepsRival ? learnedAnswer(question, { lesson, policy }) : evaluate(question);
    }
    const relearning = { ...question, carried: lesson, budget: { ...question.budget, share: 1 } };
    const isOwn = Object.hasOwn(question.game.strategies, players.strategy);
    if (!isOwn) return evaluate(relearning);
    return strongestStandIn({ ...relearning, players: { ...players, strategy: BEST } }, (one) =>
      evaluate({ ...one, budget: question.budget }),
    );
  }

  /** Gives nothing if the work was stopped, or, with a notice, if it has no answer. */
  private attempt<Result>(what: string, work: () => Promise<Result>): Promise<Result | undefined> {
    const { watch } = this.question;
    this.progress.total++;
    return this.queue(async () => {
      try {
        return await work();
      } catch (error) {
        if (watch.signal?.aborted) return undefined;
        if (!isNoAnswer(error)) {
          this.queue.clearQueue();
          throw error;
        }
        this.tell({ message: `${what} couldn't be measured. ${error.message}`, trace: error.trace });
        return undefined;
      } finally {
        this.progress.done++;
        watch.onProgress?.(this.progress);
      }
    });
  }

  private tell(notice: Notice): void {
    if (!this.told.has(notice.message)) this.options.onNotice?.(notice);
    this.told.add(notice.message);
  }
}
