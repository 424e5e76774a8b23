import type { ComponentChildren, VNode } from "preact";

interface Props {
  /** What the table is of, for a screen reader. */
  label: string;
  headings: readonly string[];
  /** The first cell of each names it. */
  rows: readonly (readonly ComponentChildren[])[];
}

/** A table that scrolls if it is too wide for its card. */
export function Table({ label, headings, rows }: Props): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard.
    <section class="table" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading, index) =>
              heading === "" ? (
                <td key={index} />
              ) : (
                <th key={index} scope="col">
                  {heading}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
