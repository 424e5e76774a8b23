import { goalName, goalScores } from "../game/goal.js";
import type { GameResult, Hints } from "../play/screen.js";
import { formatChance } from "./chance.js";
import { formatCount, formatNumber, formatPercent } from "./number.js";

const DIGITS = 4;
const ESTIMATE_DIGITS = 2;
/** A mix that was found by iteration leaves a trace on the choices that it has given up. */
const ALL_BUT_ALWAYS = 0.999;

/** "Chance of win: stay 61.2%, food 70.4% (best)". */
export function hintsText(hints: Hints): string {
  const figures = hintFigures(hints).map((figure, index) => `${hints.choices[index]} ${figure}`);
  return `${hintsSubject(hints)}: ${figures.join(", ")}`;
}

/** "Chance of win", "Mean score". */
export function hintsSubject({ goal, unit, values, areEstimates }: Hints): string {
  if (values.length === 0) return "How often the learned player takes it";
  const [chance, mean] = areEstimates ? ["Estimated chance of", "Estimated mean"] : ["Chance of", "Mean"];
  return `${unit === "chance" ? chance : mean} ${goalScores(goal) ? "score" : goalName(goal)}`;
}

/** One for each choice: "61.2%", "70.4% (best)". */
export function hintFigures(hints: Hints): string[] {
  const { values, mix, areEstimates } = hints;
  if (values.length === 0 && mix !== undefined) return mix.map((share) => formatPercent(share, 0));
  const figures = values.map((_, index) => figure(hints, index));
  // Against a secret pick the best choices tie, and what matters is how often each is taken.
  if (mix?.every((share) => share < ALL_BUT_ALWAYS)) {
    const often = (share: number): string => (share < 1 - ALL_BUT_ALWAYS ? "0%" : formatChance(share, 2));
    return figures.map((text, index) => `${text} (take it ${often(mix[index])} of the time)`);
  }
  const areBest = values.map((_, index) => values.every((_other, other) => isAsGood(hints, index, other)));
  const label = areEstimates ? " (likely best)" : " (best)";
  return figures.map((text, index) => (areBest[index] && areBest.includes(false) ? text + label : text));
}

/** The transcript's last line, for a game that offers no other and so may not have told how it ended. */
export function outcomeText({ outcome, measures }: GameResult): string {
  return `Outcome: ${outcome}, after ${formatCount(measures.steps, "step")}.`;
}

/** Whether one choice is as good as another, whatever is in doubt. */
function isAsGood({ goal, values, doubts }: Hints, one: number, other: number): boolean {
  const [mine, theirs] = [values[one], values[other]];
  if (mine === null || theirs === null || one === other) return mine !== null;
  const lead = ("maximize" in goal ? mine - theirs : theirs - mine) - (doubts ? doubts[one] + doubts[other] : 0);
  // The engine is right to 1e-9, so a smaller lead is a tie.
  return lead >= -1e-9 * Math.abs(theirs);
}

function figure({ unit, values, doubts, areEstimates }: Hints, index: number): string {
  const [value, doubt] = [values[index], doubts?.[index] ?? 0];
  if (value === null) return "might not end";
  if (!Number.isFinite(doubt)) return "not known";
  const digits = areEstimates ? ESTIMATE_DIGITS : DIGITS;
  const [low, high] = [value - doubt, value + doubt].map((end) =>
    unit === "chance" ? formatChance(Math.max(0, Math.min(1, end)), digits) : formatNumber(end, digits),
  );
  return low === high ? low : `${low} to ${high}`;
}
