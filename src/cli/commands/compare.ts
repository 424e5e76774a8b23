import { existsSync, readFileSync } from "node:fs";
import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { comparisonSummary } from "../../format/compare.js";
import { describePatch } from "../../format/rule.js";
import type { Game } from "../../game/define-game.js";
import { onFile } from "../../node/file-error.js";
import type { RuleValues } from "../../rules/rule.js";
import { isSheetFile, mayBeSheet } from "../../sheets/sheet.js";
import { type CompareOptions, type Comparison, compare } from "../../studies/compare.js";
import { ask } from "../ask.js";
import { addExamples, collect, readRuleFlags, strategiesForAll } from "../flags.js";
import { addStudyFlags, runStudy, type StudyFlags } from "../study-flags.js";

interface Flags extends StudyFlags {
  after?: string[];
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
  const strategy = command.options.find(({ long }) => long === "--strategy");
  if (strategy)
    strategy.description =
      "a strategy to compare; repeats (default: best, and each of the game's); seat=name holds one seat to it";
  addExamples(command, {
    "compare barrel --after health=2": "What one changed rule does",
    "compare old.ts new.ts": "Two versions of a game file",
    "compare my-game.ts --after patch.yaml --strategy best --strategy random": "For good players and for bad",
  });
  command.action(run);
}

function run(typedGame: string, typedOther: string | undefined, allFlags: Flags): Promise<void> {
  const { after = [], ...flags } = allFlags;
  const rows = strategiesForAll(flags.strategy ?? []);
  const [roster, patch] = [after.findLast(isSheet), after.filter((one) => !isSheet(one))];
  if (typedOther === undefined && after.length === 0) {
    throw new FairfightError("Say what the patch is, as in --after health=2, or give a second game file.");
  }
  if (typedOther?.includes("=") && !existsSync(typedOther)) {
    throw new FairfightError(`Each change needs a flag of its own, as in --after ${typedOther}`);
  }
  let patched: Game;
  return runStudy(typedGame, flags, {
    async work(game, options) {
      const against = async (
        other: Game,
        { runner: otherRunner }: Pick<CompareOptions, "runner">,
      ): Promise<Comparison> => {
        patched = other;
        const who = { strategies: rows.length > 0 ? rows : undefined, seats: options.strategies };
        return compare(game, { ...options, ...who, other, otherRunner, after: await readPatch(other, patch) });
      };
      if (typedOther === undefined && roster === undefined) return against(game, options);
      return (await ask(typedOther ?? typedGame, { ...flags, roster: roster ?? flags.roster }, against)).answer;
    },
    summary(game, answer) {
      const [{ before, after }] = answer.rows;
      const second = patched === game ? [] : [`the second game (${patched.name})`];
      return comparisonSummary(game, answer, [...second, ...describePatch(patched.rules, before.rules, after.rules)]);
    },
  });
}

/** A rules file may end in .txt too, but Excel's text formats part their headings with tabs, and those have no colon. */
function isSheet(typed: string): boolean {
  if (isSheetFile(typed) || !mayBeSheet(typed) || !existsSync(typed)) return isSheetFile(typed);
  return /^[^:{#]*\t/.test(onFile("read", typed, () => readFileSync(typed, "latin1")));
}

async function readPatch(game: Game, typed: readonly string[]): Promise<RuleValues> {
  const patch = {};
  for (const one of typed) {
    const isSetting = one.includes("=") && !existsSync(one);
    Object.assign(patch, (await readRuleFlags(game, isSetting ? { set: [one] } : { rules: [one] })).rules);
  }
  return patch;
}
