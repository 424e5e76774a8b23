// What sweep, balance and levers share: one question, asked of many sets of rule values.

import { FairfightError, type Notice } from "../base/error.js";
import { odds } from "../evaluate/odds.js";
import { poseQuestion, type Question, type QuestionOptions } from "../evaluate/question.js";
import { simulate } from "../evaluate/simulate.js";
import type { Game } from "../game/define-game.js";
import type { Progress, Report } from "../game/report.js";
import { checkRules } from "../game/resolve-rules.js";
import type { Rules, RuleValues } from "../rules/rule.js";
import { shareOut } from "../rules/sums.js";
import { SharingRunner } from "./sharing-runner.js";

export interface StudyOptions<R extends Rules = Rules> extends QuestionOptions<R> {
  /** Simulate every point, even where it could be solved: quicker for a large game. */
  simulate?: boolean;
}

export class Study {
  /** Its rules are the starting ones, which the game's `check` may reject. */
  readonly question: Question;
  private readonly sharingRunner: SharingRunner;
  private readonly told = new Set<string>();
  private progress: Progress = { unit: "points", done: 0 };

  constructor(
    readonly game: Game,
    readonly options: StudyOptions,
  ) {
    if (options === undefined) throw new FairfightError('Say what to vary, as in { vary: ["health"] }.');
    this.question = { ...poseQuestion({ ...game, check: undefined, sums: undefined }, options), game };
    this.sharingRunner = new SharingRunner(game, this.question.runner, this.question.budget.memory);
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

  /** What `odds` gives for these rules, or `simulate` if that was asked for. */
  answer(rules: RuleValues, overrides: QuestionOptions = {}): Promise<Report> {
    return (this.options.simulate ? simulate : odds)(this.game, {
      ...this.options,
      seed: this.question.seed,
      runner: this.sharingRunner,
      rules,
      // One point can take many seconds, during which a progress line should still be seen to live.
      onProgress: this.options.onProgress && (() => this.tellProgress(this.progress.done, this.progress.total)),
      onNotice: (notice) => this.tell(notice, rules),
      ...overrides,
    });
  }

  tellProgress(done: number, total?: number): void {
    this.progress = { unit: "points", done, total };
    if (!this.isStopped) this.options.onProgress?.(this.progress);
  }

  /** Passes a notice on, unless one like it, in other figures, has been. `rules` are those of the point it is about. */
  tell(notice: Notice, rules = this.question.rules): void {
    const gist = notice.message.replace(/\d[\d,.]*/g, "");
    const place = rules === this.question.rules ? "" : `\nThat was first met with ${this.describeChanges(rules)}.`;
    if (!this.told.has(gist)) this.options.onNotice?.({ ...notice, message: notice.message + place });
    this.told.add(gist);
  }

  tellSkipped(rules: RuleValues, { message, trace }: FairfightError): void {
    this.tell({ message: `${message}\nSo some values were skipped, such as ${this.describeChanges(rules)}.`, trace });
  }

  /** Works on as many items at once as there are threads. After a failure it starts no more. */
  async map<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    let next = 0;
    const lane = async (): Promise<void> => {
      try {
        for (let index = next++; index < items.length; index = next++) results[index] = await work(items[index]);
      } catch (error) {
        next = items.length;
        throw error;
      }
    };
    await Promise.all(Array.from({ length: this.question.runner.threads }, lane));
    return results;
  }

  /**
   * Answers each point, with progress. A point that has no answer gives the reason instead, and those that a stop
   * cut off give `undefined`. A fault in the game is thrown, unless the points were our choice and not the user's.
   */
  async answerAll(points: readonly RuleValues[], { areOurs = false } = {}): Promise<(Report | string | undefined)[]> {
    let done = 0;
    this.tellProgress(done, points.length);
    return this.map(points, async (rules) => {
      try {
        return this.isStopped ? undefined : (this.objection(rules) ?? (await this.answer(rules)));
      } catch (error) {
        if (this.isStopped) return undefined;
        if (!(error instanceof FairfightError)) throw error;
        if (areOurs && rules === this.question.rules) throw error;
        if (areOurs) this.tellSkipped(rules, error);
        if (areOurs || error.kind === "no-answer") return error.message;
        throw new FairfightError(`${error.message}\nThat was with ${this.describeChanges(rules)}.`, error);
      } finally {
        this.tellProgress(++done, points.length);
      }
    });
  }

  /** As `--set` takes them. */
  describeChanges(rules: RuleValues): string {
    const changes = Object.entries(rules).filter(([name, value]) => value !== this.question.rules[name]);
    return changes.map(([name, value]) => `${name}=${value}`).join(" ") || "the starting rules";
  }
}
