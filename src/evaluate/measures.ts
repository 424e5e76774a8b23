// A game's measures show only when it runs, so this is the one place that finds out what they are called.
import { FairfightError, isNoAnswer, quote } from "../base/error.js";
import { findName, matchName, nearestName } from "../base/names.js";
import type { Condition } from "../game/condition.js";
import { goalScores, SCORE } from "../game/goal.js";
import { RANDOM } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import { evaluate } from "./evaluate.js";
import { isTest, nameOf, parseQuantity } from "./quantity-name.js";
import type { Question } from "./question.js";

const GLANCE_GAMES = 200;
/** A name that is one slip from a known one is most likely a slip, and isn't worth a long search. */
const SHARE_FOR_A_SLIP = 0.02;

/**
 * The outcome or measure that `typed` means, at any of these points. It takes every name that `odds` reports there.
 * `expected` has the name if it is one of `measures()`, which a fight may leave out.
 */
export async function findMeasure(
  questions: readonly Question[],
  typed: string,
): Promise<{ name: string; expected: string[] }> {
  const kinds = await kindsUpTo(questions, typed);
  const known = [...kinds.keys()];
  const isScore =
    known.includes(SCORE) && matchName(typed, [...known, "score"]) === "score" && !known.includes("score");
  const name = isScore ? SCORE : findName(typed, known, "outcome or measure");
  return { name, expected: kinds.get(name) === "outcome" || kinds.get(name) === "total" ? [] : [name] };
}

/** The fights that `typed` means: an outcome, a boolean measure, or a test of a measure such as "pattern=3-2". */
export async function findCondition(questions: readonly Question[], typed: string): Promise<Condition> {
  const quantity = parseQuantity(typed);
  const kinds = await kindsUpTo(questions, quantity?.measure ?? typed);
  const own = matchName(typed, [...kinds.keys()]);
  const measure = own ?? findName(quantity?.measure ?? typed, [...kinds.keys()], "outcome or measure");
  const kind = kinds.get(measure);
  const test = own === undefined && quantity && isTest(quantity) ? { ...quantity, measure } : undefined;
  if (own !== undefined && kind === "outcome") return { name: own };
  if (own !== undefined && kind === "chance") return { name: own, test: { measure, form: "is", amount: 1 } };
  if (test && kind !== "outcome" && kind !== "total" && (kind !== "text" || test.form === "is"))
    return { name: nameOf(test), test };
  const mends = {
    outcome: `Name the outcome alone, as in --given ${measure}.`,
    chance: `Name the measure alone, as in --given ${measure}.`,
    number: `${measure} is a number, so say which values count, as in --given ${measure}.over0 or --given ${measure}=3.`,
    text: `${measure} is a text, so say which one, as in --given ${measure}=TEXT.`,
    total: `A fight doesn't know its own ${measure}. To pick fights by it, count it in a field, and give that in measures().`,
  };
  throw new FairfightError(`${quote(typed)} can't be a condition.\n${mends[kind as Kind]}`);
}

/** The names of the outcomes and measures, sought until `wanted` is among them: in a few games, then in full answers. */
export async function namesUpTo(questions: readonly Question[], wanted: string): Promise<string[]> {
  return [...(await kindsUpTo(questions, wanted)).keys()];
}

/** A total is what is counted for a fight: its steps, its score or a tally. */
type Kind = "outcome" | "total" | "number" | "chance" | "text";

async function kindsUpTo(questions: readonly Question[], wanted: string): Promise<Map<string, Kind>> {
  const [{ game, players }] = questions;
  const known = new Map<string, Kind>(game.outcomes.map((name) => [name, "outcome"]));
  for (const name of goalScores(players.goal) ? [STEPS, SCORE] : [STEPS]) known.set(name, "total");
  const look = async (question: Question): Promise<void> => {
    if (matchName(wanted, [...known.keys()]) !== undefined) return;
    try {
      const { measures, tallies } = (await evaluate({ ...question, show: [], given: undefined })).report;
      for (const [name, { isChance, isText }] of Object.entries(measures)) {
        if (known.has(name)) continue;
        known.set(name, tallies?.includes(name) ? "total" : isChance ? "chance" : isText ? "text" : "number");
      }
    } catch (error) {
      if (!isNoAnswer(error)) throw error;
    }
  };
  for (const question of questions) await look(glanceAt(question));
  const share = nearestName(wanted, [...known.keys()]) === undefined ? 1 : SHARE_FOR_A_SLIP;
  for (const question of questions) await look({ ...question, budget: { ...question.budget, share } });
  return known;
}

/** Random play tries every choice. Its goal is no measure, as that may be the very name in doubt. */
function glanceAt(question: Question): Question {
  const players = { strategy: RANDOM, rival: RANDOM, goal: { maximize: question.game.outcomes[0] } };
  return { ...question, players, method: "glance", games: GLANCE_GAMES, watch: { signal: question.watch.signal } };
}
