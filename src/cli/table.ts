import type { Column } from "../format/summary.js";
import { paint, printable, type Style, widthOf, wrap } from "./terminal.js";

const STYLES: Record<string, Style> = { names: "bold", asides: "dim", bars: "cyan" };

/**
 * Lays columns of plain text out, a string a row, and makes the text printable.
 * (cli-table3 takes longer to load than a small game takes to solve, and seconds for a long sweep.)
 */
export function table(columns: readonly Column[]): string[] {
  const hasHeadings = columns.some(({ heading }) => heading);
  const height = Math.max(0, ...columns.map(({ cells }) => cells.length + Number(hasHeadings)));
  const lines = new Array<string>(height).fill("");
  let indent = 0;
  for (const { heading = "", cells, kind = "", wraps } of columns) {
    const texts = [...(hasHeadings ? [heading] : []), ...cells].map((cell) => printable(cell).replace(/[\t\n]/g, " "));
    const width = texts.reduce((widest, text) => Math.max(widest, widthOf(text)), 0);
    if (width === 0) continue;
    for (let line = 0; line < height; line++) {
      const [text = "", style] = [texts[line], hasHeadings && line === 0 ? "bold" : STYLES[kind]];
      const cell = style && text !== "" ? paint(style, text) : text;
      const padding = " ".repeat(width - widthOf(text));
      lines[line] += `${wraps ? wrap(cell, indent) : kind === "figures" ? padding + cell : cell + padding}  `;
    }
    indent += width + 2;
  }
  return lines.map((line) => line.trimEnd());
}
