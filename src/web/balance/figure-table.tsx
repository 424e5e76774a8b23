import type { VNode } from "preact";
import { namedFigure } from "../../format/figure.js";
import type { Report } from "../../game/report.js";
import { METHOD_NAMES } from "../answers/dated.js";
import { Table } from "./table.js";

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
      <Table
        label="The figures"
        headings={[...headings, show, "Method"]}
        rows={rows
          .slice(0, MOST_ROWS)
          .map(({ cells, report }) => [...cells, namedFigure(report, show).text, METHOD_NAMES[report.method]])}
      />
      {rows.length > MOST_ROWS && (
        <p class="note">
          These are the first {MOST_ROWS}. <code>fairfight sweep --csv</code> gives them all.
        </p>
      )}
    </details>
  );
}
