import { FairfightError, isNoAnswer } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import type { Rules } from "../rules/rule.js";
import { bestOfNamed } from "./named-strategies.js";
import { type Answer, deliver, poseQuestion, type Question, type QuestionOptions } from "./question.js";
import { sampleInBlocks, sampleReport } from "./sampling.js";

export interface OddsOptions<R extends Rules = Rules> extends QuestionOptions<R> {
  /** Fail instead of simulating. */
  exact?: boolean;
}

/** The best answer within reach: exact, else bounded, else simulated. The report's `method` says which. */
export async function odds<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: OddsOptions<NoInfer<R>> = {},
): Promise<Report<R, Outcome>> {
  const question = poseQuestion(game, options);
  const answer = await (options.exact ? exactAnswer(question) : bestAnswer(question));
  return deliver(answer, options) as Report<R, Outcome>;
}

async function exactAnswer({ rules, players, budget, runner, watch }: Question): Promise<Answer> {
  const {
    looseReport,
    report = looseReport,
    notices,
  } = await runner.run({ kind: "solve", rules, players, budget }, watch);
  if (report !== undefined) return { report, notices };
  const message = notices.map((notice) => notice.message).join("\n");
  throw new FairfightError(message, { kind: "no-answer", trace: notices.findLast((notice) => notice.trace)?.trace });
}

async function bestAnswer(question: Question): Promise<Answer> {
  const { rules, players, budget, runner, watch } = question;
  const { report, looseReport, notices } = await runner.run({ kind: "solve", rules, players, budget }, watch);
  if (report !== undefined) return { report, notices };
  try {
    const sample = await sampleInBlocks(question);
    if (sample === undefined) return await bestOfNamed(question, notices, bestAnswer);
    return { report: sampleReport(question, sample), notices };
  } catch (error) {
    // A fight that can go on for ever can't be simulated, so wide bounds are all there is.
    const isEndless = isNoAnswer(error);
    if (isEndless && looseReport !== undefined) return { report: looseReport, notices };
    throw error;
  }
}
