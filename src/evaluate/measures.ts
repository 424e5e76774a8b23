// A game's measures show only when it runs, so this is the one place that finds out what they are called.
import { isNoAnswer } from "../base/error.js";
import { findName, matchName, nearestName } from "../base/names.js";
import { goalScores, SCORE } from "../game/goal.js";
import { RANDOM } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import { evaluate } from "./evaluate.js";
import type { Question } from "./question.js";

const GLANCE_GAMES = 200;
/** A name that is one slip from a known one is most likely a slip, and isn't worth a long search. */
const SHARE_FOR_A_SLIP = 0.02;

/** The outcome or measure that `typed` means, at any of these points. It takes every name that `odds` reports there. */
export async function findMeasure(questions: readonly Question[], typed: string): Promise<string> {
  const known = await namesUpTo(questions, typed);
  const isScore =
    known.includes(SCORE) && matchName(typed, [...known, "score"]) === "score" && !known.includes("score");
  return isScore ? SCORE : findName(typed, known, "outcome or measure");
}

/** The names of the outcomes and measures, sought until `wanted` is among them: in a few games, then in full answers. */
export async function namesUpTo(questions: readonly Question[], wanted: string): Promise<string[]> {
  const [{ game, players }] = questions;
  const known = new Set([...game.outcomes, STEPS, ...(goalScores(players.goal) ? [SCORE] : [])]);
  const look = async (question: Question): Promise<void> => {
    if (matchName(wanted, [...known]) !== undefined) return;
    try {
      for (const name in (await evaluate({ ...question, show: [] })).report.measures) known.add(name);
    } catch (error) {
      if (!isNoAnswer(error)) throw error;
    }
  };
  for (const question of questions) await look(glanceAt(question));
  const share = nearestName(wanted, [...known]) === undefined ? 1 : SHARE_FOR_A_SLIP;
  for (const question of questions) await look({ ...question, budget: { ...question.budget, share } });
  return [...known];
}

/** Random play tries every choice. Its goal is no measure, as that may be the very name in doubt. */
function glanceAt(question: Question): Question {
  const players = { strategy: RANDOM, rival: RANDOM, goal: { maximize: question.game.outcomes[0] } };
  return { ...question, players, method: "glance", games: GLANCE_GAMES, watch: { signal: question.watch.signal } };
}
