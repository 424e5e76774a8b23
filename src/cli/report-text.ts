import { matchName } from "../base/names.js";
import { outcomeRows } from "../format/chance.js";
import {
  chartedMeasures,
  describeShare,
  describeSpread,
  describeTextShare,
  distributionRows,
  shownMeasures,
  textRows,
} from "../format/distribution.js";
import { namedFigure } from "../format/figure.js";
import { describeFloor } from "../format/floor.js";
import { DIGITS } from "../format/number.js";
import { describeBasis, describeGiven, describeMethod, describeOpening } from "../format/report.js";
import { bars, type Column, columnsFor, type Section } from "../format/summary.js";
import { describeVerdict } from "../format/targets.js";
import { trackSection } from "../format/track.js";
import type { Game } from "../game/define-game.js";
import { meansIn, type Report } from "../game/report.js";
import { summaryText } from "./summary-text.js";

const BAR_WIDTH = 24;
const MOST_BARS = 14;
/** For a distribution that was asked for. */
const MOST_ROWS = 60;
/** What two charts with half-length bars need. */
const WIDTH_FOR_TWO = 80;

/** A report as text for a terminal. */
export function reportText(game: Game, report: Report, show: readonly string[] = []): string {
  const { rules, measures, outcomes, given, targets = [], tracks = {} } = report;
  const { words, withIntervals } = columnsFor(meansIn(report));
  const texts = Object.keys(measures).filter((name) => measures[name].isText);
  const isAsked = (name: string): boolean => show.some((typed) => matchName(typed, [name, "*"]));
  const shown = shownMeasures(report);
  const sections = [
    given && Object.hasOwn(outcomes, given.name) ? {} : { table: outcomeTable(report) },
    { lines: [...describeOpening(report), ...targets.map((target) => describeVerdict(report, target))] },
    {
      table: [
        words("Measure", String),
        ...withIntervals("Mean", (name) => namedFigure(report, name)),
        words("", (name) => describeShare(report, name) ?? ""),
      ],
    },
    ...texts.map((name) => textChart(report, name, isAsked(name))),
    ...(shown.length > 0 ? shown.map((name) => wholeDistribution(report, name)) : distributionCharts(report)),
    ...Object.keys(tracks).map((name) => trackSection(report, name)),
  ];
  const basis = [describeMethod(report), ...describeBasis([report])];
  return summaryText(game, { lead: describeGiven(report) ?? describeFloor(report), rules, basis, sections });
}

function outcomeTable(report: Report): Column[] {
  const rows = outcomeRows(report);
  const { words, withIntervals } = columnsFor(rows);
  const chances = rows.map(({ chance }) => chance);
  return [words("Outcome", ({ name }) => name), ...withIntervals("Chance", (row) => row), bars(chances, BAR_WIDTH, 1)];
}

function textChart(report: Report, name: string, isWhole: boolean): Section {
  const rows = textRows(report, name, isWhole ? MOST_ROWS : MOST_BARS, isWhole ? DIGITS : undefined);
  const { words, figures } = columnsFor(rows);
  const chances = rows.map(({ chance }) => chance);
  return {
    table: [
      words(name, ({ label }) => label),
      figures("Chance", ({ chanceText }) => chanceText),
      bars(chances, BAR_WIDTH),
    ],
    notes: [describeTextShare(report, name)],
  };
}

function wholeDistribution(report: Report, name: string): Section {
  return { table: chart(report, name, BAR_WIDTH, true), notes: [describeSpread(report, name)] };
}

/** In a terminal the charts stand side by side, so that the outcomes stay on the screen. */
function distributionCharts(report: Report): Section[] {
  const areAbreast = process.stdout.isTTY && process.stdout.columns >= WIDTH_FOR_TWO;
  const charts = chartedMeasures(report).map((name) => chart(report, name, areAbreast ? BAR_WIDTH / 2 : BAR_WIDTH));
  return (areAbreast ? [charts.flat()] : charts).map((table) => ({ table }));
}

function chart(report: Report, name: string, barWidth: number, isWhole = false): Column[] {
  const rows = isWhole ? distributionRows(report, name, MOST_ROWS, 4) : distributionRows(report, name, MOST_BARS);
  const { figures } = columnsFor(rows);
  const chances = rows.map(({ chance }) => chance);
  return [
    figures(name, ({ label }) => label),
    figures("Chance", ({ chanceText }) => chanceText),
    ...(isWhole ? [figures("At most", ({ atMostText }) => atMostText)] : []),
    bars(chances, barWidth),
  ];
}
