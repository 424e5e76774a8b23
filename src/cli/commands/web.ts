import { statSync } from "node:fs";
import type { Command } from "commander";
import { FairfightError } from "../../base/error.js";
import { parseInteger, requireWithin } from "../../base/values.js";
import type { ServedFile } from "../../format/served-file.js";
import { serveApp, USUAL_PORT } from "../../node/app-server.js";
import { onFile } from "../../node/file-error.js";
import { isGameFile, loadGame } from "../../node/load-game.js";
import { addExamples, GAME_HELP } from "../flags.js";
import { printNotice } from "../messages.js";
import { print, printable } from "../terminal.js";

const HIGHEST_PORT = 65_535;

export function declare(command: Command): void {
  command
    .description("Serve the browser app to this computer: play with pictures, balance with sliders, write a game.")
    .argument("[game]", GAME_HELP)
    .option("--port <n>", `0 picks a free port (default: ${USUAL_PORT}, or a free one if that is taken)`, (typed) =>
      requireWithin(parseInteger(typed, "--port"), { min: 0, max: HIGHEST_PORT }, "--port"),
    );
  addExamples(command, {
    web: "Print the app's address, and serve it until Ctrl-C",
    "web my-game.ts": "Open your game, and follow it as you save",
  });
  command.action(run);
}

async function run(typed: string | undefined, { port }: { port?: number }): Promise<void> {
  const isFile = typed !== undefined && isGameFile(typed);
  const link = typed === undefined || isFile ? "" : `#play/${(await loadGame(typed)).game.name}`;
  print(`${await serveApp(port, isFile ? await follow(typed) : undefined)}${link}`);
  const following = isFile ? ` It follows ${printable(typed)} as you save.` : "";
  process.stderr.write(`Open that address in a browser.${following} Ctrl-C stops the server.\n`);
}

/** A file that is there but faulty is served all the same, to be mended with the page open. */
async function follow(path: string): Promise<() => Promise<ServedFile>> {
  if (!onFile("read", path, () => statSync(path)).isFile()) throw new FairfightError(`${path} is not a file.`);
  const { followFile } = await import("../../node/follow-file.js");
  const readFile = followFile(path);
  const served = await readFile();
  if ("fault" in served) {
    const { place, message } = served.fault;
    printNotice({ message: place ? `${place.file}:${place.line}: ${message}` : message });
  }
  return readFile;
}
