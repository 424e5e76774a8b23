import { readFileSync } from "node:fs";
import { parse } from "node:path";
import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { isGameFile } from "../../node/load-game.js";
import { planOutputFile } from "../../node/output-file.js";
import { addExamples, addForceFlag, type ForceFlag } from "../flags.js";
import { table } from "../table.js";
import { print, printable } from "../terminal.js";

export function declare(command: Command): void {
  command
    .description("Write a small, working game to change into your own. It needs no project around it.")
    .argument("<file>", "the file to write: .ts or .mts for TypeScript, .js or .mjs for JavaScript");
  addForceFlag(command);
  addExamples(command, { "init my-game.ts": "Write my-game.ts, and say what to try next" });
  command.action(run);
}

function run(typed: string, flags: ForceFlag): void {
  const path = /(^|[\\/])[^.\\/]+$/.test(typed) ? `${typed}.ts` : typed;
  if (!isGameFile(path)) {
    throw new FairfightError(`A game's file must end in .ts, .mts, .js or .mjs, and "${typed}" doesn't.`);
  }
  // The build makes both starters from examples/starter/brawl.ts.
  const starter = new URL(path.endsWith("ts") ? "starter/ts.txt" : "starter/js.txt", import.meta.resolve("fairfight"));
  const name = JSON.stringify(parse(path).name);
  planOutputFile(path, flags).write(readFileSync(starter, "utf8").replace('"brawl"', () => name));

  const game = /^[\p{L}\d./\\:_-]+$/u.test(path) ? path : "FILE";
  const steps = [`play ${game}`, `odds ${game}`, `balance ${game} --target win=50% --vary heroHit`];
  const lines = table([
    { cells: steps.map((step) => `  fairfight ${step}`) },
    { cells: ["play it", "find its exact odds", "make it fair"], kind: "asides" },
  ]);
  print(`Wrote ${printable(path)}. Next:`, ...lines);
}
