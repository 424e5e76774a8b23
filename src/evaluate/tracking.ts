import { grouped } from "../base/error.js";
import { type Answer, DEFAULT_GAMES, type Question } from "./question.js";

/** Adds how some fields go to an answer that has its policy. The games are played apart, so no other figure changes. */
export async function withTracks(question: Question, answer: Answer, names: readonly string[]): Promise<Answer> {
  const { rules, seed, given, games: asked, runner, watch } = question;
  const { report, whole = report, policy, lesson, bestPlay } = answer;
  // Those who played may be stand-ins.
  const { strategy = question.players.strategy, rival = question.players.rival, strategies } = report;
  const players = { ...question.players, strategy, rival, bestPlay, ...(strategies && { strategies }) };
  const tracking = {
    names,
    tallies: report.tallies ?? [],
    given,
    games: report.games ?? asked ?? DEFAULT_GAMES,
    mayPlayFewer: asked === undefined,
    mayStall: whole.endless > 0,
  };
  const job = { kind: "track", rules, seed, players, policy, lesson, ...tracking } as const;
  const { tracks, games, played } = await runner.run(job, watch);
  const message = `None of the ${grouped(played)} sampled games had ${given?.name}, so there is nothing to track. More --games may find some.`;
  return {
    ...answer,
    report: { ...report, tracks, tracked: { games, seed } },
    notices: games === 0 ? [...answer.notices, { message }] : answer.notices,
  };
}
