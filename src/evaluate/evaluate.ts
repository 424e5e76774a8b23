// The one order of fallbacks: solve, else simulate, and where `best` is out of reach, have the strongest other
// strategy stand in. Each step down leaves a notice that says why.

import { FairfightError, isNoAnswer, type Notice } from "../base/error.js";
import type { Policy } from "../chain/policy.js";
import {
  BEST,
  hasView,
  isLearned,
  isSaved,
  isSlippingBest,
  isWorkedOut,
  LEARNED,
  mapStrategies,
  seatsThatChoose,
  strategiesIn,
  strategiesOf,
} from "../game/players.js";
import type { Conditional, Report } from "../game/report.js";
import { reportGiven } from "./conditional.js";
import type { Solved } from "./exact.js";
import { learnedAnswer, lessonFor } from "./lessons.js";
import { withMeasures } from "./quantity.js";
import { type Answer, type Question, withEstimates } from "./question.js";
import { simulatedAnswer } from "./sampling.js";
import { gamesForSaved, noticesOfSaved, savedIn } from "./saved-players.js";
import { strongestStandIn } from "./stand-ins.js";
import { shownForTargets, verdictsOn } from "./verdicts.js";
import { provedAnswer } from "./view-lessons.js";

const SHARE_IN_DOUBT = 0.05;

/** The best answer that the question's method allows, judged by the game's targets. */
export async function evaluate(question: Question): Promise<Answer> {
  const { game, show, expected, given } = question;
  if (given !== undefined) {
    // The targets and the estimates are for all fights.
    const found = await bestAnswer({ ...question, onEstimate: undefined });
    const report = reportGiven(withMeasures(found.report, expected), given, found.conditional as Conditional);
    return after(noticesOfSaved(question, found.report), { ...found, report, whole: found.report });
  }
  const judged = (report: Report): Report => (game.targets ? { ...report, targets: verdictsOn(report, game) } : report);
  const asked = { ...question, show: [...new Set([...show, ...shownForTargets(game)])] };
  const found = await bestAnswer(withEstimates(asked, judged));
  return after(noticesOfSaved(question, found.report), {
    ...found,
    report: judged(withMeasures(found.report, expected)),
  });
}

async function bestAnswer(question: Question): Promise<Answer> {
  const { game, players, method } = question;
  if ((method === "any" || method === "exact" || question.games === undefined) && savedIn(question).length > 0)
    return simulateSaved(question);
  const slips = strategiesOf(game, players).map(isSlippingBest);
  if (slips.includes(true) && !players.bestPlay && seatsThatChoose(game).some((seat) => slips[seat]))
    return solveThenSlip(question);
  const learns = strategiesOf(game, players).map((name) => isLearned(game, name));
  if (learns.includes(true) && seatsThatChoose(game).some((seat) => learns[seat])) return learnThenSimulate(question);
  if (method === "simulation" || method === "glance")
    return (await simulatedAnswer(question)) ?? solveThenSimulate(question);

  const { isDoubtful, ...trusted } = question;
  const { budget } = question;
  const attempt = isDoubtful ? { ...question, budget: { ...budget, share: SHARE_IN_DOUBT } } : question;
  const { report, looseReport, conditional, notices, rulesRead, policy } = await solved(attempt, question.wantsPolicy);
  if (report !== undefined) return { report, conditional, notices, rulesRead, policy };
  const bounds = looseReport && { report: looseReport, conditional, notices };
  if (method === "exact") return bounds ?? Promise.reject(noExactAnswer(notices));

  const isHurried = budget.quickWork !== undefined;
  try {
    const next = (await simulatedAnswer(question)) ?? (!isHurried && (await strongestStandIn(trusted, bestAnswer)));
    if (next) return { ...after(notices, next), wasOutOfReach: true };
  } catch (error) {
    // A fight that can go on for ever can't be simulated, so wide bounds or more patience are all there is.
    if (!isNoAnswer(error)) throw error;
    if (!isHurried && !isDoubtful) return bounds ?? Promise.reject(error);
  }
  return bestAnswer(unhurried(trusted));
}

/** Has the exact engine try the question. With `wantsPolicy`, it hands back the best play too. */
export function solved(
  { rules, players, budget, show, given, runner, watch }: Question,
  wantsPolicy = false,
): Promise<Solved> {
  return runner.run({ kind: "solve", rules, players, budget, show, given, wantsPolicy }, watch);
}

