import { existsSync } from "node:fs";
import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { changeFigure, describeComparison, describeRow } from "../../format/compare.js";
import { namedFigure } from "../../format/figure.js";
import { formatRuleValue } from "../../format/rule.js";
import type { Game } from "../../game/define-game.js";
import type { RuleValues } from "../../rules/rule.js";
import { isSheetFile } from "../../sheets/sheet.js";
import { type CompareOptions, type Comparison, type ComparisonRow, compare } from "../../studies/compare.js";
import { ask } from "../ask.js";
import { addExamples, collect, readRuleFlags } from "../flags.js";
import { addStudyFlags, type StudyFlags, study } from "../study-flags.js";
import { type Column, table } from "../table.js";
import { paint, paragraphs, print, printable, printJson, wrap } from "../terminal.js";
import { titleLine } from "../title.js";

interface Flags extends Omit<StudyFlags, "strategy"> {
  after?: string[];
  strategy?: string[];
}

export function declare(command: Command): void {
  command
    .description("Show what a patch does to every outcome and measure, for each strategy.")
    .option(
      "--after <rule=value|file>",
      "a change of the patch, a rules file of them, or a new sheet; repeats",
      collect,
    );
  addStudyFlags(command);
  command.argument("[other]", "the patched game, where it is another file");
  const strategy = command.options.find(({ long }) => long === "--strategy")?.argParser(collect);
  if (strategy) strategy.description = "a strategy to compare; repeats (default: best, and each of the game's)";
  addExamples(command, {
    "compare barrel --after health=2": "What one changed rule does",
    "compare old.ts new.ts": "Two versions of a game file",
    "compare my-game.ts --after patch.yaml --strategy best --strategy random": "For good players and for bad",
  });
  command.action(run);
}

async function run(typedGame: string, typedOther: string | undefined, allFlags: Flags): Promise<void> {
  const { strategy: strategies, after = [], ...flags } = allFlags;
  const [roster, patch] = [after.findLast(isSheetFile), after.filter((one) => !isSheetFile(one))];
  if (typedOther === undefined && after.length === 0) {
    throw new FairfightError("Say what the patch is, as in --after health=2, or give a second game file.");
  }
  if (typedOther?.includes("=") && !existsSync(typedOther)) {
    throw new FairfightError(`Each change needs a flag of its own, as in --after ${typedOther}`);
  }
  let patched: Game | undefined;
  const result = await study(typedGame, flags, async (game, options) => {
    const against = async (other: Game, more: CompareOptions = {}): Promise<Comparison> => {
      patched = other;
      return compare(game, { ...options, ...more, other, strategies, after: await readPatch(other, patch) });
    };
    if (typedOther === undefined && roster === undefined) return against(game);
    const otherFlags = { ...flags, roster: roster ?? flags.roster };
    const work = (other: Game, { runner }: CompareOptions): Promise<Comparison> =>
      against(other, { otherRunner: runner });
    return (await ask(typedOther ?? typedGame, otherFlags, work)).answer;
  });
  if (result === undefined || patched === undefined) return;
  if (flags.json) printJson(result.answer);
  else print(...comparisonText(result.game, patched, result.answer));
}

async function readPatch(game: Game, typed: readonly string[]): Promise<RuleValues> {
  const patch = {};
  for (const one of typed) {
    const isSetting = one.includes("=") && !existsSync(one);
    Object.assign(patch, (await readRuleFlags(game, isSetting ? { set: [one] } : { rules: [one] })).rules);
  }
  return patch;
}

function comparisonText(game: Game, patched: Game, comparison: Comparison): string[] {
  const [{ before, after }] = comparison.rows;
  const changes = Object.keys(after.rules)
    .filter((name) => Object.hasOwn(before.rules, name) && before.rules[name] !== after.rules[name])
    .map(
      (name) =>
        `${name} ${formatRuleValue(game.rules[name], before.rules[name])} → ${formatRuleValue(patched.rules[name], after.rules[name])}`,
    );
  const patch =
    [...(patched === game ? [] : [`the second game (${patched.name})`]), ...changes].join(", ") || "no change";
  return paragraphs(
    [paint("bold", printable(describeComparison(game, comparison)))].map((line) => wrap(line)),
    [titleLine(game, before.rules), printable(`Patch: ${patch}.`)].map((line) => wrap(line)),
    ...comparison.rows.map(rowLines),
  );
}

function rowLines(row: ComparisonRow): string[] {
  const cells = Object.keys(row.change).map((name) => {
    const { text, interval = "" } = changeFigure(row, name);
    return [name, namedFigure(row.before, name).text, namedFigure(row.after, name).text, text, interval];
  });
  const figures = ["Before", "After", "Change"].map((heading): Column => ({ heading, align: "right" }));
  return [wrap(printable(describeRow(row))), ...table([{}, ...figures, { style: "dim" }], cells)];
}
