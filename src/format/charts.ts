// Observable Plot options for the studies, shared by SVG files and the browser. Each is one <svg> with its
// title and key inside. Text takes the page's current color.

import * as Plot from "@observablehq/plot";
import { type Estimate, estimateOf } from "../evaluate/quantity.js";
import type { Report } from "../game/report.js";
import type { Rules } from "../rules/rule.js";
import type { Levers } from "../studies/levers.js";
import type { Matchups } from "../studies/matchups.js";
import type { Sweep } from "../studies/sweep.js";
import { figureName, namedFigure } from "./figure.js";
import { nudgeBars } from "./levers.js";
import { describeBalanceOfUnits, describeMatchupBasis, matchupsHeatMap } from "./matchups.js";
import { formatList, formatNumber } from "./number.js";
import { describeMethods, fightsWith } from "./report.js";
import { formatRuleValue } from "./rule.js";
import type { HeatMap } from "./summary.js";
import { describeSweep, rankedPoints, type SweepScale, sweepHeatMap, sweepScale } from "./sweep.js";
import { describeTracking, drawnPart } from "./track.js";

const WIDTH = 720;
const UP = "#2f7ec7";
const DOWN = "#d9722b";
const COLORS = [UP, DOWN, "#3a9463", "#9461c9", "#c9477e"];
const FONT_SIZE = 12;
const CHARACTER_WIDTH = 8;
const LINE_HEIGHT = 16;
const MARGIN_TOP = 66;
const LEAST_PLOT_WIDTH = 120;
const MOST_DOTS = 120;
const KEY_STEPS = 5;

/** A line with its interval for one rule, a ranking for a list of options, or a heat map for two rules. */
export function sweepChart(declared: Rules, sweep: Sweep, width = WIDTH): Plot.PlotOptions {
  const { axes, points, ranking } = sweep;
  const areNumbers = axes.map(({ values }) => typeof values[0] === "number");
  const chart =
    axes.length > 1
      ? heatMap(sweepHeatMap(declared, sweep), width, areNumbers)
      : (ranking ? rankingChart : lineChart)(declared, sweep, width);
  return titled(chart, `${points[0].game}: ${describeSweep(sweep)}`, describeMethods(points));
}

/** Each tracked field's mean as a line, in a band that is its middle 80%. */
export function trackChart(report: Report, width = WIDTH): Plot.PlotOptions {
  const names = Object.keys(report.tracks ?? {});
  const lines = Object.values(report.tracks ?? {}).map(drawnPart);
  const chart: Plot.PlotOptions = {
    ...lineFrame(width),
    marginRight: Math.min(width / 3, marginFor(names)),
    x: {
      label: "step",
      labelAnchor: "center",
      labelArrow: false,
      tickFormat: (tick) => (tick % 1 ? "" : formatNumber(tick)),
    },
    y: { label: null, grid: true, zero: true, nice: true },
    marks: lines.flatMap((points, at) => {
      const color = COLORS[at % COLORS.length];
      const line = { x: "step", y: "mean" };
      return [
        Plot.areaY(points, { x: "step", y1: "low", y2: "high", fill: color, fillOpacity: 0.2 }),
        Plot.line(points, { ...line, stroke: color, strokeWidth: 2 }),
        points.length <= MOST_DOTS / 2 ? Plot.dot(points, { ...line, fill: color }) : null,
        Plot.text(points.slice(-1), { ...line, text: () => names[at], fill: color, dx: 8, textAnchor: "start" }),
      ];
    }),
  };
  const fights = report.given ? ` in the fights ${fightsWith(report)}` : "";
  return titled(
    chart,
    `${report.game}: ${formatList(names)}${fights}`,
    `Mean and middle 80%. ${describeTracking(report)}`,
  );
}

/** A bar for each nudge, with the strongest rule on top. */
export function leversChart(declared: Rules, levers: Levers, width = WIDTH): Plot.PlotOptions {
  const bars = nudgeBars(declared, levers).map((bar) => ({ ...bar, label: `${bar.rule} ${bar.change}` }));
  const marginLeft = Math.min(width / 2, marginFor(bars.map(({ label }) => label)));
  const room = 1 + 130 / (width - marginLeft - 130);
  const shifts = (isUp: boolean): Plot.Text =>
    Plot.text(
      bars.filter(({ length }) => length >= 0 === isUp),
      { x: "length", y: "label", text: "effect", dx: isUp ? 5 : -5, textAnchor: isUp ? "start" : "end" },
    );
  const chart: Plot.PlotOptions = {
    width,
    height: MARGIN_TOP + 10 + 19 * bars.length,
    marginLeft,
    marginBottom: 10,
    x: { domain: [-room, room], axis: null },
    y: { domain: bars.map(({ label }) => label), label: null, tickSize: 0, padding: 0.2 },
    marks: [
      Plot.ruleY(
        bars.filter(({ isFirst }) => isFirst),
        { y: "label", dy: -9.5, strokeOpacity: 0.12 },
      ),
      Plot.barX(bars, {
        x: "length",
        y: "label",
        fill: ({ length }) => (length > 0 ? UP : DOWN),
        fillOpacity: ({ isClear }) => (isClear ? 1 : 0.35),
      }),
      Plot.ruleX([0], { strokeOpacity: 0.5 }),
      shifts(true),
      shifts(false),
    ],
  };
  const { start, show, scale } = levers;
  const key = scale === "mean" ? "Bars show the change in the mean." : "Bars show the change in log-odds.";
  return titled(
    chart,
    `${start.game}: what moves the ${figureName(start, show)}`,
    `It is now ${namedFigure(start, show).text}. ${key}`,
  );
}

