import { matchName } from "../base/names.js";

/** What `best` aims for: an outcome's chance, a measure's mean, or the mean of a score for each outcome. */
export type Goal =
  | {
      /** The outcome or measure to make as large as possible, or a score for each outcome, as in `{ win: 3, draw: 1 }`. */
      readonly maximize: string | Scores;
    }
  | {
      /** The outcome or measure to make as small as possible, as in `"steps"`. */
      readonly minimize: string | Scores;
    };

/** By outcome. One that is left out scores 0, and so does a fight that never ends. */
export type Scores = Readonly<Record<string, number>>;

/** The measure under which a report gives the mean of a goal's scores. */
export const SCORE = "outcomeScore";

/** The outcome or measure that the goal is about. */
export function goalName(goal: Goal): string {
  const subject = subjectOf(goal);
  return typeof subject === "string" ? subject : SCORE;
}

export function goalScores(goal: Goal): Scores | undefined {
  const subject = subjectOf(goal);
  return typeof subject === "string" ? undefined : subject;
}

export function isDraw(outcome: string): boolean {
  return matchName(outcome, ["draw", "tie"]) !== undefined;
}

function subjectOf(goal: Goal): string | Scores {
  return "maximize" in goal ? goal.maximize : goal.minimize;
}
