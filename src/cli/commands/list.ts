import type { Command } from "commander";
import { builtInGames } from "../../node/game-module.js";
import { addJsonFlag, type JsonFlag } from "../flags.js";
import { table } from "../table.js";
import { print, printJson } from "../terminal.js";

export function declare(command: Command): void {
  command.description("List the built-in games. The path of a game file goes wherever one of their names does.");
  addJsonFlag(command);
  command.action(run);
}

async function run({ json }: JsonFlag): Promise<void> {
  const games = (await builtInGames()).map(({ name, about = "" }) => ({ name, about }));
  const [names, abouts] = [games.map(({ name }) => name), games.map(({ about }) => about)];
  if (json) printJson({ games });
  else
    print(
      ...table([
        { cells: names, kind: "names" },
        { cells: abouts, wraps: true },
      ]),
    );
}
