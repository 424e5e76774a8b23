import { stringify } from "csv-stringify/sync";
import { estimateOf } from "../evaluate/quantity.js";
import { followers } from "../format/sweep.js";
import type { Sweep } from "../studies/sweep.js";

/** A row for each point: its rule values, every chance and mean with its bounds, and how they were found. */
export function sweepCsv(sweep: Sweep): string {
  const { axes, points, show, alsoShow = [] } = sweep;
  const rules = [...axes.map(({ rule }) => rule), ...followers(sweep)];
  const measures = new Set(points.flatMap((point) => Object.keys(point.measures)));
  const figures = [...new Set([...Object.keys(points[0].outcomes), ...measures, show, ...alsoShow])];
  const details = (["endless", "method", "strategy", "rival", "games"] as const).filter((detail) =>
    points.some((point) => point[detail] !== undefined),
  );
  const headings = [...rules, ...figures.flatMap((name) => [name, `${name}_low`, `${name}_high`]), ...details];
  const rows = points.map((point) => [
    ...rules.map((rule) => point.rules[rule]),
    ...figures.flatMap((name) => {
      const { value, low, high } = estimateOf(point, name);
      return [value, low, high].map((number) => (Number.isFinite(number) ? number : ""));
    }),
    ...details.map((detail) => point[detail]),
  ]);
  return stringify([headings, ...rows], { escape_formulas: true, cast: { boolean: String } });
}
