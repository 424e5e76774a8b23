import type { VNode } from "preact";
import { namedFigure } from "../../format/figure.js";
import type { Report } from "../../game/report.js";
import { METHOD_NAMES } from "../answers/dated.js";

const MOST_ROWS = 500;

interface Props {
  headings: string[];
  /** The outcome or measure that ends each row. */
  show: string;
  rows: { cells: string[]; report: Report }[];
}

/** The figures behind a chart, folded away until asked for. */
export function FigureTable({ headings, show, rows }: Props): VNode {
  return (
    <details class="figure-table">
      <summary>The figures</summary>
      <table>
        <thead>
          <tr>
            {[...headings, show, "Method"].map((heading, index) => (
              <th key={index}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map(({ cells, report }, row) => (
            <tr key={row}>
              {[...cells, namedFigure(report, show).text, METHOD_NAMES[report.method]].map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && (
        <p class="note">
          These are the first {MOST_ROWS}. <code>fairfight sweep --csv</code> gives them all.
        </p>
      )}
    </details>
  );
}
