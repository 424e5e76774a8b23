import { estimateOf } from "../evaluate/quantity.js";
import { formatEndless } from "../format/chance.js";
import { figureName, namedFigure } from "../format/figure.js";
import { formatRuleValue } from "../format/rule.js";
import { cellText, describeMethods, followers, sweepScale } from "../format/sweep.js";
import type { Game } from "../game/define-game.js";
import { STEPS } from "../game/referee.js";
import type { Report } from "../game/report.js";
import type { Sweep } from "../studies/sweep.js";
import { heading, methodLabels } from "./study-text.js";
import { bar, type Column, table } from "./table.js";
import { paint, paragraphs, printable } from "./terminal.js";

const BAR_WIDTH = 30;
const SHADES = ["·", "░", "▒", "▓", "█"];
/** The width of a heat map that is not printed in a terminal. */
const PIPED_WIDTH = 100;

/** A sweep as lines for a terminal: a table with bars for one rule, a heat map for two. */
export function sweepText(game: Game, sweep: Sweep): string[] {
  const { axes, points, show } = sweep;
  const varied = axes.map(({ rule }) => rule);
  const moved = followers(sweep);
  const fixed = Object.entries(points[0].rules).filter(([name]) => ![...varied, ...moved].includes(name));
  const about = `The ${figureName(points[0], show)}, by ${varied.join(" and ")}. ${describeMethods(points)}`;
  const chart = axes.length === 1 ? barChart(game, sweep) : heatMaps(game, sweep);
  const sharing = axes.length > 1 && moved.length > 0 ? [`The rest of 100% goes to ${moved.join(" and ")}.`] : [];
  return paragraphs(heading(game, Object.fromEntries(fixed), [about, ...sharing], points), ...chart);
}

function barChart(game: Game, sweep: Sweep): string[][] {
  const { axes, points, show, alsoShow = [] } = sweep;
  const rules = [axes[0].rule, ...followers(sweep)];
  const others = [...new Set([...alsoShow, STEPS])].filter((name) => name !== show);
  const scale = sweepScale(sweep);
  const labelOf = methodLabels(points);
  const canStall = points.some(({ endless }) => endless > 0);
  const rows = points.map((point) => {
    const { text, interval = "" } = namedFigure(point, show);
    return [
      ...rules.map((rule) => formatRuleValue(game.rules[rule], point.rules[rule])),
      text,
      interval,
      bar(scale.share(estimateOf(point, show).value), BAR_WIDTH),
      ...others.map((name) => namedFigure(point, name).text),
      canStall ? formatEndless(point) : "",
      labelOf(point),
    ];
  });
  const columns: Column[] = [
    ...rules.map((heading): Column => ({ heading, align: "right" })),
    { heading: show, align: "right" },
    { style: "dim" },
    { style: "cyan" },
    ...others.map((heading): Column => ({ heading, align: "right" })),
    { heading: canStall ? "never ends" : "", align: "right" },
    { style: "dim" },
  ];
  const key = `The bars run from ${scale.labelAt(0)} to ${scale.labelAt(1)} on a log scale.`;
  return [table(columns, rows), scale.isLogarithmic ? [paint("dim", key)] : []];
}

function heatMaps(game: Game, sweep: Sweep): string[][] {
  const others = (sweep.alsoShow ?? []).flatMap((show) => [
    [printable(`The ${figureName(sweep.points[0], show)}:`)],
    ...heatMap(game, { ...sweep, show }),
  ]);
  return [...heatMap(game, sweep), ...others];
}

function heatMap(game: Game, sweep: Sweep): string[][] {
  const { axes, points, show } = sweep;
  const [rows, columns] = axes;
  const scale = sweepScale(sweep);
  const [rowLabels, columnLabels] = axes.map(({ rule, values }) =>
    values.map((value) => formatRuleValue(game.rules[rule], value)),
  );
  const reports = new Map(points.map((point) => [JSON.stringify(axes.map(({ rule }) => point.rules[rule])), point]));
  const grid = rows.values.map((row) => columns.values.map((column) => reports.get(JSON.stringify([row, column]))));
  const shadeOf = (point: Report): string =>
    SHADES[Math.min(SHADES.length - 1, Math.floor(scale.share(estimateOf(point, show).value) * SHADES.length))];

  const widest = (texts: string[]): number => texts.reduce((most, { length }) => Math.max(most, length), 0);
  const indent = widest([rows.rule, ...rowLabels]) + 2;
  const room = Math.max(10, (process.stdout.columns || PIPED_WIDTH) - indent);
  const textWidth = widest(points.map((point) => cellText(point, show, scale)));
  const hasRoom = columnLabels.length * (Math.max(textWidth + 1, widest(columnLabels)) + 2) <= room;
  const corner: Column = { heading: rows.rule, align: "right" };
  const edge = (shade: number): string => scale.labelAt(shade / SHADES.length);
  const key = SHADES.map((shade, index) => `${shade} ${index === 0 ? `under ${edge(1)}` : `from ${edge(index)}`}`).join(
    "   ",
  );
  const over = " ".repeat(indent) + paint("bold", printable(columns.rule));
  if (hasRoom) {
    const cell = (point?: Report): string =>
      point ? cellText(point, show, scale).padStart(textWidth) + shadeOf(point) : "- ";
    const headings = columnLabels.map((label): Column => ({ heading: label, align: "right" }));
    return [
      [
        over,
        ...table(
          [corner, ...headings],
          grid.map((row, index) => [rowLabels[index], ...row.map(cell)]),
        ),
      ],
      [key],
    ];
  }

  // Too many columns for their figures: shades alone, and if need be only every so many.
  const every = Math.ceil(columnLabels.length / room);
  const repeats = Math.max(1, Math.min(4, Math.floor(room / columnLabels.length)));
  const strips = grid.map((row) =>
    row
      .filter((_, index) => index % every === 0)
      .map((point) => (point ? shadeOf(point) : " ").repeat(repeats))
      .join(""),
  );
  const [first, last] = [columnLabels[0], columnLabels[columnLabels.length - 1]];
  const ends = `${first} ${last.padStart(strips[0].length - first.length - 1)}`;
  return [
    [
      over,
      ...table(
        [corner, { heading: ends, style: "cyan" }],
        strips.map((strip, index) => [rowLabels[index], strip]),
      ),
    ],
    [key],
  ];
}
