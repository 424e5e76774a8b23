/// <reference path="./sucrase-parser.d.ts" />
import { parse } from "sucrase/dist/esm/parser/index.js";
import { formatTokenType } from "sucrase/dist/esm/parser/tokenizer/types.js";
import { state } from "sucrase/dist/esm/parser/traverser/base.js";
import type { Range } from "../parsed-file.js";

export interface Token extends Range {
  text: string;
  /** "name", "string", "template" and so on, or the keyword or the punctuation itself. */
  kind: string;
  isType: boolean;
  /** The innermost brace that is open before it. */
  brace?: Token;
  /** For the `=` of an enum's member, the index of the token that follows the value. */
  rhsEndIndex: number | null;
}

/** What stands before the brace in `export namespace A.B {`. */
export interface NamespaceHead extends Range {
  path: string[];
  isExported: boolean;
  isTopLevel: boolean;
}

/** Sucrase takes all of a namespace for a type. Without its head the body is a block, so heads are taken off in turn. */
export function readTypeScript(typeScript: string): { tokens: Token[]; heads: NamespaceHead[] } {
  const tokens = tokensOf(typeScript);
  const at = tokens.findIndex(
    ({ text, isType, brace }, index) =>
      (text === "namespace" || text === "module") &&
      isType &&
      tokens[index + 1]?.isType &&
      tokens[index + 1].kind === "name" &&
      [".", "{"].includes(tokens[index + 2]?.kind) &&
      !(brace?.isType || (tokens[index - 1]?.text === "declare" && tokens[index - 1].isType)),
  );
  const body = tokens.findIndex(({ kind }, index) => index > at && kind === "{");
  if (at < 0 || body < 0) return { tokens, heads: [] };
  const isExported = tokens[at - 1]?.kind === "export";
  const [start, end] = [tokens[isExported ? at - 1 : at].start, tokens[body].start];
  const path = tokens.slice(at + 1, body).flatMap(({ kind, text }) => (kind === "." ? [] : text));
  const rest = readTypeScript(typeScript.slice(0, start) + ";".padEnd(end - start) + typeScript.slice(end));
  return { ...rest, heads: [{ start, end, path, isExported, isTopLevel: !tokens[at].brace }, ...rest.heads] };
}

/** The tokens of TypeScript or JavaScript, as far as its first syntax error. Comments are not tokens. */
export function tokensOf(code: string): Token[] {
  try {
    parse(code, false, true, false);
  } catch {
    // Stripping the types reports it.
  }
  const braces: Token[] = [];
  return state.tokens.map(({ start, end, type, isType, rhsEndIndex }) => {
    const kind = formatTokenType(type);
    const token = { start, end, text: code.slice(start, end), kind, isType, brace: braces.at(-1), rhsEndIndex };
    if (kind.endsWith("{")) braces.push(token);
    else if (kind === "}") braces.pop();
    return token;
  });
}
