// What `balance` prints and writes where it is about a game's units.
import { FairfightError } from "../base/error.js";
import { describeRosterBalance, describeSearches, rulesChanged } from "../format/balance.js";
import { namedFigure } from "../format/figure.js";
import { formatScore, rankedNames, SCORE_MEANING } from "../format/matchups.js";
import { describeValues, formatRuleValue } from "../format/rule.js";
import { describeTarget } from "../format/targets.js";
import type { Game } from "../game/define-game.js";
import type { OutputFile } from "../node/output-file.js";
import { findRules, rostersOf, sheetWith } from "../rules/cells.js";
import type { Roster } from "../rules/roster.js";
import { rosterTarget } from "../rules/roster-targets.js";
import type { RuleValues } from "../rules/rule.js";
import type { Balance } from "../studies/balance.js";
import type { Matchups } from "../studies/matchups.js";
import { describeBasis } from "./matchups-text.js";
import { printNotice } from "./messages.js";
import { type Column, table } from "./table.js";
import { paint, paragraphs, printable, wrap } from "./terminal.js";
import { titleLine } from "./title.js";

export function rosterBalanceText(game: Game, answer: Balance, after: Matchups): string[] {
  const { targets, start, searched, closest, before = after } = answer;
  const say = (lines: string[]): string[] => lines.map((line) => wrap(printable(line)));
  const columns = (heading: string): Column[] => [
    { heading },
    { heading: "Before", align: "right" },
    { heading: "After", align: "right" },
  ];
  const changes = rulesChanged(answer).map((name) => [
    name,
    ...[start, closest.rules].map((rules) => formatRuleValue(game.rules[name], rules[name])),
  ]);
  const averages = rankedNames(before).map((name) => [
    name,
    ...[before, after].map((one) => formatScore(one.averages[name])),
  ]);
  const seats = describeValues(
    game.rules,
    Object.fromEntries(after.between.map((name) => [name, closest.rules[name]])),
  );
  const others = targets
    .filter(({ name }) => !rosterTarget(game.rules, name))
    .map(({ name }) => `With ${seats}, ${name} is ${namedFigure(closest, name).text} (${closest.method}).`);
  const about = [
    `Target: ${targets.map(describeTarget).join(", and ")}.`,
    `Searched: ${describeSearches(game.rules, searched)}.`,
  ];
  return paragraphs(
    [wrap(paint("bold", printable(describeRosterBalance(answer, after))))],
    [
      titleLine(game, Object.fromEntries(Object.keys(after.rules).map((name) => [name, start[name]]))),
      ...say([...about, ...describeBasis(after)]),
    ],
    changes.length > 0 ? table(columns("Change"), changes) : [],
    table(columns("Average"), averages),
    say([...others, SCORE_MEANING]),
  );
}

/** The one sheet that a search over these rules can be written as. Call it before the work. */
export function rosterToWrite({ rules }: Game, varied: string[], path: string): Roster {
  const names = new Set(varied.flatMap((typed) => findRules(typed, rules)));
  const rosters = rostersOf(rules).filter(({ slots }) => slots.some(({ name }) => names.has(name)));
  if (rosters.length === 1) return rosters[0];
  const cause = rosters.length === 0 ? "no cell of a sheet is varied" : "cells of several sheets are varied";
  throw new FairfightError(`Can't write ${path} as a sheet: ${cause}. Write a rules file, as in --out fair.yaml.`);
}

export function writeRoster(out: OutputFile, { rules }: Game, roster: Roster, values: RuleValues): void {
  out.write(sheetWith(roster, values, out.path));
  const cells = new Set(roster.slots.map(({ name }) => name));
  const rest = Object.entries(values).filter(([name, value]) => !cells.has(name) && value !== rules[name].value);
  if (rest.length === 0) return;
  const settings = describeValues(rules, Object.fromEntries(rest));
  printNotice({ message: `A sheet holds only its cells. These figures also need ${settings}.` });
}
