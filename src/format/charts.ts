// Observable Plot options for the studies, shared by SVG files and the browser. Each is one <svg> with its
// title and key inside. Text takes the page's current color.

import * as Plot from "@observablehq/plot";
import { estimateOf } from "../evaluate/quantity.js";
import type { Rules } from "../rules/rule.js";
import type { Levers } from "../studies/levers.js";
import type { Matchups } from "../studies/matchups.js";
import type { Sweep } from "../studies/sweep.js";
import { figureName, namedFigure } from "./figure.js";
import { nudgeBars } from "./levers.js";
import { describeBalanceOfUnits, describeMatchupBasis, matchupsHeatMap } from "./matchups.js";
import { describeMethods } from "./report.js";
import { formatRuleValue } from "./rule.js";
import type { HeatMap } from "./summary.js";
import { sweepHeatMap, sweepScale } from "./sweep.js";

const WIDTH = 720;
const UP = "#2f7ec7";
const DOWN = "#d9722b";
const FONT_SIZE = 12;
const CHARACTER_WIDTH = 8;
const LINE_HEIGHT = 16;
const MARGIN_TOP = 66;
const MOST_DOTS = 120;
const KEY_STEPS = 5;

/** A line with its interval for one rule, dots for a list of options, or a heat map for two rules. */
export function sweepChart(declared: Rules, sweep: Sweep, width = WIDTH): Plot.PlotOptions {
  const chart =
    sweep.axes.length === 1 ? lineChart(declared, sweep, width) : heatMap(sweepHeatMap(declared, sweep), width);
  const rules = sweep.axes.map(({ rule }) => rule).join(" and ");
  const [first] = sweep.points;
  return titled(chart, `${first.game}: ${figureName(first, sweep.show)}, by ${rules}`, describeMethods(sweep.points));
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
  const isContinuous = typeof values[0] === "number";
  const reports = new Map(sweep.points.map((point) => [point.rules[rule], point]));
  const clamp = (end: number): number => (scale.isChance ? Math.max(scale.low, end) : end);
  // A point that was skipped, or that the scale has no place for, leaves a gap in the line.
  const rows = values.map((value) => {
    const report = reports.get(value);
    const figure = report && estimateOf(report, sweep.show);
    const x = isContinuous ? value : formatRuleValue(declared[rule], value);
    if (figure === undefined || (scale.isLogarithmic && figure.value === 0)) return { x };
    return { x, y: figure.value, low: clamp(figure.low), high: clamp(figure.high) };
  });
  const sorted = isContinuous ? rows.toSorted((a, b) => Number(a.x) - Number(b.x)) : rows;
  const band = { x: "x", y1: "low", y2: "high" };
  const label = (value: number): string => formatRuleValue(declared[rule], value);
  const names = rows.map(({ x }) => String(x));
  const stride = strideFor(names, width - 90);
  return {
    width,
    height: Math.max(300, Math.round(0.6 * width)),
    marginLeft: 60,
    marginRight: 30,
    marginBottom: 44,
    x: isContinuous
      ? {
          label: rule,
          labelAnchor: "center",
          labelArrow: false,
          tickFormat: (tick) => (declared[rule].kind === "integer" && tick % 1 !== 0 ? "" : label(tick)),
        }
      : { label: rule, type: "point", domain: names, ticks: names.filter((_, at) => at % stride === 0) },
    y: {
      label: null,
      grid: true,
      ...(scale.isChance ? { domain: [scale.low, scale.high] } : { zero: true, nice: true }),
      ...(scale.isLogarithmic ? { type: "log", ticks: 6, tickFormat: ".0e" } : scale.isChance && { tickFormat: ".0%" }),
    },
    marks: [
      isContinuous
        ? Plot.areaY(sorted, { ...band, fill: UP, fillOpacity: 0.25 })
        : Plot.ruleX(sorted, { ...band, stroke: UP, strokeWidth: 2 }),
      isContinuous ? Plot.line(sorted, { x: "x", y: "y", stroke: UP, strokeWidth: 2 }) : null,
      rows.length <= MOST_DOTS ? Plot.dot(sorted, { x: "x", y: "y", fill: UP, r: isContinuous ? 3 : 5 }) : null,
    ],
  };
}

/** A rule's values are thinned out to fit. Units must all be named, so their map grows instead. */
function heatMap({ margin: [side], across, labels, cells, labelAt }: HeatMap, least: number): Plot.PlotOptions {
  const rows = side.cells;
  const [marginLeft, marginRight] = [24 + marginFor(rows), 80];
  const [width, height] = [
    Math.max(least - marginLeft - marginRight, across ? 0 : LINE_HEIGHT * labels.length),
    Math.max(140, Math.min(520, 34 * rows.length), across ? 0 : LINE_HEIGHT * rows.length),
  ];
  const isSlanted = !across && marginFor(labels) > width / labels.length + 14;
  const marginBottom = isSlanted ? marginFor(labels) : 44;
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
    x: { ...axis(labels, across, across ? strideFor(labels, width) : 1), tickRotate: isSlanted ? -90 : 0 },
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
