import { stripVTControlCharacters } from "node:util";
import { describeSettings } from "../format/rule.js";
import { type Column, type HeatMap, type Section, type Sentence, type Summary, said } from "../format/summary.js";
import type { Game } from "../game/define-game.js";
import { table } from "./table.js";
import { paint, printable, type Style, widthOf, wrap } from "./terminal.js";

const SHADES = ["·", "░", "▒", "▓", "█"];
/** The width of a heat map that is not printed in a terminal. */
const PIPED_WIDTH = 120;

/** A summary as text for a terminal, in paragraphs. */
export function summaryText(game: Game, { lead, verdicts = [], rules, basis, sections }: Summary): string {
  const settings = describeSettings(game.rules, rules);
  const title = paint("bold", printable(game.name)) + printable(settings && ` with ${settings}`);
  const paragraphs = [
    [...prose([lead], "bold"), ...prose(verdicts.map(({ text }) => text))],
    [wrap(title), ...prose(basis)],
    ...sections.map(sectionLines),
  ];
  return said(paragraphs.map((lines) => lines.join("\n"))).join("\n\n");
}

function sectionLines({ title, lines, table: columns = [], heatMap, notes, code }: Section): string[] {
  return [
    ...prose([title], "bold"),
    ...prose(lines),
    ...(columns[0]?.cells.length > 0 ? table(columns) : []),
    ...(heatMap ? heatMapLines(heatMap) : []),
    ...prose(notes, "dim"),
    ...(code ? ["", printable(code)] : []),
  ];
}

function prose(sentences?: Sentence[], style?: Style): string[] {
  return said(sentences).map((text) => (style ? paint(style, wrap(printable(text))) : wrap(printable(text))));
}

/** Where the labels don't fit over the columns, units are numbered. Where the figures don't fit, there are shades alone. */
function heatMapLines({ margin, across, labels, cells, edges, labelAt }: HeatMap): string[] {
  const shadeOf = (share: number): string => SHADES[edges.filter((edge) => share >= edge).length];
  const widthOfLines = (lines: string[]): number =>
    lines.reduce((most, line) => Math.max(most, widthOf(stripVTControlCharacters(line))), 0);
  const room = process.stdout.columns || PIPED_WIDTH;
  const withFigures = (before: Column[], headings: string[]): string[] | undefined => {
    const columns = headings.map((heading, at): Column => {
      const texts = cells.map((row) => (row[at] ? row[at].text + shadeOf(row[at].share) : "- "));
      return { heading, kind: "figures", cells: texts };
    });
    const lines = table([...before, ...columns]);
    return widthOfLines(lines) <= room ? lines : undefined;
  };

  const headings = across ? labels : labels.map((_, at) => String(at + 1));
  const numbered = margin[0].cells.map((name, at) => `${String(at + 1).padStart(String(cells.length).length)} ${name}`);
  const before = across ? margin : margin.with(0, { cells: numbered });
  const indent = widthOfLines(table(before)) + 2;
  const inShades = (): string[] => {
    const perLabel = Math.max(10, room - indent) / labels.length;
    const [every, repeats] = [Math.ceil(1 / perLabel), Math.max(1, Math.min(4, Math.floor(perLabel)))];
    const strips = cells.map((row) =>
      row.map((cell, at) => (at % every > 0 ? "" : (cell ? shadeOf(cell.share) : " ").repeat(repeats))).join(""),
    );
    const heading = `${headings[0]} ${String(headings.at(-1)).padStart(strips[0].length - headings[0].length - 1)}`;
    return table([...before, { heading, cells: strips, kind: "bars" }]);
  };
  const key = SHADES.map(
    (shade, at) => `${shade} ${at === 0 ? "under" : "from"} ${labelAt(edges[Math.max(0, at - 1)])}`,
  );
  return [
    ...(across ? [" ".repeat(indent) + paint("bold", printable(across))] : []),
    ...(withFigures(margin, labels) ?? withFigures(before, headings) ?? inShades()),
    key.join("   "),
  ];
}
