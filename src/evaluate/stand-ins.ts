import { highest } from "../base/collections.js";
import { type FairfightError, isNoAnswer, type Notice, quote } from "../base/error.js";
import { FIRST_NAMED, PLAYER, RIVAL, type Seat } from "../game/decision.js";
import { type Goal, goalName, goalScores } from "../game/goal.js";
import {
  BEST,
  hasView,
  isLearned,
  isWorkedOut,
  LEARNED,
  type Players,
  RANDOM,
  resolveGoal,
  seatsThatChoose,
  strategiesOf,
} from "../game/players.js";
import { meansIn, type Report } from "../game/report.js";
import { seatsIn, type Team, teamsOf } from "../game/seats.js";
import { baseOf, skillOf, withSkill } from "../game/skill.js";
import type { Lesson } from "./job.js";
import { doubtsAbout, learnedAnswer, lessonFor } from "./lessons.js";
import { type Answer, type Question, withEstimates } from "./question.js";
import { viewStandIn } from "./view-lessons.js";

type Evaluate = (question: Question) => Promise<Answer>;

/** Stands in for `best` when it is out of reach. For one seat or team, against fixed play, that gives a floor. */
export async function strongestStandIn(question: Question, evaluate: Evaluate): Promise<Answer> {
  const { game, rules, players } = question;
  const asked = withEstimates(question, (report) => ({ ...report, standsIn: true }));
  const answer = await (hasView(game, rules) ? viewStandIn : openStandIn)(asked, evaluate);
  const { report } = answer;
  const names = strategiesOf(game, players);
  const teams = teamsWorkedOut(question, report);
  // With slips, or as `learned`, the strategy that was asked for may do worse than its stand-in.
  if (teams.length !== 1 || teams[0].seats.some((seat) => names[seat] !== BEST)) return answer;
  return { ...answer, report: { ...report, floor: goalOf(question, report, teams[0].goal) } };
}

/**
 * Measures `learned` and each of the game's own strategies, against each for the rival, and answers for the one whose
 * worst result is best. At a glance there is no time to learn.
 */
async function openStandIn(question: Question, evaluate: Evaluate): Promise<Answer> {
  const { game } = question;
  const { lesson, notices } = await tryToLearn(question);
  const own = Object.keys(game.strategies);
  const others = [...new Set([...own, ...(lesson ? [LEARNED] : [])])];
  const needsStandIn = (name: string): boolean => baseOf(name) === BEST || (isLearned(game, name) && !lesson);
  const lineups = lineupsFor(question, others.length > 0 ? others : [RANDOM], needsStandIn);
  // Between them they get half the effort of one answer.
  const pairs = seatsThatChoose(game).includes(RIVAL) ? lineups.flat().length : lineups.length;
  const budget = { ...question.budget, share: (question.budget.share ?? 1) / (2 * pairs) };
  let failure: FairfightError | undefined;
  let learned: Answer | undefined;
  const measure = async (lineup: Players): Promise<Answer | undefined> => {
    const one = { ...question, players: lineup };
    const learns = lesson !== undefined && strategiesOf(game, lineup).some((name) => isLearned(game, name));
    try {
      const answer = await (learns ? learnedAnswer(one, { lesson }) : evaluate({ ...one, budget }));
      if (learns) learned = answer;
      return answer;
    } catch (error) {
      if (!isNoAnswer(error)) throw error;
      failure = error;
      notices.push({ message: `The strategy ${quote(lineup.strategy)} couldn't be measured. ${error.message}` });
      return undefined;
    }
  };

  const worstCases: Answer[] = [];
  for (const againstEachRival of lineups) {
    const replies: Answer[] = [];
    for (const lineup of againstEachRival) {
      const reply = await measure(lineup);
      if (reply !== undefined) replies.push(reply);
      if (reply !== undefined && reply.report.rival === undefined) break;
    }
    if (replies.length > 0) worstCases.push(highest(replies, ({ report }) => -worth(report, goalOf(question, report))));
  }
  if (worstCases.length === 0) throw failure;

  const teams = teamsWorkedOut(question, worstCases[0].report);
  const aimOf = (report: Report): Goal => goalOf(question, report, report.strategies && teams[0]?.goal);
  // Where several teams all play alike, one's odds say nothing of how well they play. `learned` at least adapts.
  const isRanked = teams.length < 2 || worstCases[0].report.strategies === undefined;
  const strongest = isRanked
    ? highest(worstCases, ({ report }) => worth(report, aimOf(report)))
    : (learned ?? worstCases[0]);
  const { report } = strongest;
  const doubts = lesson && learned && !strongest.lesson ? doubtsAbout(question, lesson, learned.report) : [];
  return {
    ...strongest,
    report: {
      ...report,
      ...(report.strategies === undefined && { goal: goalOf(question, report) }),
      standsIn: true,
    },
    notices: [
      ...notices,
      ...strongest.notices,
      ...doubts,
      { message: describeStandIn(report, isRanked ? others : []) },
    ],
    lesson,
  };
}

