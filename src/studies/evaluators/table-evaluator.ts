import type { Estimate } from "../../evaluate/quantity.js";
import type { Target } from "../../game/targets.js";
import type { RuleValues } from "../../rules/rule.js";
import { describeTable, scoresFor } from "../matchups.js";
import { type Score, type ScoreTable, Tournament } from "../roster/tournament.js";
import { FIDELITY } from "../search/archive.js";
import type { Study } from "../study.js";
import type { Evaluator } from "./evaluator.js";

/** A score of never or always would give the search no slope. */
const LEAST_SCORE = 1e-9;
/** For each parameter: the points for descents, and for trying neighbors. Most of the latter need no new bout. */
const POINTS = { descending: 20, wandering: 200 };
/** The work, in whole tables, after which it tries no more neighbors. */
const MOST_TABLES = 80;

/** Evaluates by the whole table of matchups: every average, or every score, is a criterion. */
export async function tableEvaluator(study: Study, targets: Target[], start: RuleValues): Promise<Evaluator> {
  const tournament = new Tournament(study);
  const opening = await tournament.table(start);
  const watched = (table: ScoreTable): Score[][] => targets.map((target) => scoresFor(target, table));
  let points = 0;
  return {
    targets,
    criteria: watched(opening).flatMap((scores, at) => scores.map(() => targets[at])),
    before: describeTable(study, tournament, start, opening, targets),
    limits: (parameters) => ({
      solutions: 1,
      grid: parameters === 1 ? 11 : 5,
      points: POINTS.descending * parameters,
      mayTryNeighbors: () =>
        parameters > 1 && points < POINTS.wandering * parameters && tournament.tablesPlayed < MOST_TABLES,
    }),
    async measure(rules, fidelity) {
      points++;
      const isFinal = fidelity === FIDELITY.final;
      const table = await tournament.table(
        rules,
        isFinal ? undefined : { shareOfGames: 4 ** (fidelity - FIDELITY.fine) },
      );
      return { estimates: watched(table).flat().map(asEstimate), isFinal };
    },
    async findingAt(rules) {
      const table = await tournament.table(rules);
      tournament.tell(rules, table);
      const { report } = await tournament.answerFor(rules);
      return { ...report, matchups: describeTable(study, tournament, rules, table, targets) };
    },
  };
}

function asEstimate({ value, margin }: Score): Estimate {
  const inside = (score: number): number => Math.max(LEAST_SCORE, Math.min(1 - LEAST_SCORE, score));
  return { value: inside(value), low: inside(value - margin), high: inside(value + margin) };
}
