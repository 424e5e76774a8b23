// The way into this folder: all that `explain` finds by watching games.
import { addUse, type Usage } from "../chain/policy.js";
import type { Chooser, Seat, Seats } from "../game/decision.js";
import { atRandom } from "../game/players.js";
import { type ChoiceTable, choiceTable } from "./choice-table.js";
import { combinations } from "./fields.js";
import { Fitting } from "./fitting.js";
import { type Habits, habitsIn, type Mixer } from "./habits.js";
import { type Mistake, mistakesIn } from "./mistakes.js";
import { codeOf, sentencesOf } from "./plain-rules.js";
import { type Playtest, surveyFields } from "./playtest.js";
import { type Judge, Positions, total } from "./positions.js";
import { simplify } from "./simplify.js";

export interface Inquiry {
  /** Whose play is explained. */
  seat: Seat;
  /** The strategy whose mistakes are wanted. */
  against?: string;
  /** The fields for a table, as typed. */
  by: readonly string[];
}

export interface Observations {
  /** How many games of good play were watched. */
  games: number;
  usage: Usage;
  simple: { rules: string[]; code: string };
  mistakes: Mistake[];
  table: ChoiceTable | null;
  fields: string[];
  /** In a game with a `view`. */
  habits?: Habits;
}

/** What is known of good play. */
export interface Expert {
  judge: Judge;
  /** Gives the choosers where the player follows another strategy, or some code. A rival makes the most of that. */
  reseat(strategy: string, code?: string): Seats;
  /** The seats that play well, and their mixes. */
  seats: readonly Seat[];
  mixOf: Mixer;
}

/** The name under which the plain rules play. */
export const SIMPLE = "simple";

/** How often a player who is to fill a table strays from good play. */
const STRAYING = 0.25;

export function observe(playtest: Playtest, expert: Expert, { against, by }: Inquiry): Observations {
  const goodPlayer = playtest.seats[playtest.seat];
  const survey = surveyFields(playtest, goodPlayer);
  const { hasView } = survey;
  const axes = by.map((typed) => survey.find(typed));
  const varying = survey.varying();
  const fields = [...new Set([...varying, ...axes, ...combinations(survey.amounts())])];
  const positions = new Positions(playtest, expert.judge, fields);
  const good = positions.visit(goodPlayer);

  const usage: Usage = new Map();
  for (const [{ options }, times] of good.taken) {
    addUse(
      usage,
      options,
      times.map((time) => time / total(times)),
      total(times),
    );
  }
  const fitting = new Fitting(positions, good, (code) => expert.reseat(SIMPLE, code));
  const plain = simplify(positions, fitting, hasView);
  const straying: Chooser = (fight, decision, seat, rolls) =>
    (rolls.ownDice.chance(STRAYING) ? atRandom : goodPlayer)(fight, decision, seat, rolls);
  const stray = axes.length === 0 ? [] : [straying, atRandom].map((player) => positions.visit(player, 2));
  const places = new Map(axes.map((field) => [field, fields.indexOf(field)]));
  return {
    games: good.games,
    usage,
    simple: { rules: sentencesOf(plain), code: codeOf(plain, hasView) },
    mistakes: against === undefined ? [] : mistakesIn(positions.visit(expert.reseat(against), 2), fields),
    table: axes.length === 0 ? null : choiceTable(fitting, [good, ...stray], places, hasView),
    fields: varying.map(({ name }) => name),
    habits: hasView ? habitsIn(playtest, expert.seats, expert.mixOf) : undefined,
  };
}
