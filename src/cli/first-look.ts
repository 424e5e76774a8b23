import { setImmediate, setTimeout } from "node:timers/promises";
import { FairfightError } from "../base/error.js";
import { estimates } from "../evaluate/estimates.js";
import { type OddsOptions, odds } from "../evaluate/odds.js";
import { type Answer, deliver, poseQuestion } from "../evaluate/question.js";
import { Scheduler } from "../evaluate/runner.js";
import { namedFigure } from "../format/figure.js";
import { standInOf } from "../format/floor.js";
import type { Game } from "../game/define-game.js";
import { goalName } from "../game/goal.js";
import type { Report } from "../game/report.js";
import { INTERRUPTED } from "./messages.js";
import { showEstimate } from "./progress.js";
import { printable } from "./terminal.js";

/** In milliseconds: most games are solved before the first, and after the last the cores belong to the real work. */
const ESTIMATING = { from: 400, until: 4000 };

/**
 * `odds` for someone who is watching. While the runner's threads work, this one simulates and shows what it finds,
 * and Ctrl-C takes that for the answer.
 */
export async function oddsWithFirstLook(game: Game, options: OddsOptions): Promise<Report> {
  const stop = new AbortController();
  const { signal } = stop;
  let latest: Answer | undefined;
  const look = async (): Promise<void> => {
    await setTimeout(ESTIMATING.from, undefined, { signal });
    const until = performance.now() + ESTIMATING.until;
    const runner = new Scheduler(game, { pause: setImmediate });
    const question = poseQuestion(game, { ...options, runner, signal, onProgress: undefined });
    for await (latest of estimates(question)) {
      showEstimate(printable(headline(latest.report, goalName(question.players.goal))));
      if (performance.now() > until) return;
    }
  };
  // Whatever stops the first look, the real work meets too, and reports.
  look().catch(() => {});
  const interrupt = (): void => stop.abort();
  process.once("SIGINT", interrupt);
  try {
    return await odds(game, { ...options, signal });
  } catch (error) {
    if (!signal.aborted) throw error;
    process.once("exit", () => {
      process.exitCode = INTERRUPTED;
    });
    if (latest === undefined) throw new FairfightError("Stopped before anything was found.", { kind: "no-answer" });
    const notices = [{ message: "Stopped. This is the simulation that was made meanwhile." }];
    return deliver({ report: latest.report, notices }, options);
  } finally {
    process.off("SIGINT", interrupt);
    stop.abort();
  }
}

function headline(report: Report, goal: string): string {
  const name =
    Object.hasOwn(report.measures, goal) || Object.hasOwn(report.outcomes, goal)
      ? goal
      : Object.keys(report.outcomes)[0];
  const { text, interval = text } = namedFigure(report, name);
  return `Simulated ${name}${report.standsIn ? ` (${standInOf(report)})` : ""}: ${interval}. Ctrl-C takes it.`;
}
