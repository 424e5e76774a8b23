import { widthOf, wrap } from "../terminal.js";

/** Two spaces or more, between the columns of a table. */
const GAP = /(?<=\S) {2,}(?=\S)/g;

/**
 * Fits a game's line to the terminal. A row of a table closes its gaps, if that is enough. Anything else breaks
 * between words, and goes on under the start of its last column.
 */
export function fitLine(line: string): string {
  const { isTTY, columns } = process.stdout;
  let excess = isTTY && columns > 0 ? widthOf(line) - columns : 0;
  if (excess <= 0) return line;

  const gaps = [...line.matchAll(GAP)].toReversed();
  let row = line;
  for (const { 0: gap, index } of gaps) {
    const cut = Math.min(excess, gap.length - 1);
    row = row.slice(0, index) + row.slice(index + cut);
    excess -= cut;
  }
  // With one gap it is a label and its text, which must stay under those above it.
  if (excess === 0 && gaps.length > 1) return row;

  const margin = gaps.length > 0 ? line.slice(0, gaps[0].index + gaps[0][0].length) : line.slice(0, line.search(/\S/));
  return widthOf(margin) > columns / 2 ? wrap(line) : margin + wrap(line.slice(margin.length), widthOf(margin));
}
