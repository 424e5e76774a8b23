import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { parseInteger } from "../../base/values.js";
import { balanceSummary, figureFor, isBalanceUnsettled } from "../../format/balance.js";
import { formatList } from "../../format/number.js";
import { describeSeating } from "../../format/report.js";
import { describeUnheld } from "../../format/roster.js";
import type { Sentence } from "../../format/summary.js";
import type { Game } from "../../game/define-game.js";
import { type OutputFile, planOutputFile } from "../../node/output-file.js";
import { findRules, rostersOf } from "../../rules/cells.js";
import type { Roster } from "../../rules/roster.js";
import { ROSTER, type RuleValues } from "../../rules/rule.js";
import { isSheetFile, isWorkbook, mayBeSheet } from "../../sheets/sheet.js";
import { type Balance, balance } from "../../studies/balance.js";
import { addExamples, addForceFlag, collect, type ForceFlag } from "../flags.js";
import { addStudyFlags, byName, runStudy, type StudyFlags } from "../study-flags.js";
import { addTargetFlags, readTargetFlags, type TargetFlags, withScenarioPlayers } from "../target-flags.js";

interface Flags extends StudyFlags, TargetFlags, ForceFlag {
  vary?: string[];
  within?: string;
  grid?: number;
  keepOrder?: boolean;
  out?: string;
}

export function declare(command: Command): void {
  command.description("Find rule values that meet your targets. Each answer is confirmed, and says how.");
  addTargetFlags(command);
  command
    .optionsGroup("Search:")
    .option(
      "--vary <rule[=values]>",
      'a rule that may change, or cells such as "*.hp", within low..high or a list; repeats',
      collect,
    )
    .option("--keep-order", "the varied cells of a column keep their order of size")
    .option("--within <amount>", "how near will do (default: 1 point, or 1% of a measure)")
    .option("--grid <n>", "with one rule, the values to look at for crossings", (typed) =>
      parseInteger(typed, "--grid"),
    )
    .option("--out <file>", "write the first solution to a rules file, or to a new .csv or .tsv sheet");
  addForceFlag(command);
  addStudyFlags(command);
  addExamples(command, {
    "balance barrel --target win=50% --vary jumpChance": "One rule for an even chance",
    "balance barrel --target win=50% --target steps=8..12 --vary jumpChance --vary barrel": "Two targets at once",
    "balance zombie --target win=50% --vary gunHit --vary gunMissDeath --out fair.yaml": "Keep the answer, for --rules",
    'balance arena.ts --target averages=45%..55% --vary "*.hp" --out new.csv': "Even out a sheet of units",
    'balance raid.ts --for level=1..5 --vary "Boss *.hp" --keep-order --out new.csv': "Every level in one search",
  });
  command.action(run);
}

function run(typedGame: string, flags: Flags): Promise<void> {
  const { within, grid, keepOrder } = flags;
  if (flags.vary === undefined) throw new FairfightError("Say which rules may change, with a --vary for each.");
  const vary = byName("--vary", flags.vary);
  const search = { ...readTargetFlags(flags), vary, within, grid, keepOrder };
  const out = flags.out === undefined ? undefined : planOutputFile(flags.out, flags);
  if (out !== undefined && isWorkbook(out.path))
    throw new FairfightError(`Can't write the workbook ${out.path}. Name a .csv file.`);
  let roster: Roster | undefined;
  return runStudy(typedGame, flags, {
    work(game, options) {
      // A .txt is a sheet only where one came in.
      const isSheet = /\.txt$/i.test(flags.roster ?? "") ? mayBeSheet : isSheetFile;
      if (out !== undefined && isSheet(out.path)) roster = rosterToWrite(game, Object.keys(vary), out.path);
      return balance(game, { ...withScenarioPlayers(game, typedGame, options), ...search });
    },
    summary: (game, answer) => balanceSummary(game.rules, answer),
    async finish(game, answer) {
      if (answer.solutions.length > 0) {
        if (out && roster) return writeRoster(out, game, roster, answer.closest.rules);
        if (out) await writeRules(out, game, answer);
        return [out && `Wrote ${out.path}.`];
      }
      if (!answer.stopped) process.exitCode = 1;
      const advice = isBalanceUnsettled(answer)
        ? 'Try a wider range, or a stronger player from "fairfight train".'
        : "The target is out of reach of this search. Try a wider range, another rule, or --within.";
      return [!answer.stopped && advice, out && `${out.path} was not written.`];
    },
  });
}

/** The file holds the preset's and the flags' changes too, so that it gives the same odds on its own. */
async function writeRules(out: OutputFile, game: Game, { closest, searched, targets }: Balance): Promise<undefined> {
  const { rulesFileText } = await import("../../node/rules-file.js");
  const values = Object.entries(closest.rules).filter(
    ([name, value]) => value !== game.rules[name].value || searched.some(({ rule }) => rule === name),
  );
  const sides = { strategy: closest.strategy ?? describeSeating(closest), rival: closest.rival };
  const players = Object.entries(sides).flatMap(([side, name]) => (name ? `, ${side} ${name}` : []));
  const figures = (): string => targets.map(({ name }) => `${name} ${figureFor(closest, name)}`).join(", ");
  const comment = closest.scenarios
    ? `${game.name}: balanced for ${formatList(closest.scenarios.map(({ name }) => name))}`
    : `${game.name}: ${figures()} (${(closest.matchups ?? closest).method}${players.join("")})`;
  out.write(rulesFileText(out.path, game.rules, Object.fromEntries(values), comment.replace(/\p{Cc}/gu, " ")));
}

/** The one sheet that a search over these rules can be written as. Call it before the work. */
function rosterToWrite({ rules }: Game, varied: string[], path: string): Roster {
  const names = new Set(varied.flatMap((typed) => findRules(typed, rules)));
  const rosters = rostersOf(rules).filter(({ slots }) => slots.some(({ name }) => names.has(name)));
  if (rosters.length === 1) return rosters[0];
  const cause = rosters.length === 0 ? "no cell of a sheet is varied" : "cells of several sheets are varied";
  throw new FairfightError(`Can't write ${path} as a sheet: ${cause}. Write a rules file, as in --out fair.yaml.`);
}

async function writeRoster(out: OutputFile, { rules }: Game, roster: Roster, values: RuleValues): Promise<Sentence[]> {
  const { writeSheet } = await import("../../sheets/write-sheet.js");
  try {
    out.write(await writeSheet(roster.sheet, roster.rowsWith(values), out.path));
  } catch (error) {
    // The solution is still to be printed.
    if (!(error instanceof FairfightError)) throw error;
    process.exitCode = 2;
    return [error.message];
  }
  return [describeUnheld(rules, values, (name) => rules[name][ROSTER] === roster), `Wrote ${out.path}.`];
}
