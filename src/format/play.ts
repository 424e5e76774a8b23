import { goalName, goalScores } from "../game/goal.js";
import type { GameResult, Hints } from "../play/screen.js";
import { formatChance } from "./chance.js";
import { formatCount, formatNumber } from "./number.js";

const DIGITS = 4;
const ESTIMATE_DIGITS = 2;

/** "Chance of win: stay 61.2%, food 70.4% (best)". */
export function hintsText(hints: Hints): string {
  const figures = hintFigures(hints).map((figure, index) => `${hints.choices[index]} ${figure}`);
  return `${hintsSubject(hints)}: ${figures.join(", ")}`;
}

/** "Chance of win", "Mean score". */
export function hintsSubject({ goal, unit, areEstimates }: Hints): string {
  const [chance, mean] = areEstimates ? ["Estimated chance of", "Estimated mean"] : ["Chance of", "Mean"];
  return `${unit === "chance" ? chance : mean} ${goalScores(goal) ? "score" : goalName(goal)}`;
}

/** One for each choice: "61.2%", "70.4% (best)". */
export function hintFigures({ goal, unit, values, mix, areEstimates }: Hints): string[] {
  const digits = areEstimates ? ESTIMATE_DIGITS : DIGITS;
  // Against a secret pick, the best choices tie, and what matters is how often each is taken.
  if (mix?.every((share) => share < 1))
    return values.map(
      (value, index) => `${figure(value, unit, digits)} (take it ${formatChance(mix[index], 2)} of the time)`,
    );
  const known = values.filter((value) => value !== null);
  const best = known.reduce((a, b) => ("maximize" in goal ? Math.max(a, b) : Math.min(a, b)), known[0]);
  // The engine is right to 1e-9, so a smaller lead is a tie.
  const isBest = (value: number | null): boolean => value !== null && Math.abs(value - best) <= 1e-9 * Math.abs(best);
  return values.map(
    (value) =>
      figure(value, unit, digits) +
      (isBest(value) && !values.every(isBest) ? (areEstimates ? " (likely best)" : " (best)") : ""),
  );
}

/** The transcript's last line, for a game that offers no other and so may not have told how it ended. */
export function outcomeText({ outcome, measures }: GameResult): string {
  return `Outcome: ${outcome}, after ${formatCount(measures.steps, "step")}.`;
}

function figure(value: number | null, unit: Hints["unit"], digits: number): string {
  if (value === null) return "might not end";
  return unit === "chance" ? formatChance(value, digits) : formatNumber(value, digits);
}
