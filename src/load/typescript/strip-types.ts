import { tokenizer } from "acorn";
import { transform } from "sucrase";
import { buildNamespaces, labelNamespaces } from "./namespaces.js";
import { lineBreaksOf } from "./parsed-file.js";

/** A syntax error as acorn and sucrase throw it. */
export type SyntaxFault = SyntaxError & { pos: number; loc?: { line: number } };

/** What follows an arrow function's parameters. */
const ARROW = /^(?::[^=;\n]*)?=>/;

/** TypeScript as JavaScript, with every line where it was. */
export function stripTypes(typeScript: string): string {
  const labelled = labelNamespaces(typeScript);
  try {
    const code = strip(labelled);
    return labelled === typeScript ? code : buildNamespaces(code);
  } catch (thrown) {
    const unclosed = unclosedQuote(labelled);
    throw unclosed !== undefined && unclosed.pos <= (thrown as SyntaxFault).pos ? unclosed : thrown;
  }
}

function strip(typeScript: string): string {
  try {
    return transform(typeScript, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (thrown) {
    // Sucrase blames `(…) =>` for any error in the function's body. After `x =>` it blames the right place.
    const { pos } = thrown as SyntaxFault;
    const [before, rest] = [typeScript.slice(0, pos), typeScript.slice(pos)];
    if (ARROW.test(rest) && /\)\s*$/.test(before)) {
      const inner = rest.replace(ARROW, "x =>");
      strip(lineBreaksOf(before).padStart(typeScript.length - inner.length) + inner);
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
