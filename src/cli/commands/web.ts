import { statSync } from "node:fs";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import { FairfightError } from "../../base/error.js";
import { parseInteger, requireWithin } from "../../base/values.js";
import type { SentGame } from "../../format/sent-game.js";
import type { ServedFile } from "../../format/served-file.js";
import { serveApp, USUAL_PORT } from "../../node/app-server.js";
import { onFile } from "../../node/file-error.js";
import { isGameFile, loadGame } from "../../node/load-game.js";
import { planOutputFile } from "../../node/output-file.js";
import { pageFor } from "../../node/page-file.js";
import { addExamples, addForceFlag, type ForceFlag, GAME_HELP, ROSTER_HELP } from "../flags.js";
import { printNotice } from "../messages.js";
import { print, printable } from "../terminal.js";

interface Flags extends ForceFlag {
  roster?: string;
  port?: number;
  out?: string;
}

const HIGHEST_PORT = 65_535;

export function declare(command: Command): void {
  command
    .description("Serve the browser app to this computer: play with pictures, balance with sliders, write a game.")
    .argument("[game]", GAME_HELP)
    .option("--roster <file>", ROSTER_HELP)
    .option("--port <n>", `0 picks a free port (default: ${USUAL_PORT}, or a free one if that is taken)`, (typed) =>
      requireWithin(parseInteger(typed, "--port"), { min: 0, max: HIGHEST_PORT }, "--port"),
    )
    .addOption(
      new Option("--out <file.html>", "write the game as one page to send, and serve nothing").conflicts("port"),
    );
  addForceFlag(command);
  addExamples(command, {
    web: "Print the app's address, and serve it until Ctrl-C",
    "web my-game.ts": "Open your game, and follow it as you save",
    "web my-game.ts --out my-game.html": "Write a page that opens anywhere, with sliders and Play",
  });
  command.action(run);
}

function run(typed: string | undefined, flags: Flags): Promise<void> {
  if (typed === undefined && flags.roster !== undefined)
    throw new FairfightError("--roster needs a game, as in: fairfight web my-game.ts --roster new.csv");
  return flags.out === undefined ? serve(typed, flags) : writePage(typed, flags.out, flags);
}

async function writePage(typed: string | undefined, out: string, { force, roster }: Flags): Promise<void> {
  if (typed === undefined)
    throw new FairfightError("--out needs a game, as in: fairfight web my-game.ts --out page.html");
  if (!/\.html?$/i.test(out)) throw new FairfightError(`A browser won't open ${out} as a page. End its name in .html.`);
  const file = planOutputFile(out, { force });
  const { game } = await loadGame(typed, { roster });
  const { compileForPage } = await import("../../node/game-files.js");
  const sent: Omit<SentGame, "worker"> = isGameFile(typed)
    ? {
        source: { kind: "file", program: await compileForPage(typed, { hidesSource: true, roster }) },
        fileName: basename(typed),
      }
    : { source: { kind: "built-in", name: game.name } };
  file.write(pageFor(game.name, sent));
  print(`Wrote ${file.path}. It opens in a browser, with no server and no network.`);
}

async function serve(typed: string | undefined, { port, roster }: Flags): Promise<void> {
  const isFile = typed !== undefined && isGameFile(typed);
  const link = typed === undefined || isFile ? "" : `#play/${(await loadGame(typed, { roster })).game.name}`;
  print(`${await serveApp(port, isFile ? await follow(typed, roster) : undefined)}${link}`);
  const following = isFile ? ` It follows ${printable(typed)} as you save.` : "";
  process.stderr.write(`Open that address in a browser.${following} Ctrl-C stops the server.\n`);
}

/** A file that is there but faulty is served all the same, to be mended with the page open. */
async function follow(path: string, roster?: string): Promise<() => Promise<ServedFile>> {
  for (const file of roster === undefined ? [path] : [path, roster]) {
    if (!onFile("read", file, () => statSync(file)).isFile()) throw new FairfightError(`${file} is not a file.`);
  }
  const { readServedFile } = await import("../../node/follow-file.js");
  const readFile = (): Promise<ServedFile> => readServedFile(path, roster);
  const served = await readFile();
  if ("fault" in served) {
    const { place, message } = served.fault;
    printNotice({ message: place ? `${place.file}:${place.line}: ${message}` : message });
  }
  return readFile;
}
