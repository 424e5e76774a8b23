import { estimates } from "../../evaluate/estimates.js";
import { poseQuestion, type QuestionOptions } from "../../evaluate/question.js";
import type { Game } from "../../game/define-game.js";
import type { Report } from "../../game/report.js";

/** A simulation of as many games as fit in the time. */
export async function estimate(game: Game, options: QuestionOptions, milliseconds: number): Promise<Report> {
  // The next estimate would take as long as all before it.
  const lastStart = performance.now() + milliseconds / 2;
  let report: Report | undefined;
  for await ({ report } of estimates(poseQuestion(game, options))) {
    if (performance.now() > lastStart) break;
    // The worker hears that it should stop only when it pauses.
    if (options.signal) await new Promise((resolve) => setTimeout(resolve));
  }
  return report as Report;
}
