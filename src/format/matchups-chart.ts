import * as Plot from "@observablehq/plot";
import type { Matchups } from "../studies/matchups.js";
import { describeBalanceOfUnits, describeMatchupMethod, formatScore, rankedNames } from "./matchups.js";

const WIDTH = 720;
const CHARACTER_WIDTH = 8;
const TITLE_HEIGHT = 84;
const SMALLEST_CELL = 14;
const ROOM_FOR_FIGURE = 36;

/** The table as a heat map, the strongest unit first, with the averages beside it. It grows if `width` is too small. */
export function matchupsChart(matchups: Matchups, width = WIDTH): Plot.PlotOptions {
  const { names, scores, averages } = matchups;
  const ranked = rankedNames(matchups);
  const labels = [...ranked, "Average"];
  const cells = ranked.flatMap((name, y) => [
    ...ranked.flatMap((other, x) =>
      x === y ? [] : { x, y, score: scores[names.indexOf(name)][names.indexOf(other)] },
    ),
    { x: ranked.length, y, score: averages[name] },
  ]);
  const labelWidth = 14 + CHARACTER_WIDTH * Math.max(...labels.map(({ length }) => length));
  const cellWidth = Math.max(SMALLEST_CELL, (width - labelWidth - 16) / labels.length);
  const isSlanted = labelWidth > cellWidth + 14;
  const marginTop = TITLE_HEIGHT + (isSlanted ? labelWidth : 24);
  const title = describeBalanceOfUnits(matchups);
  const heading = { frameAnchor: "top-left", dx: 12 - labelWidth } as const;
  const lines = [
    "Each row's score against each column: blue where the row wins, red where it loses.",
    firstSentence(describeMatchupMethod(matchups)),
  ];
  const isDark = ({ score }: { score: number }): boolean => Math.abs(score - 0.5) > 0.3;
  return {
    width: labelWidth + 16 + cellWidth * labels.length,
    height: marginTop + Math.min(34, cellWidth) * ranked.length + 12,
    marginTop,
    marginLeft: labelWidth,
    marginRight: 16,
    marginBottom: 12,
    padding: 0,
    ariaLabel: title,
    style: { fontSize: "12px" },
    x: { axis: "top", label: null, tickSize: 0, tickRotate: isSlanted ? -90 : 0, tickFormat: (x) => labels[x] },
    y: { label: null, tickSize: 0, tickFormat: (y) => ranked[y] },
    color: { type: "linear", domain: [0, 1], scheme: "rdbu" },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: "score", inset: 1 }),
      ...(cellWidth < ROOM_FOR_FIGURE ? [] : [true, false]).map((dark) =>
        Plot.text(
          cells.filter((cell) => isDark(cell) === dark),
          { x: "x", y: "y", text: ({ score }) => formatScore(score, 0), fill: dark ? "white" : "black" },
        ),
      ),
      Plot.text([firstSentence(title)], { ...heading, dy: 12 - marginTop, fontSize: 13, fontWeight: "bold" }),
      Plot.text([lines.join("\n")], { ...heading, dy: 35 - marginTop, fillOpacity: 0.75, lineHeight: 1.4 }),
    ],
  };
}

/** A picture has one line for each. The stop of a name such as "Dr. No" ends no sentence. */
function firstSentence(text: string): string {
  return text.replace(/(?<=(units|seats|\d)\.) .*/s, "");
}
