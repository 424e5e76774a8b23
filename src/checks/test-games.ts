// For tests: games from a few lines of source, loaded as the editor loads them or imported as a script would.
import { FairfightError } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import { compileDraft } from "../load/draft.js";
import type { Namespace } from "../load/modules.js";
import { locate } from "../load/place.js";
import { runProgram } from "../load/run-program.js";

/** The line that a fault should be blamed on ends with this. */
const MARK = "// here";

export interface GameParts {
  /** What stands above the game. */
  top?: string;
  /** What `start` does before it makes the fight. */
  start?: string;
  /** The fight's fields and methods. */
  fight: string;
  /** More of the definition. */
  more?: string;
}

export function gameSource({ top = "", start = "", fight, more = "" }: GameParts): string {
  return `import { Deck, defineGame, rule } from "fairfight";
${top}
export default defineGame({
  name: "test", outcomes: ["win", "lose"], rules: { p: rule.chance(0.5), damage: rule.dice("d6") }, ${more}
  start(rules, dice) {
    ${start}
    return {
      ${fight}
    };
  },
});`;
}

export async function loaded(library: Namespace, source: string, files?: Record<string, string>): Promise<Game> {
  return runProgram(await compileDraft(source, files), { module: () => library });
}

/** No pass has seen this one, and it can't be loaded again. */
export function imported(library: Namespace, source: string): Game {
  const body = source
    .replace(/import (\{.*\}) from "fairfight"/, '"use strict"; const $1 = library')
    .replace("export default", "return");
  return new Function("library", body)(library);
}

/** The message that some work fails with, and whether it points at the marked line. */
export async function faultOf(
  work: () => Promise<unknown>,
): Promise<{ message: string; isAtMark: boolean } | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (!(error instanceof FairfightError) || error.kind === "no-answer") throw error;
    return { message: error.message, isAtMark: locate(error.trace)?.text.trimEnd().endsWith(MARK) ?? false };
  }
}
