import type { Command } from "commander";
import { describeExplanation, explanationSections, type Section } from "../../format/explain.js";
import { explain } from "../../studies/explain.js";
import { addExamples, collect } from "../flags.js";
import { addStudyFlags, type StudyFlags, study } from "../study-flags.js";
import { table } from "../table.js";
import { paint, paragraphs, print, printable, printJson, wrap } from "../terminal.js";
import { titleLine } from "../title.js";

interface Flags extends StudyFlags {
  against?: string;
  by?: string[];
}

export function declare(command: Command): void {
  command
    .description("Show how much skill matters, what each choice is worth, and good play as a few plain rules.")
    .option("--by <field>", "good play as a table, by this field of the fight; once or twice", collect)
    .option("--against <strategy>", "list this strategy's costliest mistakes");
  addStudyFlags(command);
  const strategy = command.options.find(({ long }) => long === "--strategy");
  if (strategy) strategy.description = "the good play to explain: best (the default) or learned";
  addExamples(command, {
    "explain my-game.ts": "Are the decisions interesting?",
    "explain my-game.ts --by hero --by troll": "Good play as a chart",
    "explain my-game.ts --against casual": "Where a strategy goes wrong",
  });
  command.action(run);
}

async function run(typedGame: string, flags: Flags): Promise<void> {
  const { against, by } = flags;
  const result = await study(typedGame, flags, (game, options) => explain(game, { ...options, against, by }));
  if (result === undefined) return;
  const { game, answer } = result;
  if (flags.json) return printJson(answer);
  const lead = wrap(paint("bold", printable(describeExplanation(answer))));
  print(
    ...paragraphs([lead], [wrap(titleLine(game, answer.report.rules))], ...explanationSections(answer).map(linesOf)),
  );
}

function linesOf({ title, lines, table: cells, code, notes }: Section): string[] {
  const columns = cells?.headings.map((heading, column) => ({ heading, align: cells.aligns[column] })) ?? [];
  return [
    paint("bold", printable(title)),
    ...lines.map((line) => wrap(printable(line))),
    ...(cells ? table(columns, cells.rows) : []),
    ...notes.map((note) => paint("dim", wrap(printable(note)))),
    ...(code ? ["", printable(code)] : []),
  ];
}
