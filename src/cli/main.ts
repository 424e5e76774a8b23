#!/usr/bin/env node
import { inspect } from "node:util";
import { CommanderError } from "commander";
import { FairfightError } from "../base/error.js";
import { gameFault } from "../game/game-fault.js";
import { locate } from "../node/locate.js";
import { printError, watchOutput } from "./messages.js";
import { runCommand } from "./program.js";

watchOutput();
// What a game throws from a timer or an async function comes out here, past every `try`. So do our own bugs.
process.on("uncaughtException", (error) => {
  const fault = gameFault(error);
  if (locate(fault.trace) !== undefined) printError(fault);
  else process.stderr.write(`${inspect(error)}\n`);
  process.exit(process.exitCode || 1);
});

try {
  const typed = process.argv.slice(2);
  const words = typed.length > 0 ? typed : await (await import("./menu.js")).pickFromMenu();
  if (words !== undefined) await runCommand(words);
} catch (error) {
  if (error instanceof FairfightError) printError(error);
  else if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else throw error;
}
// Once nothing is left to do, this spares the wait while Node frees its memory.
process.once("beforeExit", () => process.exit());