/** The table of matchups, with the averages beside it. */
export function matchupsChart(matchups: Matchups): Plot.PlotOptions {
  const map = matchupsHeatMap(matchups);
  const averages = map.labels.map((name) => matchups.averages[name]);
  const cells = map.cells.map((row, at) => [...row, { text: map.labelAt(averages[at]), share: averages[at] }]);
  // A picture has one line for each. The stop of a name such as "Dr. No" ends no sentence.
  const [title, method] = [describeBalanceOfUnits(matchups), describeMatchupBasis(matchups)[0]].map((text) =>
    String(text).replace(/(?<=(units|seats|\d)\.) .*/s, ""),
  );
  const chart = heatMap({ ...map, labels: [...map.labels, "Average"], cells }, WIDTH);
  return titled(chart, title, `Each row's score against each column. ${method}`);
}

function lineChart(declared: Rules, sweep: Sweep, width: number): Plot.PlotOptions {
  const [{ rule, values }] = sweep.axes;
  const scale = sweepScale(sweep);
  const reports = new Map(sweep.points.map((point) => [point.rules[rule], point]));
  // A point that was skipped leaves a gap in the line.
  const rows = values
    .map((value) => ({ x: Number(value), ...plotted(reports.get(value), sweep.show, scale) }))
    .sort((a, b) => a.x - b.x);
  return {
    ...lineFrame(width),
    x: {
      label: rule,
      labelAnchor: "center",
      labelArrow: false,
      tickFormat: (tick) =>
        declared[rule].kind === "integer" && tick % 1 !== 0 ? "" : formatRuleValue(declared[rule], tick),
    },
    y: figureAxis(scale),
    marks: [
      Plot.areaY(rows, { x: "x", y1: "low", y2: "high", fill: UP, fillOpacity: 0.25 }),
      Plot.line(rows, { x: "x", y: "value", stroke: UP, strokeWidth: 2 }),
      rows.length <= MOST_DOTS ? Plot.dot(rows, { x: "x", y: "value", fill: UP, r: 3 }) : null,
    ],
  };
}

/** A row for each option, with its name on the left and its figures on the right. A dashed line is the usual one. */
function rankingChart(declared: Rules, sweep: Sweep, least: number): Plot.PlotOptions {
  const { axes, usual, show } = sweep;
  const [{ rule }] = axes;
  const scale = sweepScale({ ...sweep, points: [...sweep.points, ...(usual ? [usual] : [])] });
  const rows = [...rankedPoints(sweep)].map(([point, change], y) => ({
    y,
    name: formatRuleValue(declared[rule], point.rules[rule]),
    text: `${namedFigure(point, show).text}${change.text && ` (${change.text})`}`,
    ...plotted(point, show, scale),
  }));
  const [marginLeft, marginRight] = [marginFor(rows.map(({ name }) => name)), marginFor(rows.map(({ text }) => text))];
  const marginBottom = 30;
  return {
    width: Math.max(least, marginLeft + LEAST_PLOT_WIDTH + marginRight),
    height: MARGIN_TOP + 1.5 * LINE_HEIGHT * rows.length + marginBottom,
    ...{ marginLeft, marginRight, marginBottom },
    x: { ...figureAxis(scale), ticks: 4 },
    y: { type: "band", domain: rows.map(({ y }) => y), label: null, tickSize: 0, tickFormat: (y) => rows[y].name },
    marks: [
      Plot.ruleY(rows, { y: "y", strokeOpacity: 0.1 }),
      Plot.ruleX([plotted(usual, show, scale).value], { strokeDasharray: "4 3", strokeOpacity: 0.6 }),
      Plot.ruleY(rows, { y: "y", x1: "low", x2: "high", stroke: UP, strokeWidth: 2 }),
      Plot.dot(rows, { y: "y", x: "value", fill: UP, r: 5 }),
      Plot.text(rows, { y: "y", text: "text", frameAnchor: "right", dx: 12, textAnchor: "start" }),
    ],
  };
}

/** Nothing, where there is no report or the scale has no place for its figure. */
function plotted(report: Report | undefined, show: string, scale: SweepScale): Partial<Estimate> {
  const figure = report && estimateOf(report, show);
  if (figure === undefined || (scale.isLogarithmic && figure.value === 0)) return {};
  const clamp = (end: number): number => (scale.isChance ? Math.max(scale.low, end) : end);
  return { value: figure.value, low: clamp(figure.low), high: clamp(figure.high) };
}

