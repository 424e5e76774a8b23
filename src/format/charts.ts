// Observable Plot options for sweeps and levers, shared by SVG files and the browser. Each is one <svg> with its
// title and key inside. Text takes the page's current color.
import * as Plot from "@observablehq/plot";
import { estimateOf } from "../evaluate/quantity.js";
import type { Report } from "../game/report.js";
import type { Rules, RuleValue } from "../rules/rule.js";
import type { Levers } from "../studies/levers.js";
import type { Axis, Sweep } from "../studies/sweep.js";
import { figureName, namedFigure } from "./figure.js";
import { barLengths, formatShift } from "./levers.js";
import { formatRuleValue } from "./rule.js";
import { cellText, describeMethods, type SweepScale, sweepScale } from "./sweep.js";

const WIDTH = 720;
const UP = "#2f7ec7";
const DOWN = "#d9722b";
const FONT_SIZE = 12;
const CHARACTER_WIDTH = 8;
const MARGIN_TOP = 66;
const MOST_DOTS = 120;
const KEY_STEPS = 5;

/** A line with its interval for one rule, dots for a list of options, or a heat map for two rules. */
export function sweepChart(declared: Rules, sweep: Sweep, width = WIDTH): Plot.PlotOptions {
  const chart = (sweep.axes.length === 1 ? lineChart : heatMap)(declared, sweep, width);
  const rules = sweep.axes.map(({ rule }) => rule).join(" and ");
  const [first] = sweep.points;
  return titled(chart, `${first.game}: ${figureName(first, sweep.show)}, by ${rules}`, describeMethods(sweep.points));
}

/** A bar for each nudge, with the strongest rule on top. */
export function leversChart(declared: Rules, levers: Levers, width = WIDTH): Plot.PlotOptions {
  const lengthOf = barLengths(levers);
  const bars = levers.levers.flatMap(({ rule, nudges }) =>
    nudges.map((nudge, index) => {
      const values = [levers.start.rules[rule], nudge.value].map((value) => formatRuleValue(declared[rule], value));
      const label = `${rule} ${values.join(" → ")}`;
      return {
        label,
        length: lengthOf(nudge),
        shift: formatShift(levers, nudge),
        isClear: nudge.isClear,
        isFirst: index === 0,
      };
    }),
  );
  const marginLeft = Math.min(width / 2, marginFor(bars.map(({ label }) => label)));
  const room = 1 + 130 / (width - marginLeft - 130);
  const shifts = (isUp: boolean): Plot.Text =>
    Plot.text(
      bars.filter(({ length }) => length >= 0 === isUp),
      {
        x: "length",
        y: "label",
        text: "shift",
        dx: isUp ? 5 : -5,
        textAnchor: isUp ? "start" : "end",
      },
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
      : {
          label: rule,
          type: "point",
          domain: rows.map(({ x }) => x),
          ticks: thinned(
            rows.map(({ x }) => x),
            width - 90,
          ),
        },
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

function heatMap(declared: Rules, sweep: Sweep, width: number): Plot.PlotOptions {
  const scale = sweepScale(sweep);
  const label = ({ rule }: Axis, value: RuleValue): string => formatRuleValue(declared[rule], value);
  const [rows, columns] = sweep.axes;
  const [rowLabels, columnLabels] = sweep.axes.map((axis) => axis.values.map((value) => label(axis, value)));
  const share = (point: Report): number => scale.share(estimateOf(point, sweep.show).value);
  const place = {
    x: (point: Report) => label(columns, point.rules[columns.rule]),
    y: (point: Report) => label(rows, point.rules[rows.rule]),
  };
  const [marginLeft, marginRight] = [24 + marginFor(rowLabels), 80];
  const inner = {
    width: width - marginLeft - marginRight,
    height: Math.max(140, Math.min(520, 34 * rowLabels.length)),
  };
  const hasRoom = inner.width / columnLabels.length >= 38 && inner.height / rowLabels.length >= 16;
  const isDark = (point: Report): boolean => share(point) < 0.55;
  const cells = sweep.points.filter(() => hasRoom);
  return {
    width,
    height: MARGIN_TOP + inner.height + 44,
    marginLeft,
    marginRight,
    marginBottom: 44,
    padding: 0,
    x: { label: columns.rule, type: "band", domain: columnLabels, ticks: thinned(columnLabels, inner.width) },
    y: {
      label: rows.rule,
      type: "band",
      domain: rowLabels,
      ticks: rowLabels.filter((_, index) => index % Math.ceil((16 * rowLabels.length) / inner.height) === 0),
    },
    color: { type: "linear", domain: [0, 1], scheme: "viridis" },
    marks: [
      Plot.cell(sweep.points, { ...place, fill: share, inset: hasRoom ? 0.5 : 0, shapeRendering: "crispEdges" }),
      ...[true, false].map((dark) =>
        Plot.text(
          cells.filter((point) => isDark(point) === dark),
          {
            ...place,
            text: (point) => cellText(point, sweep.show, scale),
            fill: dark ? "white" : "black",
          },
        ),
      ),
      colorKey(scale),
    ],
  };
}

/** Plot's own legend for a run of colors needs a canvas, and would stand outside the picture. */
function colorKey(scale: SweepScale): Plot.Markish {
  return Array.from({ length: KEY_STEPS }, (_, step) => {
    const share = 1 - step / (KEY_STEPS - 1);
    const place = { frameAnchor: "top-right", dy: 10 + 22 * step } as const;
    return [
      Plot.dot([share], { ...place, dx: 20, fill: Plot.identity, symbol: "square", r: 8 }),
      Plot.text([scale.labelAt(share)], { ...place, dx: 32, textAnchor: "start", lineAnchor: "middle" }),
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

/** As many of the labels as fit side by side. */
function thinned<Label>(labels: Label[], width: number): Label[] {
  const every = Math.ceil((labels.length * marginFor(labels.map(String))) / width);
  return labels.filter((_, index) => index % every === 0);
}

function marginFor(labels: string[]): number {
  return 14 + CHARACTER_WIDTH * labels.reduce((longest, label) => Math.max(longest, label.length), 0);
}
