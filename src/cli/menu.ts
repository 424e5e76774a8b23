import { builtInGames } from "../node/game-module.js";
import { shortcutKeys } from "../play/match-answer.js";
import { keyPrompt } from "./play/key-prompt.js";
import { hasKeyboard, keyboard } from "./play/keyboard.js";
import { table } from "./table.js";
import { paint, print } from "./terminal.js";

/** What a bare `fairfight` stands for: the words of the command picked from a menu, or none to quit. */
export async function pickFromMenu(): Promise<string[] | undefined> {
  if (!hasKeyboard()) return ["--help"];
  const games = await builtInGames();
  const entries = [
    ...games.map(({ name, about = "" }) => ({ name, about, words: ["play", name] })),
    { name: "help", about: "The other commands: find a game's odds, balance it, write your own", words: ["--help"] },
    { name: "quit", about: "", words: undefined },
  ];
  const lines = table([
    { cells: entries.map(({ name }) => `  ${name}`), kind: "names" },
    { cells: entries.map(({ about }) => about), wraps: true },
  ]);
  print(paint("bold", "fairfight"), "", ...lines, "");

  const names = entries.map(({ name }) => name);
  const keys = shortcutKeys(names) ?? [];
  const index = await keyboard.pick(keyPrompt("Press a key:", names, keys), names, keys);
  return index === undefined ? undefined : entries[index].words;
}
