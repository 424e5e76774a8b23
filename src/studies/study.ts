// What the studies share: one question, asked of many sets of rule values.
import pLimit, { type LimitFunction } from "p-limit";
import { FairfightError, isNoAnswer, type Notice } from "../base/error.js";
import { matchName } from "../base/names.js";
import { inspectorOf } from "../checks/inspector.js";
import { evaluate } from "../evaluate/evaluate.js";
import { findMeasure, namesUpTo } from "../evaluate/measures.js";
import { nameOf, parseQuantity } from "../evaluate/quantity-name.js";
import { type Answer, deliver, poseQuestion, type Question, type QuestionOptions } from "../evaluate/question.js";
import { inProcessRunner } from "../evaluate/runner.js";
import type { Game } from "../game/define-game.js";
import { goalName } from "../game/goal.js";
import { LEARNED } from "../game/players.js";
import type { Progress, Report } from "../game/report.js";
import { checkRules } from "../game/resolve-rules.js";
import type { Rules, RuleValues } from "../rules/rule.js";
import { shareOut } from "../rules/sums.js";

export interface StudyOptions<R extends Rules = Rules> extends QuestionOptions<R> {
  /** Simulate every point, even where it could be solved: quicker for a large game. */
  simulate?: boolean;
}

const UNCHANGED = "the starting rules";
const CARRIED = {
  message: `To save time, "${LEARNED}" went on from what it had learned at another point, so odds may differ a little.`,
};

export class Study {
  /** Its rules are the starting ones, which the game may reject. */
  readonly question: Question;
  private readonly queue: LimitFunction;
  /** Those of `measures()` that the study is about. At a point where no fight reports one, it is not 0. */
  private readonly expected: string[] = [];
  private readonly told = new Set<string>();
  private progress: Progress = { unit: "points", done: 0 };

  constructor(
    readonly game: Game,
    readonly options: StudyOptions,
    /** A study that this is part of, and takes turns with. */
    whole?: Study,
  ) {
    if (options === undefined) throw new FairfightError('Say what to vary, as in { vary: ["health"] }.');
    // The checks know a game by its identity, so the runner must have the game itself, not this lenient copy.
    const runner = options.runner ?? inProcessRunner(game);
    const posed = poseQuestion({ ...game, check: undefined, sums: undefined }, { ...options, runner });
    inspectorOf(game)?.beforeStudy(posed);
    // One point can take many seconds, during which a progress line should still be seen to live.
    const onProgress = options.onProgress && (() => this.tellProgress(this.progress.done, this.progress.total));
    this.question = {
      ...posed,
      game,
      method: options.simulate ? "simulation" : "any",
      watch: { signal: options.signal, onProgress },
    };
    this.queue = whole?.queue ?? pLimit(posed.runner.threads);
  }

