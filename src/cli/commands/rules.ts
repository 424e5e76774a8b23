import type { Command } from "commander";
import { poseQuestion } from "../../evaluate/question.js";
import { vetGame } from "../../evaluate/vet-game.js";
import { describeCells, unitTables } from "../../format/roster.js";
import { describeAllowed, describeChanges, formatRuleValue } from "../../format/rule.js";
import type { Game } from "../../game/define-game.js";
import { strategyNames } from "../../game/players.js";
import { mergeRules } from "../../game/resolve-rules.js";
import { isGameFile, loadGame } from "../../node/load-game.js";
import { memoryBudget } from "../../node/memory.js";
import { withoutCells } from "../../rules/cells.js";
import type { RuleValues } from "../../rules/rule.js";
import { addExamples, addGame, addJsonFlag, type JsonFlag, type RuleFlags, readRuleFlags } from "../flags.js";
import { table } from "../table.js";
import { paint, paragraphs, print, printable, printJson, wrap } from "../terminal.js";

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
  else
    print(
      ...paragraphs(
        titleLines(game),
        ruleLines(game, values),
        ...sheetLines(game, values),
        presetLines(game),
        endLines(game),
      ),
    );
}

function rulesData({ name, about, rules, presets, strategies, outcomes, goal }: Game, values: RuleValues): object {
  const current = Object.entries(rules).map(([name, rule]) => [name, { ...rule, value: values[name] }]);
  const names = { presets: Object.keys(presets), strategies: Object.keys(strategies) };
  return { game: name, about, rules: Object.fromEntries(current), ...names, outcomes, goal };
}

function titleLines({ name, about }: Game): string[] {
  return [paint("bold", printable(name)), ...(about ? [wrap(printable(about))] : [])];
}

function ruleLines({ rules }: Game, values: RuleValues): string[] {
  const rows = Object.entries(withoutCells(rules)).map(([name, rule]) => {
    return [name, formatRuleValue(rule, values[name]), describeAllowed(rule), rule.about ?? ""];
  });
  if (rows.length === 0) return ["It has no rules to change."];
  return table(
    [{ heading: "Rule" }, { heading: "Value" }, { heading: "Allowed", style: "dim" }, { wraps: true }],
    rows,
  );
}

function sheetLines({ rules }: Game, values: RuleValues): string[][] {
  const tables = unitTables(rules).map(({ columns, rows }) =>
    table(
      [
        { heading: "Unit" },
        ...columns.map(({ name, isNumber }) => ({ heading: name, align: isNumber ? ("right" as const) : undefined })),
      ],
      rows.map(({ name, cells }) => [name, ...cells.map((cell) => formatRuleValue(rules[cell], values[cell]))]),
    ),
  );
  return tables.length === 0 ? [] : [...tables, [wrap(printable(describeCells(rules)))]];
}

function presetLines(game: Game): string[] {
  const rows = Object.keys(game.presets).map((preset) => {
    return [preset, describeChanges(game.rules, mergeRules(game, { preset })).join(" ") || "nothing"];
  });
  return rows.length === 0 ? [] : table([{ heading: "Preset" }, { heading: "Changes", wraps: true }], rows);
}

function endLines(game: Game): string[] {
  const lists = { Strategies: strategyNames(game), Outcomes: game.outcomes };
  return Object.entries(lists).map(([title, names]) => `${paint("bold", `${title}:`)} ${printable(names.join(", "))}`);
}
