import { type Estimate, estimateOf, figuresIn } from "../evaluate/quantity.js";
import type { Report } from "../game/report.js";
import type { Sweep } from "../studies/sweep.js";
import { describeSeating } from "./report.js";
import { followers } from "./sweep.js";

const DETAILS = ["endless", "method", "strategy", "rival", "strategies", "gain", "games"] as const;

/** For a spreadsheet, a row for each point: its rule values, every chance and mean with its bounds, and its method. */
export function sweepRows(sweep: Sweep): unknown[][] {
  const { axes, points, ranking, show, alsoShow = [] } = sweep;
  const columns = new Map<string, [heading: string, cell: (point: Report) => unknown]>();
  // A rule, a figure and a detail may share a name, and a spreadsheet takes no notice of case.
  const add = (heading: string, kind: string, cell: (point: Report) => unknown): void => {
    if (columns.has(heading.toLowerCase())) add(`${heading}_${kind}`, kind, cell);
    else columns.set(heading.toLowerCase(), [heading, cell]);
  };
  const addEstimate = (
    name: string,
    estimate: (point: Report) => Partial<Record<keyof Estimate, number | null>>,
  ): void => {
    const ends = ["", "_low", "_high"];
    let stem = name;
    while (ends.some((end) => columns.has((stem + end).toLowerCase()))) stem += "_figure";
    for (const [at, part] of (["value", "low", "high"] as const).entries())
      add(stem + ends[at], "figure", (point) => estimate(point)[part]);
  };

  for (const rule of [...axes.map(({ rule }) => rule), ...followers(sweep)])
    add(rule, "rule", ({ rules }) => rules[rule]);
  for (const name of new Set([...Object.keys(points[0].outcomes), ...figuresIn(points), show, ...alsoShow])) {
    addEstimate(name, (point) => estimateOf(point, name));
    if (points.some(({ measures }) => measures[name]?.share !== undefined))
      add(`${name}_share`, "figure", ({ measures }) => measures[name].share ?? 1);
  }
  for (const detail of DETAILS.filter((one) => points.some((point) => point[one] !== undefined)))
    add(detail, "detail", (point) => (detail === "strategies" ? describeSeating(point) : point[detail]));
  if (points[0].given)
    addEstimate(`given_${points[0].given.name}`, ({ given }) => ({ ...given, value: given?.probability }));
  if (ranking !== undefined) {
    const rankOf = ({ rules }: Report): number => ranking.findIndex(({ value }) => value === rules[axes[0].rule]);
    add("rank", "detail", (point) => rankOf(point) + 1);
    if (sweep.usual) addEstimate("change", (point) => ranking[rankOf(point)].change ?? { value: 0, low: 0, high: 0 });
  }
  const written = (cell: unknown): unknown => (typeof cell === "number" && !Number.isFinite(cell) ? "" : cell);
  const all = [...columns.values()];
  return [all.map(([heading]) => heading), ...points.map((point) => all.map(([, cell]) => written(cell(point))))];
}
