import type { Report } from "../game/report.js";
import { type Figure, outcomeFigure } from "./chance.js";
import { measureFigure } from "./measure.js";

/** An outcome's chance or a measure's mean, whichever `name` is. */
export function namedFigure(report: Report, name: string): Figure {
  if (Object.hasOwn(report.outcomes, name)) return outcomeFigure(report, name);
  // A tally that no game touched is missing from the report.
  return Object.hasOwn(report.measures, name) ? measureFigure(report.measures[name], report.method) : { text: "0" };
}

/** "chance of win", "mean steps". */
export function figureName({ outcomes, measures }: Report, name: string): string {
  return `${Object.hasOwn(outcomes, name) || measures[name]?.isChance ? "chance of" : "mean"} ${name}`;
}
