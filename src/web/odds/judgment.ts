import { highest } from "../../base/collections.js";
import { isCertain, outcomeRows } from "../../format/chance.js";
import { namedFigure } from "../../format/figure.js";
import { describeFloor, isUnsettled } from "../../format/floor.js";
import { formatList } from "../../format/number.js";
import { SEATS, seatOutcomes, unevennessOf } from "../../game/evenness.js";
import { goalName } from "../../game/goal.js";
import { STEPS } from "../../game/referee.js";
import { meansIn, type Report } from "../../game/report.js";

/** What the first outcome's chance amounts to, up to each limit. Where neither side wins, each gets half. */
const JUDGMENTS = [
  [0.001, "All but impossible"],
  [0.2, "A long shot"],
  [0.45 - 1e-9, "An uphill fight"],
  [0.55, "A fair fight"],
  [0.8, "The favorite"],
  [0.999, "A walkover"],
  [1, "All but certain"],
] as const;

/** With more than two seats: how far a chance may be from an even share. */
const FAIR_TABLE = 0.025;

/** The figure that sums a game up: its first outcome's chance or, where it ends one way or never, a measure. */
export function headline(report: Report): { name: string; text: string } {
  const { outcomes, measures, goal, endless } = report;
  const [first, second] = Object.keys(outcomes);
  const own = meansIn(report).filter((name) => name !== STEPS);
  const rate = endless === 1 ? own.find((name) => measures[name].perStep !== undefined) : undefined;
  const name = rate ?? (second !== undefined || endless > 0 ? first : goal ? goalName(goal) : (own[0] ?? STEPS));
  return { name, text: namedFigure(report, name).text };
}

/** A report in a few words: its floor, or else by the game's own targets, if it has any. */
export function judge(report: Report): string {
  const { targets = [] } = report;
  const verdicts = targets.map(({ verdict }) => verdict);
  const floor = describeFloor(report);
  if (floor !== undefined) return floor.slice(0, -1);
  if (verdicts.includes("low") || verdicts.includes("high")) return "Off target";
  if (targets.some((target) => target.verdict === "unclear" && isUnsettled(report, target))) return "Not settled";
  if (verdicts.includes("unclear")) return "Too close to call";
  if (verdicts.length > 0) return verdicts.includes("unknown") ? "Not judged" : "On target";

  const seats = winningSeats(report);
  if (seats.length > 2) {
    const leader = highest(seats, (seat) => report.outcomes[seat].probability);
    const { value } = unevennessOf(report, SEATS);
    return value <= FAIR_TABLE
      ? "A fair table"
      : `${value < 4 * FAIR_TABLE ? "An edge for" : "The favorite is"} ${leader}`;
  }

  const { name } = headline(report);
  if (!Object.hasOwn(report.outcomes, name)) return report.endless === 1 ? "In the long run" : "On average";
  if (report.outcomes[name].high === 0) return "Impossible";
  if (isCertain(report, name)) return "Certain";
  const sides = seatOutcomes(report);
  const { probability, low, high } = report.outcomes[name];
  const undecided = Math.max(0, 1 - probability - opposingChance(report));
  // Nothing tells whether a third ending is a loss or a stalemate.
  if (sides.length > 2 || !sides.includes(name) || undecided > 0.5) return describeLikeliest(report);

  const judgment = (chance: number): string =>
    (JUDGMENTS.find(([limit]) => chance + undecided / 2 <= limit) ?? JUDGMENTS[6])[1];
  if (report.method === "bounded" && judgment(low) !== judgment(high)) return "Too wide to call";
  // A few games that all went one way don't show that the other is all but impossible.
  return judgment(probability === 0 ? high : probability === 1 ? low : probability);
}

/** What the first outcome is weighed against: the likeliest other that is no draw, or else all the rest. */
export function opposingChance(report: Report): number {
  const { outcomes } = report;
  const [first] = Object.keys(outcomes);
  const others = seatOutcomes(report).filter((name) => name !== first);
  if (others.length === 0) return 1 - outcomes[first].probability;
  return Math.max(...others.map((name) => outcomes[name].probability));
}

/** The chances of the first outcome that the game is after: its target, or else an even chance. */
export function wantedChances(report: Report): { low: number; high: number } {
  const { outcomes, targets } = report;
  const chances = winningSeats(report).map((seat) => outcomes[seat].probability);
  const [first] = Object.keys(outcomes);
  const weighed = chances.length > 2 ? chances : [outcomes[first].probability, opposingChance(report)];
  const even = weighed.reduce((a, b) => a + b) / weighed.length;
  const target = targets?.find(({ name }) => name === first);
  return target ? { low: target.low ?? 0, high: target.high ?? 1 } : { low: even, high: even };
}

function describeLikeliest(report: Report): string {
  const rows = outcomeRows(report);
  const most = Math.max(...rows.map(({ chance }) => chance));
  const names = rows.filter(({ chance }) => most - chance <= 2 * FAIR_TABLE).map(({ name }) => name);
  return names.length === 1 ? `Most likely: ${names[0]}` : `About even: ${formatList(names)}`;
}

function winningSeats(report: Report): string[] {
  return seatOutcomes(report).filter((name) => Object.hasOwn(report.strategies ?? {}, name));
}
