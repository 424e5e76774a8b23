// How much `learned` may practise, and how many games it is then measured on.
import { highest } from "../base/collections.js";
import { grouped, type Notice, quote } from "../base/error.js";
import type { Policy } from "../chain/policy.js";
import { RIVAL } from "../game/decision.js";
import { goalName } from "../game/goal.js";
import { hasView, isLearned, LEARNED } from "../game/players.js";
import type { Report } from "../game/report.js";
import { FULL_EFFORT } from "../learn/learn.js";
import type { Estimate, Learned } from "../learn/learned.js";
import { SECOND } from "../learn/meter.js";
import { payoffOf } from "../learn/payoff.js";
import { isClearlyAbove } from "../learn/trial.js";
import type { Knowledge, LearnJob, Lesson } from "./job.js";
import { type Answer, DEFAULT_GAMES, type Question } from "./question.js";
import { simulatedAnswer } from "./sampling.js";

/** It doesn't follow the threads, so that their count changes no answer. */
const RUNS = 2;
/** What was learned at another point is adjusted with this part of the effort, as many times as it needs. */
const ADJUSTMENTS = 4;
/** A search asks of many points. Most need only adjust what was learned at the last, which takes less still. */
const HURRIED_EFFORT = 2 * SECOND;
const EFFORT_TO_MEASURE = 7 * SECOND;
const FEWEST_GAMES = 1000;

/** Has each seat that lacks a chooser learn to play. With a policy, `best` has one. */
export function lessonFor(question: Question, policy?: Policy): Promise<Lesson> {
  const { game, rules, seed, budget, carried, runner, watch } = question;
  // Every reply to the best mix is as good as another, so only an opponent that adapts teaches a player to mix.
  const isSecret = policy?.menus.some(({ player, rival }) => player.length > 0 && rival.length > 0);
  const players = isSecret ? { ...question.players, strategy: LEARNED, rival: LEARNED } : question.players;
  const effort = budget.quickWork === undefined ? FULL_EFFORT * (budget.share ?? 1) : HURRIED_EFFORT;
  const job: LearnJob = { kind: "learn", rules, players, policy, seed, effort };
  // A player that reads views has no trial to be compared by.
  if (hasView(game, rules)) return runner.run({ ...job, start: carried?.learned }, watch);
  return carried === undefined ? strongestRun(question, job) : adjusted(question, job, carried);
}

/** The learned player looks ahead at every decision, so it is given fewer games than other strategies. */
export async function learnedAnswer(question: Question, knowledge: Knowledge & { lesson: Lesson }): Promise<Answer> {
  const { lesson } = knowledge;
  // What is carried from another point is adjusted with part of the effort, and measured likewise.
  const effort = (EFFORT_TO_MEASURE * (question.budget.share ?? 1)) / (question.carried ? ADJUSTMENTS : 1);
  const affordable = Number((effort / lesson.learned.effortPerGame).toPrecision(1));
  const games = question.games ?? Math.min(DEFAULT_GAMES, Math.max(FEWEST_GAMES, affordable));
  const answer = await simulatedAnswer({ ...question, games }, knowledge);
  if (answer === undefined) throw new Error("The learned player left a decision unmade.");
  return { ...answer, notices: [...answer.notices, ...doubtsAbout(question, lesson, answer.report)], lesson };
}

/** Why the learned player's figures, which `report` has, may be short of what practice can reach. */
export function doubtsAbout(question: Question, { learned, runs = [] }: Lesson, report: Report): Notice[] {
  if (!("trial" in learned)) return [];
  const isImproving = learned.trial.isImproving && question.budget.quickWork === undefined;
  const messages = [
    describeDisagreement(question, learned, runs),
    describeNeverWinning(question, learned, report),
    isImproving && `"${LEARNED}" was still improving when its practice ended. "fairfight train" gives it longer.`,
  ];
  return messages.flatMap((message) => (message ? [{ message }] : []));
}

/** Independent runs guard against one that goes wrong, and show how much luck there is in learning. */
async function strongestRun({ runner, watch }: Question, job: LearnJob): Promise<Lesson> {
  const shares = new Array<number>(RUNS).fill(0);
  const lessons = await Promise.all(
    shares.map((_, run) =>
      runner.run(
        { ...job, run },
        {
          signal: watch.signal,
          onProgress(progress): void {
            shares[run] = progress.done / RUNS;
            watch.onProgress?.({ ...progress, done: Math.floor(shares.reduce((a, b) => a + b)) });
          },
        },
      ),
    ),
  );
  const strongest = highest(lessons, (lesson) => fieldsOf(lesson).trial.strength.mean);
  return { ...strongest, runs: lessons.map((lesson) => fieldsOf(lesson).trial.worth) };
}

/** Every point of a study goes on from one player, until it stops improving, so that they differ by their rules. */
async function adjusted({ runner, watch, budget }: Question, job: LearnJob, carried: Lesson): Promise<Lesson> {
  const experienceOf = (lesson: Lesson): number => fieldsOf(lesson).critics[0].network.examplesSeen;
  let lesson = carried;
  for (let run = RUNS; run < RUNS + ADJUSTMENTS; run++) {
    lesson = await runner.run({ ...job, run, effort: job.effort / ADJUSTMENTS, start: lesson.learned }, watch);
    // Under very different rules it has begun again.
    const isDone = !fieldsOf(lesson).trial.isImproving && experienceOf(lesson) >= experienceOf(carried);
    if (isDone || budget.quickWork !== undefined) break;
  }
  return lesson;
}

/** For a game with no view. */
function fieldsOf({ learned }: Lesson): Learned {
  return learned as Learned;
}

function describeDisagreement({ game }: Question, learned: Learned, runs: readonly Estimate[]): string | undefined {
  if (runs.length < 2) return undefined;
  const [most, least] = [1, -1].map((sign) => highest(runs, ({ mean }) => sign * mean));
  if (!isClearlyAbove(most, least, learned.critics[0].network.isBounded ? learned.critics[0].network.span : most.mean))
    return undefined;
  const { goal } = learned.critics[0];
  const name = goalName(goal);
  const [first, second] = [most, least].map(({ mean }) => {
    const figure = "maximize" in goal ? mean : -mean;
    if (!game.outcomes.includes(name)) return Number(figure.toPrecision(3));
    return `${Number((100 * Math.max(0, Math.min(1, figure))).toFixed(1))}%`;
  });
  const figures = `Two runs of "${LEARNED}" disagreed: in their trials, ${name} came to ${first} and ${second}.`;
  return `${figures} The stronger plays here. Another seed may move the figures by as much, which their ranges leave out.`;
}

function describeNeverWinning({ game }: Question, learned: Learned, report: Report): string | undefined {
  const { strategy = "", outcomes, games = 0 } = report;
  const missed = learned.critics.flatMap(({ seats, goal }) => {
    const { scores } = payoffOf(game, goal);
    if (scores === undefined || (seats.includes(RIVAL) && !isLearned(game, strategy))) return [];
    const prizes = game.outcomes.filter((_, at) => scores[at] === Math.max(...scores));
    return prizes.every((outcome) => outcomes[outcome].probability === 0) ? prizes : [];
  });
  if (missed.length === 0) return undefined;
  const never = `"${LEARNED}" never won: none of its ${grouped(games)} games ended in ${missed.map(quote).join(" or ")}.`;
  return `${never} That doesn't show that it can't be done.`;
}