/** Solves the question only to learn how `best` plays. */
function solvedForPolicy(question: Question): Promise<Solved> {
  return solved({ ...unhurried(question), show: [], given: undefined }, true);
}

/** `best` has decisions to make, which must be solved before they can be played. */
async function solveThenSimulate(question: Question): Promise<Answer> {
  if (question.method === "glance") return strongestStandIn(question, bestAnswer);
  const { report, policy, notices } = await solvedForPolicy(question);
  const simulated = policy && (await simulatedAnswer(question, { policy }));
  // The solver took any saved player for one who plays best, so its proof is of other play.
  if (simulated && report?.gain !== undefined && savedIn(question).length === 0) simulated.report.gain = report.gain;
  return after(notices, simulated ?? (await strongestStandIn(question, bestAnswer)));
}

/** The best play is solved as if nobody slipped. Following that, with slips, is then a fixed strategy like any other. */
async function solveThenSlip(question: Question): Promise<Answer> {
  const { players, method } = question;
  if (method === "glance") return strongestStandIn(question, bestAnswer);
  const { report, policy: bestPlay, notices, rulesRead } = await solvedForPolicy(question);
  if (bestPlay === undefined && method === "exact") throw noExactAnswer(notices);
  if (bestPlay === undefined) return after(notices, await strongestStandIn(question, bestAnswer));
  const answer = await bestAnswer({ ...question, players: { ...players, bestPlay } });
  const isOneOfSeveral = report?.method === "equilibrium" && answer.report.method !== "equilibrium";
  const message = `Here "${BEST}" is one stable way for all the seats to play. Others may be as stable, and give other odds.`;
  return after(isOneOfSeveral ? [...notices, { message }] : notices, { ...answer, bestPlay, rulesRead });
}

async function simulateSaved(question: Question): Promise<Answer> {
  const { game, rules, players, method, budget, runner, watch } = question;
  if (method === "exact") throw noExactAnswer([{ message: "The odds of a saved player can only be simulated." }]);
  const games = gamesForSaved(question);
  const answer = await bestAnswer({ ...question, method: method === "any" ? "simulation" : method, games });
  const needsMore = strategiesIn(answer.report).some((name) => isWorkedOut(game, name) && !isSaved(game, name));
  if (method !== "any" || needsMore || !hasView(game, rules)) return answer;
  return {
    ...answer,
    report: { ...answer.report, ...(await runner.run({ kind: "gain", rules, players, budget }, watch)) },
  };
}

/** What the learned player does depends on what it has seen in this game, so its odds can only be simulated. */
async function learnThenSimulate(question: Question): Promise<Answer> {
  const { game, players, method } = question;
  if (method === "glance") return strongestStandIn(question, bestAnswer);
  if (method === "exact") throw noExactAnswer([{ message: `The odds of "${LEARNED}" can only be simulated.` }]);
  const opponent = seatsThatChoose(game).find((seat) => strategiesOf(game, players)[seat] === BEST);
  const answerWith = async (policy?: Policy): Promise<Answer> =>
    hasView(game, question.rules)
      ? provedAnswer(question, policy)
      : learnedAnswer(question, { policy, lesson: await lessonFor(question, policy) });
  if (opponent === undefined) return answerWith();

  const allBest = { ...mapStrategies(players, (name) => (isWorkedOut(game, name) ? BEST : name)), code: undefined };
  const { policy, notices } = await solvedForPolicy({ ...question, players: allBest });
  if (policy === undefined) return after(notices, await strongestStandIn(question, bestAnswer));
  const answer = await answerWith(policy);
  const message = `Here "${BEST}" plays as it would against the best opponent, and doesn't look for the faults of "${LEARNED}".`;
  const hasChosen = strategiesIn(answer.report).includes(BEST);
  return after(hasChosen ? [...notices, { message }] : notices, answer);
}

function after(causes: readonly Notice[], answer: Answer): Answer {
  return { ...answer, notices: [...causes, ...answer.notices] };
}

function unhurried(question: Question): Question {
  return { ...question, budget: { ...question.budget, quickWork: undefined } };
}

function noExactAnswer(notices: readonly Notice[]): FairfightError {
  const message = notices.map((notice) => notice.message).join("\n");
  return new FairfightError(message, { kind: "no-answer", trace: notices.findLast((notice) => notice.trace)?.trace });
}
