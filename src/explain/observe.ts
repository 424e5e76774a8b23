// The way into this folder: all that `explain` finds by watching games.
import { addUse, type Usage } from "../chain/policy.js";
import { type Chooser, PLAYER, type Seats } from "../game/decision.js";
import { atRandom, type Players } from "../game/players.js";
import { type ChoiceTable, choiceTable } from "./choice-table.js";
import { combinations } from "./fields.js";
import { type Mistake, mistakesIn } from "./mistakes.js";
import { codeOf, sentencesOf } from "./plain-rules.js";
import { type Playtest, surveyFields } from "./playtest.js";
import { type Judge, Positions, total } from "./positions.js";
import { simplify } from "./simplify.js";

export interface Inquiry {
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
}

/** Gives the choosers of good play with something changed. The rival makes the most of the change. */
export type Reseat = (changes: Partial<Players>) => Seats;

/** The name under which the plain rules play. */
export const SIMPLE = "simple";

/** How often a player who is to fill a table strays from good play. */
const STRAYING = 0.25;

export function observe(playtest: Playtest, judge: Judge, seat: Reseat, { against, by }: Inquiry): Observations {
  const goodPlayer = playtest.seats[PLAYER];
  const survey = surveyFields(playtest, goodPlayer);
  const axes = by.map((typed) => survey.find(typed));
  const varying = survey.varying();
  const fields = [...new Set([...varying, ...axes, ...combinations(survey.amounts())])];
  const positions = new Positions(playtest, judge, fields);
  const good = positions.visit([goodPlayer]);

  const usage: Usage = new Map();
  for (const [{ options }, times] of good.taken) {
    addUse(
      usage,
      options,
      times.map((time) => time / total(times)),
      total(times),
    );
  }
  const plain = simplify(positions, good, (code) => seat({ strategy: SIMPLE, code }));
  const straying: Chooser = (fight, decision, seat, rolls) =>
    (rolls.ownDice.chance(STRAYING) ? atRandom : goodPlayer)(fight, decision, seat, rolls);
  const fillers = axes.length === 0 ? [] : [goodPlayer, straying, atRandom];
  return {
    games: good.games,
    usage,
    simple: { rules: sentencesOf(plain), code: codeOf(plain) },
    mistakes: against === undefined ? [] : mistakesIn(positions.visit(seat({ strategy: against }), 2), fields),
    table:
      axes.length === 0
        ? null
        : choiceTable(
            fillers.map((player) => positions.visit([player], 2)),
            axes,
            fields,
          ),
    fields: varying.map(({ name }) => name),
  };
}
