import { bestOfNamed } from "../../evaluate/named-strategies.js";
import { type Answer, poseQuestion, type Question, type QuestionOptions } from "../../evaluate/question.js";
import { sampleReport } from "../../evaluate/sampling.js";
import type { Game } from "../../game/define-game.js";
import type { Report } from "../../game/report.js";
import { emptySample, mergeSample } from "../../simulate/sample.js";

/** So that every figure has an interval, however slow the game. */
const FEWEST_GAMES = 10;
/** The worker hears that it should stop only when it pauses. */
const MILLISECONDS_BETWEEN_PAUSES = 25;

/**
 * A simulation of as many games as fit in the time. There is none to solve decisions, so the best of the game's own
 * strategies stands in for `best`, under its own name.
 */
export async function estimate(game: Game, options: QuestionOptions, milliseconds: number): Promise<Report> {
  const question = poseQuestion(game, options);
  const share = milliseconds / Math.max(1, Object.keys(game.strategies).length);
  const direct = await playFor(milliseconds, question);
  return (direct ?? (await bestOfNamed(question, [], (standIn) => playFor(share, standIn) as Promise<Answer>))).report;
}

/** Gives `undefined` if `best` meets a decision. */
async function playFor(milliseconds: number, question: Question): Promise<Answer | undefined> {
  const { game, rules, players, seed, runner, watch } = question;
  const total = emptySample(game.outcomes.length);
  const start = performance.now();
  let lastPause = start;
  do {
    // Each block adds a sixteenth, so the last one overruns by no more.
    const games = Math.min(question.games - total.games, Math.max(FEWEST_GAMES, total.games >> 4));
    const block = { seed, firstGame: total.games, games };
    const { sample } = await runner.run({ kind: "simulate", rules, players, block }, watch);
    if (sample === undefined) return undefined;
    mergeSample(total, sample);
    if (watch.signal && performance.now() > lastPause + MILLISECONDS_BETWEEN_PAUSES) {
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
  } while (total.games < question.games && performance.now() < start + milliseconds);
  return { report: sampleReport({ ...question, games: total.games }, total), notices: [] };
}
