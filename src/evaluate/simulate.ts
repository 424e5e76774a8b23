import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import type { Rules } from "../rules/rule.js";
import { bestOfNamed } from "./named-strategies.js";
import { type Answer, deliver, poseQuestion, type Question, type QuestionOptions } from "./question.js";
import { sampleInBlocks, sampleReport } from "./sampling.js";

export type SimulateOptions<R extends Rules = Rules> = QuestionOptions<R>;

/** Plays many games and reports how they went. A seed gives the same report on any number of threads. */
export async function simulate<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: SimulateOptions<NoInfer<R>> = {},
): Promise<Report<R, Outcome>> {
  return deliver(await simulateAnswer(poseQuestion(game, options)), options) as Report<R, Outcome>;
}

async function simulateAnswer(question: Question): Promise<Answer> {
  const sample = await sampleInBlocks(question);
  if (sample !== undefined) return { report: sampleReport(question, sample), notices: [] };

  // `best` has decisions to make. One thread solves them and plays every game, so they are solved only once.
  const { rules, players, seed, games, budget, runner, watch } = question;
  const block = { seed, firstGame: 0, games };
  const { sample: solved, notices } = await runner.run({ kind: "simulate", rules, players, block, budget }, watch);
  if (solved !== undefined) return { report: sampleReport(question, solved), notices };
  return bestOfNamed(question, notices, simulateAnswer);
}
