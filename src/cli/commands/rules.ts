import type { Command } from "commander";
import { poseQuestion } from "../../evaluate/question.js";
import { seatsNamed, vetGame } from "../../evaluate/vet-game.js";
import { describeCells, unitTables } from "../../format/roster.js";
import { describeAllowed, describeValues, formatRuleValue } from "../../format/rule.js";
import { columnsFor, type Section } from "../../format/summary.js";
import type { Game } from "../../game/define-game.js";
import { strategyNames } from "../../game/players.js";
import { mergeRules } from "../../game/resolve-rules.js";
import { isGameFile, loadGame } from "../../node/load-game.js";
import { memoryBudget } from "../../node/memory.js";
import { withoutCells } from "../../rules/cells.js";
import type { RuleValues } from "../../rules/rule.js";
import { addExamples, addGame, addJsonFlag, type JsonFlag, type RuleFlags, readRuleFlags } from "../flags.js";
import { summaryText } from "../summary-text.js";
import { print, printJson } from "../terminal.js";

export function declare(command: Command): void {
  command.description("Show what can be changed in a game: its rules and presets, with its strategies and outcomes.");
  addGame(command);
  addJsonFlag(command);
  addExamples(command, {
    "rules zombie": "Every rule with its default",
    "rules zombie --preset campaign": "The values that a preset gives",
  });
  command.action(run);
}

async function run(typedGame: string, flags: RuleFlags & JsonFlag): Promise<void> {
  const { game } = await loadGame(typedGame, flags);
  const question = poseQuestion(game, { ...(await readRuleFlags(game, flags)), memory: memoryBudget() });
  if (isGameFile(typedGame)) await vetGame(question);
  const values = question.rules;
  if (flags.json) printJson(rulesData(game, values));
  else print(summaryText(game, { rules: {}, basis: [game.about], sections: sectionsOf(game, values) }));
}

function rulesData(
  { name, about, rules, presets, strategies, outcomes, goal, goals }: Game,
  values: RuleValues,
): object {
  const current = Object.entries(rules).map(([name, rule]) => [name, { ...rule, value: values[name] }]);
  const names = { presets: Object.keys(presets), strategies: Object.keys(strategies) };
  return { game: name, about, rules: Object.fromEntries(current), ...names, outcomes, goal, goals };
}

function sectionsOf(game: Game, values: RuleValues): Section[] {
  const { rules } = game;
  const shown = (name: string): string => formatRuleValue(rules[name], values[name]);
  const seats = seatsNamed(game, values);
  const own = Object.keys(withoutCells(rules));
  const [byRule, byPreset] = [own, Object.keys(game.presets)].map(columnsFor);
  const changesOf = (preset: string): string => {
    const set = Object.entries(mergeRules(game, { preset })).filter(([name, value]) => value !== rules[name].value);
    return describeValues(rules, Object.fromEntries(set)) || "nothing";
  };
  const sheets = unitTables(rules).map(({ columns, rows }) => {
    const { words, figures } = columnsFor(rows);
    const cells = columns.map(({ name, isNumber }, at) =>
      (isNumber ? figures : words)(name, ({ cells }) => shown(cells[at])),
    );
    return { table: [words("Unit", ({ name }) => name), ...cells] };
  });
  const table = [
    byRule.words("Rule", String),
    byRule.words("Value", shown),
    byRule.asides("Allowed", (name) => describeAllowed(rules[name])),
    { cells: own.map((name) => rules[name].about ?? ""), wraps: true },
  ];
  return [
    { lines: [own.length === 0 && "It has no rules to change."], table },
    ...sheets,
    { lines: [sheets.length > 0 && describeCells(rules)] },
    { table: [byPreset.words("Preset", String), { ...byPreset.words("Changes", changesOf), wraps: true }] },
    {
      lines: [
        `Strategies: ${strategyNames(game).join(", ")}`,
        `Outcomes: ${game.outcomes.join(", ")}`,
        seats.length > 0 && `Seats: ${seats.join(", ")}`,
      ],
    },
  ];
}