/** A list for each candidate in the player's seat, or in all the seats of `toMove()`, with each as the rival. */
function lineupsFor(
  { game, players }: Question,
  candidates: readonly string[],
  needsStandIn: (name: string) => boolean,
): Players[][] {
  const seats = seatsThatChoose(game);
  const names = strategiesOf(game, players);
  const isNamed = seats.some((seat) => seat >= FIRST_NAMED);
  const replace = (name: string, by: string): string => (needsStandIn(name) ? withSkill(by, skillOf(name)) : name);
  const candidatesFor = (some: Seat[]): readonly string[] =>
    some.some((seat) => needsStandIn(names[seat])) ? candidates : candidates.slice(0, 1);
  return candidatesFor(isNamed ? seats : [PLAYER]).map((candidate) => {
    const lineup = { ...players, strategy: replace(players.strategy, candidate) };
    if (!isNamed) return candidatesFor([RIVAL]).map((rival) => ({ ...lineup, rival: replace(players.rival, rival) }));
    const strategies = Object.fromEntries(seats.map((seat) => [game.seatNames[seat], replace(names[seat], candidate)]));
    return [{ ...lineup, strategies, rival: players.rival === players.strategy ? lineup.strategy : players.rival }];
  });
}

/** Of the seats that decided in a report, those that were to play `best` or `learned`. */
function teamsWorkedOut({ game, players }: Question, { strategy, rival, strategies = {} }: Report): Team[] {
  const named = game.seatNames.slice(FIRST_NAMED).map((name) => Object.hasOwn(strategies, name));
  const seated = seatsIn([strategy !== undefined, rival !== undefined, ...named]);
  const names = strategiesOf(game, players);
  return teamsOf(
    game,
    players,
    seated,
    seated.filter((seat) => isWorkedOut(game, names[seat])),
  );
}

async function tryToLearn(question: Question): Promise<{ lesson?: Lesson; notices: Notice[] }> {
  if (question.method === "glance" || !isLearned(question.game, LEARNED)) return { notices: [] };
  try {
    return { lesson: await lessonFor(question), notices: [] };
  } catch (error) {
    if (!isNoAnswer(error)) throw error;
    return { notices: [{ message: `The game can't be learned. ${error.message}`, trace: error.trace }] };
  }
}

function describeStandIn({ strategy, rival, strategies = {} }: Report, candidates: readonly string[]): string {
  const names = [strategy, rival, ...new Set(Object.values(strategies))]
    .filter((name) => name !== undefined)
    .map(quote);
  const standing = candidates.length > 1 ? `, the strongest of ${candidates.join(", ")}` : "";
  return `The best play is out of reach, so this is for ${names.join(" against ")}${standing}. The best play may do better.`;
}

function goalOf({ game, players }: Question, { measures }: Report, goal = players.goal): Goal {
  return resolveGoal(game, goal, meansIn({ measures }));
}

/** How well a report does by a goal. */
function worth(report: Report, goal: Goal): number {
  const name = goalName(goal);
  const sign = "maximize" in goal ? 1 : -1;
  if (Object.hasOwn(report.outcomes, name)) return sign * report.outcomes[name].probability;
  const scores = Object.entries(goalScores(goal) ?? {});
  if (scores.length > 0)
    return sign * scores.reduce((sum, [end, score]) => sum + score * report.outcomes[end].probability, 0);
  // A measure counts only for strategies that end the fight.
  const { mean } = report.measures[name];
  return mean === null || report.endless > 0 ? Number.NEGATIVE_INFINITY : sign * mean;
}
