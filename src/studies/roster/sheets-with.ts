import type { Game } from "../../game/define-game.js";
import { mergeRules, type RuleOptions } from "../../game/resolve-rules.js";
import { rostersOf } from "../../rules/cells.js";
import type { Rules } from "../../rules/rule.js";

/** Each of the game's sheets as a file, with these values in its cells, and all else as it was saved. */
export async function sheetsWith<R extends Rules>(
  game: Game<R>,
  options: RuleOptions<R>,
): Promise<{ file: string; bytes: Uint8Array }[]> {
  const values = mergeRules(game, options);
  const { writeSheet } = await import("../../sheets/write-sheet.js");
  const written = rostersOf(game.rules).map(async (roster) => ({
    file: roster.sheet.file,
    bytes: await writeSheet(roster.sheet, roster.rowsWith(values)),
  }));
  return Promise.all(written);
}
