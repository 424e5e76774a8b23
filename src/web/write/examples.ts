import { nameInCode } from "../kept/drafts.js";
import newGame from "./new-game.ts?raw";
import type { NewDraft } from "./open-draft.js";

const files = import.meta.glob<string>(["../../../examples/**/*.{ts,csv,tsv}", "!**/*.test.ts"], {
  query: "?raw",
  import: "default",
  eager: true,
});

export const NEW_GAME: NewDraft = { name: nameInCode(newGame), code: newGame, sheets: {} };

/** The package's example games, by name, each with the sheets beside it that it imports. */
export const EXAMPLES: ReadonlyMap<string, NewDraft> = new Map(
  Object.entries(files)
    .filter(([, code]) => code.includes("export default defineGame("))
    .map(([path, code]) => {
      const folder = path.slice(0, path.lastIndexOf("/") + 1);
      const name = path.slice(folder.length, -".ts".length);
      const sheets = Object.entries(files)
        .map(([other, text]) => [other.replace(folder, ""), text])
        .filter(([sheet]) => code.includes(`"./${sheet}"`));
      return [name, { name, code, sheets: Object.fromEntries(sheets) }] as const;
    })
    .sort(([a], [b]) => a.localeCompare(b)),
);

/** What an example shows: the sentence that its file opens with. */
export function summaryOf(code: string): string {
  return /^\/\/ (.*?)(\. |\.?$)/m.exec(code.replaceAll("\n// ", " "))?.[1] ?? "";
}
