import { FairfightError, quote } from "../base/error.js";
import { isSheetFile } from "../sheets/sheet.js";
import { compile } from "./compile.js";
import type { Program, SourceFile } from "./program.js";

/** The name of the editor's code among its files. */
export const DRAFT_NAME = "draft.ts";

/** Compiles the editor's code, which has nothing around it but the given files, by name. */
export function compileDraft(
  code: string,
  files: Readonly<Record<string, string>> = {},
  encodings: Readonly<Record<string, string | undefined>> = {},
): Promise<Program> {
  return compile(draftFile(DRAFT_NAME, code), async (specifier) => {
    const name = specifier.replace(/^\.\//, "");
    if (Object.hasOwn(files, name)) return { ...draftFile(name, files[name]), encoding: encodings[name] };
    if (isSheetFile(name) && name !== specifier)
      throw new FairfightError(`This draft has no sheet called ${name}. Drop its file here, or paste its cells.`);
    const mend = "For a game in several files, run: fairfight web my-game.ts";
    throw new FairfightError(
      `The editor can import "fairfight" and its own sheets, but not ${quote(specifier)}.\n${mend}`,
    );
  });
}

function draftFile(name: string, text: string): SourceFile {
  return { name, url: `game:///${encodeURI(name)}`, text };
}
