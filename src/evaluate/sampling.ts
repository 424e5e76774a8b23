import { FairfightError, grouped, type Notice } from "../base/error.js";
import { inline } from "../base/inlining.js";
import { UNSOLVED } from "../chain/best-player.js";
import { describePlayers } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import { type Conditional, meansIn, type Report } from "../game/report.js";
import { rarestSeen, wilson } from "../simulate/interval.js";
import type { Log } from "../simulate/log.js";
import { emptySample, mergeSample, type Sample } from "../simulate/sample.js";
import { summarize } from "../simulate/statistics.js";
import type { JobResults, Knowledge } from "./job.js";
import { type Answer, DEFAULT_GAMES, type Question } from "./question.js";

/** The first block shows how long a game is, which sizes the others. */
const FIRST_GAMES = 20;
const USUAL_BLOCKS = 50;
const STEPS_IN_BLOCK = { fewest: 2000, most: 2e6 };
/** What a simulation that nobody asked for may take. */
const MOST_STEPS = 1e8;

/** Gives `undefined` if a strategy meets a decision without the knowledge that it needs. */
export async function simulatedAnswer(question: Question, knowledge: Knowledge = {}): Promise<Answer | undefined> {
  const logs: Log[] = [];
  const notices: Notice[] = [];
  // A whole step, with its helpers and its dice, is then compiled into the loop that plays, which saves up to a fifth.
  inline("much");
  const sample = await sampleInBlocks(question, knowledge, logs, notices).finally(() => inline("usual"));
  if (sample === undefined) return undefined;
  const report = sampleReport(question, sample);
  const kept = { ...(question.isLogged && { logs }), ...(question.wantsPolicy && { policy: knowledge.policy }) };
  return {
    report,
    conditional: conditionalOf(question, sample),
    notices: [...noticesOf(question, sample, report), ...notices],
    cellsRead: sample.cellsRead,
    ...kept,
  };
}

/**
 * Plays the question's games on all the runner's threads. The blocks don't depend on the threads and are merged in
 * order, so their count changes no digit.
 */
async function sampleInBlocks(
  question: Question,
  knowledge: Knowledge,
  logs: Log[],
  notices: Notice[],
): Promise<Sample | undefined> {
  const { game, rules, players, seed, given, isLogged, runner, watch } = question;
  const total = emptySample(game.outcomes.length);
  const running: Promise<JobResults["simulate"]>[] = [];
  let games = Math.min(FIRST_GAMES, question.games ?? DEFAULT_GAMES);
  let blockSize = games;
  for (let firstGame = 0; total.games < games; ) {
    // Twice the threads, so that none idles while an earlier block is awaited.
    while (firstGame < games && running.length < 2 * runner.threads - 1) {
      const block = { seed, firstGame, games: Math.min(blockSize, games - firstGame) };
      const result = runner.run(
        {
          kind: "simulate",
          rules,
          players,
          block,
          given,
          isLogged,
          notesReads: question.budget.notesReads,
          ...knowledge,
        },
        { signal: watch.signal },
      );
      // If an earlier block fails, nobody awaits this one.
      result.catch(() => {});
      running.push(result);
      firstGame += block.games;
    }
    const { sample, log, notices: found = [] } = (await running.shift()) ?? {};
    if (sample === undefined) return undefined;
    if (total.games === 0) notices.push(...found);
    if (total.games === 0) ({ games, blockSize } = sizeBlocks(question, sample));
    mergeSample(total, sample);
    if (log !== undefined) logs.push(log);
    tellEstimate(question, total);
    watch.onProgress?.({ unit: "games", done: total.games, total: games });
  }
  return total;
}

function tellEstimate(question: Question, sample: Sample): void {
  try {
    question.onEstimate?.(sampleReport(question, sample));
  } catch (error) {
    // The games so far may lack a rare tally that the question names. The whole sample will tell.
    if (!(error instanceof FairfightError)) throw error;
  }
}

function sampleReport({ game, rules, players, seed, show }: Question, sample: Sample): Report {
  const figures = summarize(game, sample, show);
  const who = describePlayers(game, players, sample, meansIn(figures));
  return { game: game.name, rules, method: "simulation", ...who, games: sample.games, seed, ...figures };
}

function conditionalOf({ game, show, given }: Question, { games, given: met }: Sample): Conditional | undefined {
  if (given === undefined || met === undefined) return undefined;
  const { outcomes, endless, measures } = summarize(game, met, show);
  const share = { name: given.name, ...wilson(met.games, games), games: met.games };
  return { given: share, method: "simulation", outcomes, endless, measures };
}

function sizeBlocks({ games: asked, method, budget }: Question, first: Sample): { games: number; blockSize: number } {
  const steps = 1 + (first.tallies.get(STEPS)?.mean ?? 0);
  const affordable = method === "any" ? Number((((budget.share ?? 1) * MOST_STEPS) / steps).toPrecision(1)) : Infinity;
  const games = asked ?? Math.max(FIRST_GAMES, Math.min(DEFAULT_GAMES, affordable));
  const stepsInBlock = Math.min(STEPS_IN_BLOCK.most, Math.max(STEPS_IN_BLOCK.fewest, (games * steps) / USUAL_BLOCKS));
  return { games, blockSize: Math.ceil(stepsInBlock / steps) };
}

function noticesOf(question: Question, { games, unsolved }: Sample, { measures }: Report): Notice[] {
  // Many games have a fixed length, which needs no telling.
  const steady = Object.keys(measures).filter((name) => name !== STEPS && measures[name].low === null);
  const rarity = grouped(Math.round(Number((1 / rarestSeen(games)).toPrecision(2))));
  const messages = [
    steady.length > 0 &&
      games > 1 &&
      `${steady.join(", ")} never varied in ${grouped(games)} games. Something rarer than 1 game in ${rarity} could have been missed, and could change the mean.`,
    games < (question.games ?? DEFAULT_GAMES) &&
      `The games are long, so only ${grouped(games)} were played. Ask for more with --games.`,
    unsolved > 0 && `The best play chose at random ${grouped(unsolved)} times, each time in ${UNSOLVED}.`,
  ];
  return messages.filter((message) => message !== false).map((message) => ({ message }));
}
