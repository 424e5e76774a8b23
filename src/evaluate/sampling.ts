import { describePlayers, resolveGoal } from "../game/players.js";
import type { Report } from "../game/report.js";
import { emptySample, mergeSample, type Sample } from "../simulate/sample.js";
import { summarize } from "../simulate/statistics.js";
import type { Question } from "./question.js";

const FEWEST_GAMES_IN_BLOCK = 250;
const MOST_GAMES_IN_BLOCK = 250_000;
const USUAL_BLOCKS = 50;

/**
 * Plays the question's games on all the runner's threads. The blocks depend on the number of games alone and
 * are merged in order, so the thread count changes no digit. Gives `undefined` if `best` meets a decision.
 */
export async function sampleInBlocks(question: Question): Promise<Sample | undefined> {
  const { game, rules, players, games, seed, runner, watch } = question;
  const blockSize = Math.min(MOST_GAMES_IN_BLOCK, Math.max(FEWEST_GAMES_IN_BLOCK, Math.ceil(games / USUAL_BLOCKS)));
  const total = emptySample(game.outcomes.length);
  const running: Promise<{ sample?: Sample }>[] = [];
  let firstGame = 0;
  while (total.games < games) {
    // Twice the threads, so that none idles while an earlier block is awaited.
    for (; firstGame < games && running.length < 2 * runner.threads - 1; firstGame += blockSize) {
      const block = { seed, firstGame, games: Math.min(blockSize, games - firstGame) };
      const result = runner.run({ kind: "simulate", rules, players, block }, { signal: watch.signal });
      // If an earlier block fails, nobody awaits this one.
      result.catch(() => {});
      running.push(result);
    }
    const sample = (await running.shift())?.sample;
    if (sample === undefined) return undefined;
    mergeSample(total, sample);
    watch.onProgress?.({ unit: "games", done: total.games, total: games });
  }
  return total;
}

export function sampleReport({ game, rules, players, games, seed }: Question, sample: Sample): Report {
  const figures = summarize(game, sample);
  const goal = resolveGoal(game, players.goal, Object.keys(figures.measures));
  const who = describePlayers({ ...players, goal }, sample);
  return { game: game.name, rules, method: "simulation", ...who, games, seed, ...figures };
}
