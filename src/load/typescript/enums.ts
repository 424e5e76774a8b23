// Whether a member gets a reverse mapping depends on its value, which may come from another file. A tool that reads
// one file at a time can't know it, so that is left until the value is there.
import isIdentifier from "sucrase/dist/esm/util/isIdentifier.js";
import { lineBreaksOf } from "../parsed-file.js";
import { readTypeScript, type Token } from "./tokens.js";

interface Member {
  /** As a string literal. */
  key: string;
  /** The name by which other members can use it. */
  variable?: string;
  /** Those between the value before and this one. */
  lineBreaks: string;
  /** Its code, which may be empty, and the names in that. */
  value: string;
  names: string[];
}

const ADD_MEMBER =
  "let $$last = -1; const $$add = (key, value = $$last + 1) => " +
  '{ $$enum[key] = $$last = value; if (typeof value !== "string") $$enum[value] = key; return value; };';

/** TypeScript in which each enum is declared empty, and then filled by plain statements on the same lines. */
export function spellOutEnums(typeScript: string): string {
  if (!typeScript.includes("enum")) return typeScript;
  const { tokens } = readTypeScript(typeScript);
  const declared: { name: string; brace?: Token; variables: string[] }[] = [];
  let [hoisted, code, done] = ["", "", 0];
  for (const [at, { kind, start, isType, brace }] of tokens.entries()) {
    if (kind !== "enum" || start < done || tokens[at + 2]?.kind !== "{") continue;
    let first = at;
    const has = (word: string): boolean => tokens[first - 1]?.kind === word && first-- > 0;
    const [isConst, isDeclared, isExported] = [has("const"), has("declare"), has("export")];
    const { members, last } = readMembers(typeScript, tokens, at);
    // `tsc` copies a const enum's values to where they are used, so it has them even if it is only declared.
    if (last?.kind !== "}" || (isType && !(isConst && isDeclared))) continue;

    const name = tokens[at + 1].text;
    const earlier = declared.flatMap((other) => (other.name === name && other.brace === brace ? other.variables : []));
    const variables = members.flatMap(({ variable }) => variable ?? []);
    declared.push({ name, brace, variables });
    const isClosed = ({ value, names }: Member): boolean =>
      lineBreaksOf(value) === "" && names.every((used) => variables.includes(used));
    // For the same reason, it can be used above its declaration.
    const isHoisted = isConst && !brace && members.every(isClosed);

    const statements = members.map(({ lineBreaks, key, variable, value }) => {
      return `${isHoisted ? "" : lineBreaks}${variable ? `const ${variable} = ` : ""}$$add(${key}, ${value});`;
    });
    const filling = `(($$enum) => { const {${earlier}} = $$enum; ${ADD_MEMBER} ${statements.join(" ")} })(${name});`;
    const declaration = `${isExported ? "export " : ""}enum ${name} {}; ${filling}`;
    const inPlace = isHoisted ? ";" : declaration;
    const lineBreaks = lineBreaksOf(typeScript.slice(tokens[first].start, last.end));
    hoisted += isHoisted ? declaration : "";
    code += typeScript.slice(done, tokens[first].start) + inPlace + lineBreaks.slice(lineBreaksOf(inPlace).length);
    done = last.end;
  }
  return hoisted + code + typeScript.slice(done);
}

function readMembers(typeScript: string, tokens: Token[], keyword: number): { members: Member[]; last?: Token } {
  const members: Member[] = [];
  let [at, done] = [keyword + 3, tokens[keyword].start];
  while (at + 1 < tokens.length && tokens[at].kind !== "}") {
    const { kind, text } = tokens[at];
    const next = tokens[at + 1].rhsEndIndex ?? at + 1;
    const { end } = tokens[next - 1];
    const value = tokens.slice(at + 2, next);
    const start = value[0]?.start ?? end;
    const name = kind === "string" ? text.slice(1, -1) : text;
    members.push({
      key: kind === "string" ? text : `"${text}"`,
      variable: isIdentifier(name) ? name : undefined,
      lineBreaks: lineBreaksOf(typeScript.slice(done, start)),
      value: typeScript.slice(start, end),
      names: value.flatMap((token) => (token.kind === "name" ? token.text : [])),
    });
    [at, done] = [tokens[next]?.kind === "," ? next + 1 : next, end];
  }
  return { members, last: tokens[at] };
}
