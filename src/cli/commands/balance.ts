import type { Command } from "commander";
import { FairfightError, quote } from "../../base/error.js";
import { parseInteger } from "../../base/values.js";
import { describeSearches, describeSolutions, rulesShown } from "../../format/balance.js";
import { namedFigure } from "../../format/figure.js";
import { describeSpan } from "../../format/matchups.js";
import { formatCount } from "../../format/number.js";
import { formatRuleValue } from "../../format/rule.js";
import { describeTarget } from "../../format/targets.js";
import type { Game } from "../../game/define-game.js";
import { STEPS } from "../../game/referee.js";
import type { Report } from "../../game/report.js";
import { type OutputFile, planOutputFile } from "../../node/output-file.js";
import type { Roster } from "../../rules/roster.js";
import { rosterTarget } from "../../rules/roster-targets.js";
import { isSheetFile, isWorkbook } from "../../sheets/sheet.js";
import { type Balance, balance } from "../../studies/balance.js";
import { addExamples, addForceFlag, collect, type ForceFlag } from "../flags.js";
import { printNotice } from "../messages.js";
import { rosterBalanceText, rosterToWrite, writeRoster } from "../roster-balance.js";
import { addStudyFlags, byName, type StudyFlags, study } from "../study-flags.js";
import { heading } from "../study-text.js";
import { type Column, table } from "../table.js";
import { paint, paragraphs, print, printJson } from "../terminal.js";

interface Flags extends StudyFlags, ForceFlag {
  target?: string[];
  vary?: string[];
  within?: string;
  grid?: number;
  out?: string;
}

export function declare(command: Command): void {
  command
    .description("Find rule values that meet your targets. Each answer is confirmed, and says how.")
    .optionsGroup("Search:")
    .option(
      "--target <name=value>",
      "win=50%, steps=8..12, steps.over8=..10%, averages=45%..55%; repeats (default: the game's targets)",
      collect,
    )
    .option(
      "--vary <rule[=values]>",
      'a rule that may change, or cells such as "*.hp", within low..high or a list; repeats',
      collect,
    )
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
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { within, grid } = flags;
  const targets = flags.target && readTargets(flags.target);
  if (flags.vary === undefined) throw new FairfightError("Say which rules may change, with a --vary for each.");
  const vary = byName("--vary", flags.vary);
  const out = flags.out === undefined ? undefined : planOutputFile(flags.out, flags);
  if (out !== undefined && isWorkbook(out.path))
    throw new FairfightError(`Can't write the workbook ${out.path}. Name a .csv file.`);
  let roster: Roster | undefined;
  const result = await study(typedGame, flags, (game, options) => {
    if (out !== undefined && isSheetFile(out.path)) roster = rosterToWrite(game, Object.keys(vary), out.path);
    return balance(game, { ...options, targets, vary, within, grid });
  });
  if (result === undefined) return;

  const { game, answer } = result;
  const isSolved = answer.solutions.length > 0;
  const { rules, matchups } = answer.closest;
  if (out !== undefined && isSolved)
    await (roster ? writeRoster(out, game, roster, rules) : writeRules(out, game, answer));
  if (!isSolved && !answer.stopped) process.exitCode = 1;
  if (flags.json) printJson(answer);
  else print(...(matchups ? rosterBalanceText(game, answer, matchups) : balanceText(game, answer)));
  if (!isSolved && !answer.stopped) {
    printNotice({
      message: "The target is out of reach of this search. Try a wider range, another rule, or --within.",
    });
  }
  if (out !== undefined) printNotice({ message: isSolved ? `Wrote ${out.path}.` : `${out.path} was not written.` });
}

/** A name may hold an = of its own, as in steps>=8=..10%. */
function readTargets(typed: string[]): Record<string, string> {
  const targets = new Map<string, string>();
  for (const target of typed) {
    const [, name, value] = /^(.*[^<>])=([^<>]*)$/s.exec(target) ?? [];
    if (name === undefined) {
      const examples = "win=50%, steps=8..12, steps=..12 or, for the chance of more than 8 steps, steps.over8=..10%";
      throw new FairfightError(`Write a target as in ${examples}, not ${quote(target)}.`);
    }
    if (targets.has(name.trim())) throw new FairfightError(`--target names ${quote(name.trim())} twice. Keep one.`);
    targets.set(name.trim(), value);
  }
  return Object.fromEntries(targets);
}

/** The file holds the preset's and the flags' changes too, so that it gives the same odds on its own. */
async function writeRules(out: OutputFile, game: Game, { closest, searched, targets }: Balance): Promise<void> {
  const { rulesFileText } = await import("../../node/rules-file.js");
  const values = Object.entries(closest.rules).filter(
    ([name, value]) => value !== game.rules[name].value || searched.some(({ rule }) => rule === name),
  );
  const players = (["strategy", "rival"] as const)
    .filter((side) => closest[side])
    .map((side) => `, ${side} ${closest[side]}`);
  const { matchups } = closest;
  const figureOf = (name: string): string =>
    matchups && rosterTarget(game.rules, name) ? describeSpan(matchups, name) : namedFigure(closest, name).text;
  const figures = targets.map(({ name }) => `${name} ${figureOf(name)}`).join(", ");
  const comment = `${game.name}: ${figures} (${(matchups ?? closest).method}${players.join("")})`.replace(
    /\p{Cc}/gu,
    " ",
  );
  out.write(rulesFileText(out.path, game.rules, Object.fromEntries(values), comment));
}

function balanceText(game: Game, answer: Balance): string[] {
  const { targets, start, searched, solutions, closest } = answer;
  const reports = solutions.length > 0 ? solutions : [closest];
  const about = [
    `Target: ${targets.map(describeTarget).join(", and ")}.`,
    `Searched: ${describeSearches(game.rules, searched)}.`,
  ];
  const rules = rulesShown(answer);
  const figures = [...new Set([...targets.map(({ name }) => name), STEPS])];
  const columns: Column[] = [
    ...rules.map((rule): Column => ({ heading: rule, align: "right" })),
    ...figures.flatMap((name): Column[] => [{ heading: name, align: "right" }, { style: "dim" }]),
    { heading: "Method" },
  ];
  const rows = reports.map((report) => [
    ...rules.map((rule) => formatRuleValue(game.rules[rule], report.rules[rule])),
    ...figures.map((name) => namedFigure(report, name)).flatMap(({ text, interval = "" }) => [text, interval]),
    methodOf(report),
  ]);
  return paragraphs(heading(game, start, about, reports), [
    paint("bold", describeSolutions(answer)),
    ...table(columns, rows),
  ]);
}

function methodOf({ method, games = 0, seed }: Report): string {
  return method === "simulation" ? `simulation of ${formatCount(games, "game")}, seed ${seed}` : method;
}