function figureAxis({ isChance, isLogarithmic, low, high }: SweepScale): Plot.ScaleOptions {
  return {
    label: null,
    grid: true,
    ...(isChance ? { domain: [low, high] } : { zero: true, nice: true }),
    ...(isLogarithmic ? { type: "log", ticks: 6, tickFormat: ".0e" } : isChance && { tickFormat: ".0%" }),
  };
}

function lineFrame(width: number): Plot.PlotOptions {
  return { width, height: Math.max(300, Math.round(0.6 * width)), marginLeft: 60, marginRight: 30, marginBottom: 44 };
}

/** The labels of numbers are thinned out to fit. Units and options must all be named, so their map grows instead. */
function heatMap(
  { margin: [side], across, labels, cells, labelAt }: HeatMap,
  least: number,
  [rowsAreNumbers, columnsAreNumbers]: boolean[] = [],
): Plot.PlotOptions {
  const rows = side.cells;
  const [marginLeft, marginRight] = [24 + marginFor(rows), 80];
  const [width, height] = [
    Math.max(least - marginLeft - marginRight, columnsAreNumbers ? 0 : LINE_HEIGHT * labels.length),
    Math.max(140, Math.min(520, 34 * rows.length), rowsAreNumbers ? 0 : LINE_HEIGHT * rows.length),
  ];
  const isSlanted = !columnsAreNumbers && marginFor(labels) > width / labels.length + 14;
  const marginBottom = isSlanted ? marginFor(labels) + (across ? LINE_HEIGHT : 0) : 44;
  const hasRoom = width / labels.length >= 38 && height / rows.length >= LINE_HEIGHT;
  const placed = cells.flatMap((row, y) => row.flatMap((cell, x) => (cell ? { ...cell, x, y } : [])));
  const isDark = ({ share }: { share: number }): boolean => (across ? share < 0.55 : Math.abs(share - 0.5) > 0.3);
  const axis = (names: readonly string[], label: string | undefined, every: number): Plot.ScaleOptions => {
    const domain = [...names.keys()];
    return {
      type: "band",
      domain,
      label: label || null,
      ticks: domain.filter((at) => at % every === 0),
      tickFormat: (at) => names[at],
    };
  };
  return {
    width: marginLeft + width + marginRight,
    height: MARGIN_TOP + height + marginBottom,
    ...{ marginLeft, marginRight, marginBottom, padding: 0 },
    x: { ...axis(labels, across, columnsAreNumbers ? strideFor(labels, width) : 1), tickRotate: isSlanted ? -90 : 0 },
    y: axis(rows, side.heading, Math.ceil((LINE_HEIGHT * rows.length) / height)),
    color: { type: "linear", domain: [0, 1], scheme: across ? "viridis" : "rdbu" },
    marks: [
      Plot.cell(placed, { x: "x", y: "y", fill: "share", inset: hasRoom ? 0.5 : 0, shapeRendering: "crispEdges" }),
      ...(hasRoom ? [true, false] : []).map((dark) => {
        const shown = placed.filter((cell) => isDark(cell) === dark);
        return Plot.text(shown, { x: "x", y: "y", text: "text", fill: dark ? "white" : "black" });
      }),
      colorKey(labelAt),
    ],
  };
}

/** Plot's own legend for a run of colors needs a canvas, and would stand outside the picture. */
function colorKey(labelAt: HeatMap["labelAt"]): Plot.Markish {
  return Array.from({ length: KEY_STEPS }, (_, step) => {
    const share = 1 - step / (KEY_STEPS - 1);
    const place = { frameAnchor: "top-right", dy: 10 + 22 * step } as const;
    return [
      Plot.dot([share], { ...place, dx: 20, fill: Plot.identity, symbol: "square", r: 8 }),
      Plot.text([labelAt(share)], { ...place, dx: 32, textAnchor: "start", lineAnchor: "middle" }),
    ];
  });
}

function titled(chart: Plot.PlotOptions, title: string, subtitle: string): Plot.PlotOptions {
  const place = { frameAnchor: "top-left", dx: 12 - (chart.marginLeft ?? 0) } as const;
  return {
    ...chart,
    marginTop: MARGIN_TOP,
    ariaLabel: title,
    style: { fontSize: `${FONT_SIZE}px` },
    marks: [
      ...(chart.marks ?? []),
      Plot.text([title], { ...place, dy: 12 - MARGIN_TOP, fontSize: 15, fontWeight: "bold" }),
      Plot.text([subtitle], { ...place, dy: 33 - MARGIN_TOP, fillOpacity: 0.75 }),
    ],
  };
}

/** One label in so many fits side by side. */
function strideFor(labels: string[], width: number): number {
  return Math.ceil((labels.length * marginFor(labels)) / width);
}

function marginFor(labels: readonly string[]): number {
  return 14 + CHARACTER_WIDTH * labels.reduce((longest, label) => Math.max(longest, label.length), 0);
}
