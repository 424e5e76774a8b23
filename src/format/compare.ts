import { isUnreported, subjectIn } from "../evaluate/quantity.js";
import type { Game } from "../game/define-game.js";
import { goalName } from "../game/goal.js";
import { strategiesIn } from "../game/players.js";
import { isPrecise, type Report } from "../game/report.js";
import { isChance } from "../game/targets.js";
import type { Change } from "../studies/change.js";
import type { Comparison, ComparisonRow } from "../studies/compare.js";
import type { Figure } from "./chance.js";
import { figureName, namedFigure } from "./figure.js";
import { measureFigure } from "./measure.js";
import { formatCount, formatNumber, formatPercent } from "./number.js";
import { describeProof, describeSeating } from "./report.js";
import { columnsFor, type Sentence, type Summary } from "./summary.js";

/** `patch` lists what was changed, unless that is shown already. */
export function comparisonSummary(game: Pick<Game, "goal">, comparison: Comparison, patch?: string[]): Summary {
  const sections = comparison.rows.map((row) => {
    const { words, figures, withIntervals } = columnsFor(Object.keys(row.change));
    const table = [
      words("", (name) => name),
      figures("Before", (name) => namedFigure(row.before, name).text),
      figures("After", (name) => namedFigure(row.after, name).text),
      ...withIntervals("Change", (name) => changeFigure([row.before, row.after], name, row.change[name])),
    ];
    const notes = Object.keys(row.change).map((name) => describeShares(name, [row.before, row.after]));
    return { lines: [describeRow(row)], table, notes };
  });
  const basis = [patch && `Patch: ${patch.join(", ") || "no change"}.`];
  return { lead: describeComparison(game, comparison), rules: comparison.rows[0].before.rules, basis, sections };
}

/** What the patch does to the goal, under the first strategy. */
function describeComparison({ goal }: Pick<Game, "goal">, { rows: [row] }: Comparison): string {
  const { before, after, change } = row;
  const aim = before.goal ?? goal;
  const name = aim !== undefined && goalName(aim) in change ? goalName(aim) : Object.keys(change)[0];
  const [from, to] = [before, after].map((report) => namedFigure(report, name).text);
  const subject = `the ${figureName(before, name)}`;
  const play = before.strategies ? strategiesIn(before).join(" and ") : before.strategy;
  const opening = play === undefined ? "The patch" : `With ${play} play, the patch`;
  const { value, isClear } = change[name];
  if (value === 0 && isPrecise(before) && isPrecise(after)) return `${opening} leaves ${subject} at ${from}.`;
  if (!isClear)
    return `${opening} makes no clear change to ${subject}: ${from} before and ${to} after is within the noise.`;
  if (value === null) return `${opening} takes ${subject} from ${from} to ${to}.`;
  return `${opening} ${value > 0 ? "raises" : "lowers"} ${subject} from ${from} to ${to}.`;
}

/** "+9.23 points", "-0.41", "same". `interval` says where it is within the noise, too. */
export function changeFigure(reports: readonly Report[], name: string, { value, low, high, isClear }: Change): Figure {
  const isSimulated = reports.some(({ method }) => method === "simulation");
  if (reports.some((report) => isUnreported(report, name))) return { text: "" };
  if (value === null) return { text: isClear ? "infinite" : "same" };
  if (value === 0 && !isSimulated) return { text: "same" };
  const inPoints = reports.some((report) => isChance(subjectIn([report], name)));
  const scale = inPoints ? 100 : 1;
  const { text, interval } =
    isSimulated && low !== null && high !== null
      ? measureFigure({ mean: scale * value, low: scale * low, high: scale * high }, "simulation")
      : {
          text: formatNumber(scale * value, reports.some(({ repliesCycle }) => repliesCycle) ? 1 : 4),
          interval: undefined,
        };
  const signed = `${value > 0 && /[1-9]/.test(text) ? "+" : ""}${text}${inPoints ? " points" : ""}`;
  return { text: signed, interval: [interval, !isClear && "within the noise"].filter(Boolean).join(", ") };
}

/** For a measure that only some fights report. */
function describeShares(name: string, reports: Report[]): Sentence {
  const shares = reports.map(({ measures }) => measures[name]?.share ?? 1);
  const [before, after] = shares.map((share) => formatPercent(share));
  return (
    shares.some((share) => share < 1) &&
    `${name} is of the fights that report it: ${before} before, and ${after} after.`
  );
}

/** How one row's figures were found, and for whom. */
function describeRow({ before, after }: ComparisonRow): string {
  const both = (describe: (report: Report) => string | undefined): string | undefined =>
    describe(before) === describe(after)
      ? describe(before)
      : `${describe(before) ?? "none"} before, ${describe(after) ?? "none"} after`;
  const method = ({ method, games = 0, seed }: Report): string =>
    method === "simulation" ? `simulated (${formatCount(games, "game")}, seed ${seed}, 95% ranges)` : method;
  const [strategy, rival] = [
    both((report) => report.strategy ?? describeSeating(report)),
    both((report) => report.rival),
  ];
  const sentences = [
    strategy && `Strategy: ${strategy}.`,
    rival && `Rival: ${rival}.`,
    (before.standsIn ?? after.standsIn) && "The best play is out of reach, and may do better.",
    `Method: ${both(method)}${before.games && after.games ? ", on the same dice" : ""}.`,
    describeProof([before, after]),
  ];
  return sentences.filter(Boolean).join(" ");
}
