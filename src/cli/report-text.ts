import { formatEndless, outcomeFigure } from "../format/chance.js";
import { chartedMeasures, describeSpread, distributionRows, shownMeasures } from "../format/distribution.js";
import { measureFigure } from "../format/measure.js";
import { describeMethod, describeOpening, describeRestsOn, describeStrategies } from "../format/report.js";
import { describeVerdict } from "../format/targets.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import { bar, type Column, table } from "./table.js";
import { paragraphs, printable, wrap } from "./terminal.js";
import { titleLine } from "./title.js";

const BAR_WIDTH = 24;
const MOST_BARS = 14;
/** For a distribution that was asked for. */
const MOST_ROWS = 60;
/** What a chart with half-length bars needs. */
const CHART_WIDTH = 40;

/** A report as lines for a terminal. */
export function reportText(game: Game, report: Report): string[] {
  const title = titleLine(game, report.rules);
  const basis = [describeMethod(report), describeRestsOn(report), describeStrategies(report)];
  const shown = shownMeasures(report);
  return paragraphs(
    [title, ...basis.filter((line) => line !== undefined).map(printable)].map((line) => wrap(line)),
    outcomeLines(report),
    [...describeOpening(report), ...(report.targets ?? []).map((target) => describeVerdict(report, target))].map(
      (line) => wrap(printable(line)),
    ),
    measureLines(report),
    ...(shown.length > 0 ? shown.map((name) => wholeDistribution(report, name)) : distributionCharts(report)),
  );
}

function outcomeLines(report: Report): string[] {
  const rows = Object.entries(report.outcomes).map(([name, { probability }]) => {
    const { text, interval = "" } = outcomeFigure(report, name);
    return [name, text, interval, bar(probability, BAR_WIDTH)];
  });
  if (report.endless > 0) rows.push(["never ends", formatEndless(report), "", bar(report.endless, BAR_WIDTH)]);
  return table(
    [{ heading: "Outcome" }, { heading: "Chance", align: "right" }, { style: "dim" }, { style: "cyan" }],
    rows,
  );
}

function measureLines({ measures, method }: Report): string[] {
  const rows = Object.entries(measures).map(([name, measure]) => {
    const { text, interval = "" } = measureFigure(measure, method);
    return [name, text, interval];
  });
  return table([{ heading: "Measure" }, { heading: "Mean", align: "right" }, { style: "dim" }], rows);
}

function wholeDistribution(report: Report, name: string): string[] {
  const buckets = distributionRows(report, name, MOST_ROWS, 4);
  const tallest = Math.max(...buckets.map(({ chance }) => chance));
  const rows = buckets.map((row) => [row.label, row.chanceText, row.atMostText, bar(row.chance / tallest, BAR_WIDTH)]);
  const columns = [name, "Chance", "At most"].map((heading): Column => ({ heading, align: "right" }));
  return [...table([...columns, { style: "cyan" }], rows), wrap(describeSpread(report, name))];
}

/** In a terminal the charts stand side by side, so that the outcomes stay on the screen. */
function distributionCharts(report: Report): string[][] {
  const names = chartedMeasures(report);
  const abreast = process.stdout.isTTY ? Math.max(1, Math.floor(process.stdout.columns / CHART_WIDTH)) : 1;
  const groups = Array.from({ length: Math.ceil(names.length / abreast) }, (_, row) => {
    return names.slice(row * abreast, (row + 1) * abreast);
  });
  return groups.map((group) => {
    const charts = group.map((name) => chartRows(report, name, abreast > 1 ? BAR_WIDTH / 2 : BAR_WIDTH));
    const height = Math.max(...charts.map((rows) => rows.length));
    const rows = Array.from({ length: height }, (_, row) => charts.flatMap((chart) => chart[row] ?? ["", "", ""]));
    const columns = group.flatMap((name): Column[] => [
      { heading: name, align: "right" },
      { heading: "Chance", align: "right" },
      { style: "cyan" },
    ]);
    return table(columns, rows);
  });
}

function chartRows(report: Report, name: string, barWidth: number): string[][] {
  const buckets = distributionRows(report, name, MOST_BARS);
  const tallest = Math.max(...buckets.map(({ chance }) => chance));
  return buckets.map(({ label, chance, chanceText }) => [label, chanceText, bar(chance / tallest, barWidth)]);
}
