import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import {
  Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  Scalar,
  visit,
} from "yaml";
import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { matchName } from "../base/names.js";
import { formatRuleValue } from "../format/rule.js";
import { findRule } from "../rules/cells.js";
import { parseRuleValue, type Rules, type RuleValue, type RuleValues } from "../rules/rule.js";
import { onFile } from "./file-error.js";

const DEEPEST_NESTING = 50;
const YAML_FORM =
  'Write one rule a line, with a colon and a space, as in "heroHit: 60%". Put quotes around text with signs in it.';
/** How JSON and YAML spell "no value". */
const NULL = /^(null|Null|NULL|~)$/;
const JSON_FORM = 'Put a comma between rules and quotes around text, as in { "heroHit": "60%", "potions": 2 }.';

/** The values in a YAML or JSON file, under their declared names. */
export function readRulesFile(path: string, declared: Rules): RuleValues {
  const text = withoutSlashComments(readText(path));
  const form = /^\s*\{/.test(text) ? JSON_FORM : YAML_FORM;
  if (nestsTooDeep(text)) throw new FairfightError(`${path} has lists within lists.\n${form}`);
  const lineCounter = new LineCounter();
  // The failsafe schema leaves every value as text, so that it is read just as it would be after --set.
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter } as const;
  const document = parseDocument(text, options);
  const lineOf = (node: unknown): number => lineCounter.linePos(isNode(node) ? (node.range?.[0] ?? 0) : 0).line;
  const fault = (line: number, message: string): FairfightError => new FairfightError(`${path}:${line}: ${message}`);

  const { contents, errors } = document;
  if (errors.length > 0) {
    // yaml's own messages speak of implicit keys and flow collections, so the line is shown instead.
    const { line } = lineCounter.linePos(errors[0].pos[0]);
    const written = text.split("\n")[line - 1].trim();
    const cause =
      errors[0].code === "TAB_AS_INDENT"
        ? "This line starts with a tab."
        : `Can't read ${written ? quote(written) : "the end of the file"}.`;
    throw fault(line, `${cause}\n${form}`);
  }
  if (contents === null || (isScalar(contents) && contents.value === "")) return {};
  if (!isMap(contents)) throw fault(lineOf(contents), `This is not a list of rules and their values.\n${form}`);
  // Between braces, the comma of 0,2 ends the value, and 2 is left as a name.
  const tail = contents.items.find(({ key, value }) => value === null && /^\d/.test(String(key)));
  if (tail)
    throw fault(
      lineOf(tail.key),
      `A comma cuts a number in two, before ${quote(String(tail.key))}. Put quotes around the number.`,
    );

  const found = new Map<string, { value: RuleValue; line: number }>();
  // A unit's cells may stand under its name.
  const units = [...new Set(Object.values(declared).flatMap(({ cell }) => cell?.row ?? []))];
  const settings = contents.items.flatMap(({ key, value }) =>
    isMap(value) && matchName(String(key), units)
      ? value.items.map((cell) => ({ typedName: `${key}.${cell.key}`, key: cell.key, value: cell.value }))
      : { typedName: String(key), key, value },
  );
  for (const { typedName, key, value } of settings) {
    try {
      const name = findRule(typedName, declared);
      const earlier = found.get(name);
      if (earlier) throw new FairfightError(`The rule ${name} is given twice, here and on line ${earlier.line}.`);
      const typed = typedValue(value, document, name);
      found.set(name, { value: parseRuleValue(declared[name], typed, name), line: lineOf(key) });
    } catch (error) {
      throw error instanceof FairfightError ? fault(lineOf(key), error.message) : error;
    }
  }
  return Object.fromEntries([...found].map(([name, { value }]) => [name, value]));
}

/** The text of a rules file that reads back to the same values: JSON if `path` ends in .json, else YAML. */
export function rulesFileText(path: string, declared: Rules, values: RuleValues, comment?: string): string {
  if (/\.json$/i.test(path)) return `${JSON.stringify(values, null, 2)}\n`;
  const written = Object.entries(values).map(([name, value]) => [name, formatRuleValue(declared[name], value)]);
  const document = new Document(Object.fromEntries(written), { schema: "failsafe" });
  visit(document, {
    Scalar(_, scalar): void {
      if (NULL.test(String(scalar.value))) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  document.commentBefore = comment?.replace(/^/gm, " ") ?? null;
  return String(document);
}

/** A value as it was typed. Where YAML would take part of it for a sign of its own and drop it, that is an error. */
function typedValue(node: unknown, document: Document, name: string): unknown {
  const refuse = (sign: string): FairfightError =>
    new FairfightError(`The value of ${name} starts with ${sign}, which YAML reads its own way. Put quotes around it.`);
  const value = isAlias(node) ? node.resolve(document) : node;
  if (isAlias(node) && value === undefined) throw refuse("*");
  if (!isScalar(value)) return isNode(value) ? value.toJSON() : "";
  if (value.tag !== undefined && !value.tag.startsWith("tag:yaml.org")) throw refuse("!");
  if (value.anchor !== undefined && !isReferredTo(value.anchor, document)) throw refuse("&");
  if (value.value === "" && value.type?.startsWith("BLOCK")) throw refuse(value.type === "BLOCK_FOLDED" ? ">" : "|");
  if (value.type !== Scalar.PLAIN) return value.value;
  if (value.value === "" && value.tag !== undefined) throw refuse("!");
  if (value.value === "" && /^\S/.test(value.comment ?? "")) throw refuse("#");
  if (value.tag !== undefined || !NULL.test(String(value.value))) return value.value;
  throw new FairfightError(
    `${name} is ${value.value}, which is no value. Leave it out to keep its default, or put quotes around the text.`,
  );
}

function isReferredTo(anchor: string, { contents }: Document): boolean {
  return isMap(contents) && contents.items.some(({ value }) => isAlias(value) && value.source === anchor);
}

function readText(path: string): string {
  if (onFile("read", path, () => statSync(path)).size > LIMITS.rulesFileBytes) {
    throw new FairfightError(`${path} is too large for a rules file: over ${grouped(LIMITS.rulesFileBytes)} bytes.`);
  }
  const bytes = onFile("read", path, () => readFileSync(path));
  if (!isUtf8(bytes)) throw new FairfightError(`${path} is not UTF-8 text. Save it with that encoding.`);
  // Text pasted from a web page can have a hard space after its colons.
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n").replaceAll(":\u00a0", ": ");
}

/** People comment JSON as they do JavaScript, where YAML knows only `#`. The lines keep their numbers. */
function withoutSlashComments(text: string): string {
  if (!/^\s*[{/]/.test(text)) return text;
  const kept = [
    /"(?:\\.|[^"\\\n])*"?/,
    /'(?<=[{,:]\s*')(?:''|[^'])*'/,
    /(?<!\S)#.*/,
    // Slashes within a bare word, as in http://a or a//b.
    /(?<=[a-z]:?)(?<!true|false)\/+/,
  ];
  const keptOrComment = new RegExp(`(${kept.map(({ source }) => source).join("|")})|//.*|/\\*[^]*?(?:\\*/|$)`, "gi");
  return text.replace(keptOrComment, (match, keep) => keep ?? match.replace(/./g, " "));
}

/** yaml builds a document by recursion, and running out of stack there can abort the whole process. */
function nestsTooDeep(text: string): boolean {
  const parser = new Parser();
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (parser.stack.length > DEEPEST_NESTING) return true;
  }
  return false;
}