  get isStopped(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  /** The starting rules with these changes. The other chances of a sum make up for them. */
  rulesWith(changes: RuleValues): RuleValues {
    return Object.freeze({ ...shareOut(this.game, this.question.rules, changes), ...changes });
  }

  objection(rules: RuleValues): string | undefined {
    return checkRules(this.game, rules);
  }

  /** The proper name of an outcome, a measure or a quantity such as "steps>8", at these points. By default, the goal. */
  async findName(typed: string | undefined, points: readonly RuleValues[]): Promise<string> {
    const allowed = points.filter((rules) => this.objection(rules) === undefined);
    const questions = [...new Set(allowed)].map((rules) => ({ ...this.question, rules }));
    const quantity = typed === undefined ? undefined : parseQuantity(String(typed));
    if (quantity === undefined)
      return this.findMeasure(questions, String(typed ?? goalName(this.question.players.goal)));
    const own = matchName(String(typed), await namesUpTo(questions, quantity.measure));
    if (own !== undefined) return own;
    const measure = await this.findMeasure(questions, quantity.measure);
    if (!this.game.outcomes.includes(measure)) return nameOf({ ...quantity, measure });
    throw new FairfightError(
      `${measure} is an outcome, so it has only a chance. Name it alone, as in --target ${measure}=50% or --show ${measure}.`,
    );
  }

  private async findMeasure(questions: readonly Question[], typed: string): Promise<string> {
    const { name, expected } = await findMeasure(questions, typed);
    this.expected.push(...expected);
    return name;
  }

  /** What `odds` gives for these rules, or `simulate` if that was asked for. As many run at once as there are threads. */
  answer(rules: RuleValues, changes: Partial<Question> = {}): Promise<Answer> {
    return this.queue(() => {
      const question = { ...this.question, rules, expected: this.expected, ...changes };
      question.watch.signal?.throwIfAborted();
      return evaluate(question);
    });
  }

  /** Tells an answer's notices, and puts them in its report. */
  deliver(answer: Answer): Report {
    return deliver(answer, { onNotice: (notice) => this.tell(notice, answer.report.rules) });
  }

  /**
   * Answers each point, with progress. A point that has no answer gives the reason instead, and those that a stop
   * cut off give `undefined`. A fault in the game is thrown, unless the points were our choice, made `around` a start.
   */
  async answerAll(
    points: readonly RuleValues[],
    show: string[],
    around?: Answer,
  ): Promise<(Report | string | undefined)[]> {
    let done = 0;
    this.tellProgress(done, points.length);
    const lanes = pLimit(this.question.runner.threads);
    const attempt = async (rules: RuleValues, changes: Partial<Question>): Promise<Answer | string | undefined> => {
      try {
        const answer = this.isStopped
          ? undefined
          : (this.objection(rules) ?? (await this.answer(rules, { show, ...changes })));
        if (typeof answer !== "object") return answer;
        const notices = changes.carried && answer.lesson ? [...answer.notices, CARRIED] : answer.notices;
        return { ...answer, report: this.deliver({ ...answer, notices }) };
      } catch (error) {
        if (this.isStopped) return undefined;
        if (around && isFaultOfPoint(error)) this.tellSkipped(rules, error);
        if ((around && isFaultOfPoint(error)) || isNoAnswer(error)) return error.message;
        lanes.clearQueue();
        if (!(error instanceof FairfightError)) throw error;
        throw new FairfightError(`${error.message}\nThat was with ${this.describeChanges(rules)}.`, error);
      } finally {
        this.tellProgress(++done, points.length);
      }
    };
    // One point goes ahead, so that what the others take from it is the same on any number of threads.
    const ahead = around === undefined ? points.length >> 1 : undefined;
    const guide = ahead === undefined ? around : await attempt(points[ahead], {});
    const advice = typeof guide === "object" ? { carried: guide.lesson, isDoubtful: guide.wasOutOfReach } : {};
    return lanes.map(points, async (rules, index) => {
      // A player goes on practising at the other points, so it must here too, or this point would lag behind them.
      const isAnswered = index === ahead && (advice.carried === undefined || points.length === 1);
      if (index === ahead && !isAnswered) done--;
      const answer = isAnswered ? guide : ((await attempt(rules, advice)) ?? (index === ahead ? guide : undefined));
      return typeof answer === "object" ? answer.report : answer;
    });
  }

  tellProgress(done: number, total?: number): void {
    this.progress = { unit: "points", done, total };
    if (!this.isStopped) this.options.onProgress?.(this.progress);
  }

  /** Passes a notice on, unless one that begins like it, in other figures, has been. `rules` are those of the point it is about. */
  tell(notice: Notice, rules = this.question.rules): void {
    const gist = notice.message.split("\n")[0].replace(/\d[\d,.]*/g, "");
    if (this.told.has(gist)) return;
    this.told.add(gist);
    const changes = this.describeChanges(rules);
    const place = changes === UNCHANGED ? "" : `\nThat was first met with ${changes}.`;
    this.options.onNotice?.({ ...notice, message: notice.message + place });
  }

  tellSkipped(rules: RuleValues, { message, trace }: FairfightError): void {
    this.tell({ message: `${message}\nSo some values were skipped, such as ${this.describeChanges(rules)}.`, trace });
  }

  /** As `--set` takes them. */
  describeChanges(rules: RuleValues): string {
    const changes = Object.entries(rules).filter(([name, value]) => value !== this.question.rules[name]);
    return changes.map(([name, value]) => `${name}=${value}`).join(" ") || UNCHANGED;
  }
}

/** Whether the game broke at one point's values alone. State that leaks between games spoils every point. */
export function isFaultOfPoint(error: unknown): error is FairfightError {
  return error instanceof FairfightError && error.kind !== "leak";
}
