import { describeRestsOn, describeStrategies } from "../format/report.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import type { RuleValues } from "../rules/rule.js";
import { printable } from "./terminal.js";
import { titleLine } from "./title.js";

/** The lines that open a sweep, a balance or the levers: the game, its changed `rules`, then what was done. */
export function heading(game: Game, rules: RuleValues, lines: readonly string[], reports: readonly Report[]): string[] {
  const basis = [describeRestsOn, describeStrategies].flatMap((describe) => [...new Set(reports.map(describe))]);
  return [titleLine(game, rules), ...[...lines, ...basis].filter((line) => line !== undefined).map(printable)];
}

/** Gives each report's label, for a column that is needed only where they were not all found the same way. */
export function methodLabels(reports: readonly Report[]): (report: Report) => string {
  const varies = (field: "method" | "strategy"): boolean =>
    new Set(reports.flatMap((report) => report[field] ?? [])).size > 1;
  const [methodVaries, strategyVaries] = [varies("method"), varies("strategy")];
  return ({ method, strategy }) => [methodVaries && method, strategyVaries && strategy].filter(Boolean).join(", ");
}
