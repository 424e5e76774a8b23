import type { MemberExpression, Node, Property } from "estree";
import { nearMissOf } from "../near-miss.js";
import type { ParsedFile } from "../parsed-file.js";
import { isCalled, perProgram, propertyName, stringOf, writeOf } from "../syntax.js";

/** The names that a game reads without ever writing them. */
const GIVEN_NAMES = "dice choice rivalChoice say tally gamesPlayed side choices length size".split(" ");

/**
 * Guards each read of a property that no file ever writes, and whose name is a near miss of one that is. Few games
 * have any, so other reads cost what they did.
 */
export function guardMisspeltReads(file: ParsedFile, files: readonly ParsedFile[]): void {
  const written = writtenNames(files);
  for (const node of file.nodes) {
    const name = propertyName(node);
    if (name === undefined || written.has(name) || isCalled(file, node)) continue;
    const meant = nearMissOf(name, written);
    if (meant === undefined) continue;
    if (node.type === "MemberExpression") guardMember(file, node, JSON.stringify(name));
    else if (node.type === "Property") guardDestructuring(file, node, JSON.stringify([name, meant]));
  }
}

function guardMember(file: ParsedFile, member: MemberExpression, name: string): void {
  const parent = file.parentOf(member) as Node;
  const read = parent.type === "ChainExpression" ? parent : member;
  const isInChain = read === member && file.within(member).some((node) => "optional" in node && node.optional);
  const isShortCircuited = !member.optional && read !== member;
  if (isInChain || isShortCircuited || member.object.type === "Super") return;
  if (isCalled(file, read) || writeOf(file, member) || expectsAbsence(file, read)) return;
  // The whole read is wrapped in a call, so that a line never comes to begin with a bracket.
  file.wrap(member.object, "($$checks.holder = ", ")");
  file.wrap(read, "$$checks.read(", `, ${name})`);
}

/** There is no object to look at here, so the guard is a default. It needs a variable that isn't just tested for. */
function guardDestructuring(file: ParsedFile, { value }: Property, names: string): void {
  if (value.type !== "Identifier") return;
  const uses = file.variableOf(value)?.references.filter((use) => use.isRead()) ?? [];
  if (uses.length === 0 || uses.some(({ identifier }) => expectsAbsence(file, identifier as Node))) return;
  file.wrap(value, "", ` = $$checks.misspelt(...${names})`);
}

/** As `a.b ?? 0`, `a.b || 0`, `a.b?.c` and `a.b === undefined` do. */
function expectsAbsence(file: ParsedFile, read: Node): boolean {
  const parent = file.parentOf(read) as Node;
  if (parent.type === "UnaryExpression") return parent.operator === "typeof" || parent.operator === "delete";
  if (parent.type === "BinaryExpression")
    return /(==|!=)\s*(undefined|null)\b|^(undefined|null)\s*[!=]=/.test(file.textOf(parent));
  if (parent.type !== "LogicalExpression")
    return "optional" in parent && parent.optional && parent.start === read.start;
  if (parent.left !== read) return parent.operator === "??" && expectsAbsence(file, parent);
  return parent.operator === "??" || (parent.operator === "||" && /^(Literal|Array|Object)/.test(parent.right.type));
}

/** A text may be used as a key, so it counts too, and so does each word of a file of data. */
const writtenNames = perProgram((files) => {
  const names = files.flatMap((file) =>
    file.nodes.flatMap((node) => {
      const parent = file.parentOf(node);
      if (node.type === "MemberExpression") return writeOf(file, node) === "set" ? propertyName(node) : [];
      if ("key" in node) return parent?.type === "ObjectPattern" ? [] : propertyName(node);
      if (parent?.type === "MemberExpression" && parent.property === node) return [];
      const text = stringOf(node);
      return text?.match(/^[[{]/) ? (text.match(/[\p{ID_Continue}$]+/gu) ?? []) : text;
    }),
  );
  return new Set([...GIVEN_NAMES, ...names.filter((name) => name !== undefined)]);
});
