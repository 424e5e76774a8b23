import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { grouped } from "../../base/error.js";
import { type Column, type HeatMap, type Summary, said } from "../../format/summary.js";
import { IsForAuthor } from "../shell/audience.js";
import { Table } from "./table.js";

const MOST_ROWS = 500;

interface Props {
  summary: Summary;
  /** Marks up a table's cell. */
  decorate?(cell: string): ComponentChildren;
  /** A click on a heat map. */
  onPick?(row: string, column: string): void;
}

/** What the command line prints of a study. The page itself shows the rules. */
export function SummaryView({ summary: { lead, verdicts, basis, sections }, decorate, onPick }: Props): VNode {
  const isForAuthor = useContext(IsForAuthor);
  return (
    <>
      <h2>{lead}</h2>
      {verdicts?.map(({ text, verdict }) => (
        <p key={text} class={`finding ${verdict}`}>
          {text}
        </p>
      ))}
      {sections.map(({ title, lines, table, heatMap, code, notes }, index) => (
        <Fragment key={index}>
          {title && <h3>{title}</h3>}
          {said(lines).length > 0 && <p class="finding lines">{said(lines).join("\n")}</p>}
          {table && <ColumnTable label={title ?? `Table ${index + 1}`} columns={table} decorate={decorate} />}
          {heatMap && <HeatTable {...heatMap} onPick={onPick} />}
          {code && isForAuthor && (
            <details class="command">
              <summary>These rules as code</summary>
              <code class="lines">{code}</code>
            </details>
          )}
          {(isForAuthor || !code) && <Note sentences={notes} />}
        </Fragment>
      ))}
      <Note sentences={basis} />
    </>
  );
}

export function Note({ sentences }: { sentences: Summary["basis"] }): VNode | null {
  return said(sentences).length > 0 ? <p class="note">{said(sentences).join(" ")}</p> : null;
}

/** The figures behind a chart, folded away until asked for. */
export function FigureTable({ columns }: { columns: Column[] }): VNode {
  return (
    <details class="figure-table">
      <summary>The figures</summary>
      <ColumnTable label="The figures" columns={columns} />
    </details>
  );
}

export function ColumnTable({
  label,
  columns,
  decorate = String,
}: { label: string; columns: Column[] } & Pick<Props, "decorate">): VNode {
  const shown = columns.filter(({ kind, cells }) => kind !== "bars" && cells.some(Boolean));
  const rows = columns[0].cells
    .slice(0, MOST_ROWS)
    .map((_, row) =>
      shown.map(({ kind, cells }, at) =>
        kind === "asides" ? <small key={at}>{cells[row]}</small> : decorate(cells[row]),
      ),
    );
  const isCut = columns[0].cells.length > MOST_ROWS;
  return (
    <>
      <Table label={label} headings={shown.map(({ heading = "" }) => heading)} rows={rows} />
      <Note sentences={[isCut && `These are the first ${MOST_ROWS} of ${grouped(columns[0].cells.length)}.`]} />
    </>
  );
}

function HeatTable({ margin, labels, cells, onPick }: HeatMap & Pick<Props, "onPick">): VNode {
  const rows = margin[0].cells.map((name, row) => [
    ...margin.map((column) => column.cells[row]),
    ...cells[row].map(
      (cell, at) =>
        cell && (
          <button
            key={at}
            type="button"
            class={cell.share < 0.5 ? "heat down" : "heat"}
            style={{ "--heat": Math.abs(2 * cell.share - 1) }}
            title={`${name} against ${labels[at]}`}
            onClick={() => onPick?.(name, labels[at])}
          >
            {cell.text}
          </button>
        ),
    ),
  ]);
  return <Table label="Heat map" headings={[...margin.map(({ heading = "" }) => heading), ...labels]} rows={rows} />;
}
