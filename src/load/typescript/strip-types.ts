import { tokenizer } from "acorn";
import { transform } from "sucrase";
import { lineBreaksOf } from "../parsed-file.js";
import { spellOutEnums } from "./enums.js";
import { stripAroundNamespaces } from "./namespaces.js";

/** A syntax error as acorn and sucrase throw it. */
export type SyntaxFault = SyntaxError & { pos: number; loc?: { line: number } };

/** TypeScript as the JavaScript that it means to `tsc`, with every line where it was. */
export function stripTypes(typeScript: string): string {
  return stripAroundNamespaces(spellOutEnums(typeScript), (marked) => {
    try {
      return strip(marked);
    } catch (thrown) {
      const unclosed = unclosedQuote(marked);
      throw unclosed !== undefined && unclosed.pos <= (thrown as SyntaxFault).pos ? unclosed : thrown;
    }
  });
}

function strip(typeScript: string): string {
  try {
    return transform(typeScript, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (thrown) {
    // Sucrase blames `(…) =>` or `(…): Type =>` for any error in the function's body. After `x =>` it blames the right place.
    const { pos } = thrown as SyntaxFault;
    const arrow = typeScript.indexOf("=>", pos);
    const isAtArrow =
      arrow === pos || (typeScript[pos] === ":" && arrow > 0 && !lineBreaksOf(typeScript.slice(pos, arrow)));
    if (isAtArrow && typeScript.slice(0, pos).trimEnd().endsWith(")")) {
      strip(`${lineBreaksOf(typeScript.slice(0, arrow)).padStart(arrow - 1)}x${typeScript.slice(arrow)}`);
    }
    throw thrown;
  }
}

/** Sucrase reads a string on past the end of its line, and stumbles only later. */
function unclosedQuote(typeScript: string): SyntaxFault | undefined {
  try {
    Array.from(tokenizer(typeScript, { ecmaVersion: "latest" }));
  } catch (thrown) {
    if ((thrown as SyntaxFault).message.startsWith("Unterminated string")) return thrown as SyntaxFault;
  }
  return undefined;
}
