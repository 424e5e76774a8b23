// A name is misspelt when half of its use is missing from the whole program: nothing sets it, or nothing calls it.
import type { Node } from "estree";
import { OPTIONAL_METHODS, SEAT_METHODS } from "../../game/fight.js";
import type { ParsedFile } from "../parsed-file.js";
import { faultAt } from "../place.js";
import {
  beginsChain,
  isCalled,
  isFunction,
  lastName,
  perProgram,
  propertyName,
  variableAt,
  writeOf,
} from "../syntax.js";
import { isSlipFor, unsetMessage } from "./guards.js";
import { isUsualMethod } from "./methods.js";

const TURN_PARTS = ["dice", "choice", "rivalChoice", "say", "tally"];
/** The language's ways to set a property without spelling its name. */
const SETTERS = ["assign", "defineProperty", "defineProperties", "Reflect"];

/** Guards each read of a property that nothing sets. Few games have any, so other reads cost what they did. */
export function guardUnsetReads(file: ParsedFile, files: readonly ParsedFile[]): void {
  const { set, texts, makesUpNames } = namesIn(files);
  for (const node of makesUpNames ? [] : file.nodes) {
    const name = propertyName(node);
    if (name === undefined || set.has(name) || texts.includes(name)) continue;
    if (node.type === "MemberExpression" && isAtHand(file, node.object) && !node.optional) {
      if (isCalled(file, node) || writeOf(file, node) || expectsAbsence(file, node)) continue;
      file.guardedReads.add(node);
      file.wrap(node, "$$checks.read(", `, ${file.textOf(node.object)}, ${JSON.stringify(name)})`);
    } else if (node.type === "Property" && !isOptional(file, node.value)) {
      const [, owner, member] = file.ancestorsOf(node);
      if (owner.type === "VariableDeclarator" && owner.init && isAtHand(file, owner.init))
        file.wrap(node.value, "", ` = $$checks.absent(${file.textOf(owner.init)}, ${JSON.stringify(name)})`);
      else if (isFunction(owner) && propertyName(member) === "step" && isOfFight(file, member))
        throw faultAt(file, file.lineOf(node), unsetMessage(name, TURN_PARTS));
    }
  }
}

/** Guards each call of a method that nothing sets and that no usual object has, so that a slip gets a suggestion. */
export function guardUnknownCalls(file: ParsedFile, files: readonly ParsedFile[]): void {
  const { set } = namesIn(files);
  for (const node of file.nodes) {
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") continue;
    const [owner, name] = [node.callee.object, propertyName(node.callee)];
    if (name === undefined || set.has(name) || isUsualMethod(name) || owner.type === "Super") continue;
    if (variableAt(file, owner)?.defs[0]?.node.type === "ImportNamespaceSpecifier") continue;
    if (beginsChain(file, node)) continue;
    const call = `${lastName(owner) ?? (owner.type === "ThisExpression" ? "this" : "(…)")}.${name}`;
    file.wrap(owner, "$$checks.owner((", `), ${JSON.stringify(name)}, ${JSON.stringify(call)})`);
  }
}

/** Refuses a method that nothing calls, and that is a letter from one that the engine would. `key` changes no odds. */
export function rejectUncalledMethods(file: ParsedFile, files: readonly ParsedFile[]): void {
  const { set, read, texts } = namesIn(files);
  for (const node of file.nodes) {
    const name = "key" in node && node.value && isFunction(node.value) ? propertyName(node) : undefined;
    if (name === undefined || read.has(name) || texts.includes(name) || !isOfFight(file, node)) continue;
    const meant = [...OPTIONAL_METHODS, ...SEAT_METHODS].find(
      (method) => method !== "key" && !set.has(method) && isSlipFor(name, method),
    );
    const message = `The fight has a method ${name}(), which nothing calls. Did you mean ${meant}()?`;
    if (meant !== undefined) throw faultAt(file, file.lineOf(node), message);
  }
}

/** What the program sets and reads by name. Any part of a text, in a file of data too, may become a key. */
const namesIn = perProgram((files) => {
  const names = { set: new Set<unknown>([...TURN_PARTS, "length", "size"]), read: new Set<unknown>(), texts: "" };
  for (const file of files) {
    for (const node of file.nodes) {
      const name = propertyName(node);
      // A `choice` that isn't called may well be the turn's.
      if (isSet(file, node)) names.set.add(name);
      else if (name !== undefined && (!TURN_PARTS.includes(name) || isCalled(file, node))) names.read.add(name);
      if (node.type === "TemplateElement") names.texts += ` ${node.value.cooked}`;
      if (node.type === "Literal" && propertyName(file.parentOf(node)) !== node.value) names.texts += ` ${node.value}`;
    }
  }
  return { ...names, makesUpNames: files.some((file) => file.nodes.some((node) => mayNameField(file, node, files))) };
});

/** Whether a node may give the fight a field whose name is spelt nowhere. `a.b[key]` may, once `this` is handed on. */
function mayNameField(file: ParsedFile, node: Node, files: readonly ParsedFile[]): boolean {
  const isByKey = node.type === "SpreadElement" || ("computed" in node && !propertyName(node) && isSet(file, node));
  if (!isByKey) return SETTERS.includes(lastName(node) ?? "");
  if (!("object" in node)) return isOfFight(file, node);
  const isHandedOn = (each: ParsedFile): boolean =>
    each.nodes.some((part) => part.type === "ThisExpression" && !("object" in (each.parentOf(part) as Node)));
  return isAtHand(file, node.object) || files.some(isHandedOn);
}

function isSet(file: ParsedFile, node: Node): boolean {
  return "key" in node ? file.parentOf(node)?.type !== "ObjectPattern" : writeOf(file, node) !== undefined;
}

/** As `a.b ?? 0`, `a.b || 0`, `a.b?.c` and `a.b === undefined` do, and as a function that is given it may. */
function expectsAbsence(file: ParsedFile, read: Node): boolean {
  const [parent, above] = file.ancestorsOf(read);
  if (parent.type === "VariableDeclarator") return isOptional(file, parent.id);
  if (parent.type === "UnaryExpression") return parent.operator === "typeof" || parent.operator === "delete";
  if (parent.type === "BinaryExpression")
    return [parent.left, parent.right].some((side) => ["undefined", "null", "void 0"].includes(file.textOf(side)));
  if (parent.type !== "LogicalExpression") return "arguments" in parent || ("optional" in parent && parent.optional);
  const givesDefault = parent.operator === "??" || (parent.operator === "||" && !("test" in above));
  return (givesDefault && parent.left === read) || expectsAbsence(file, parent);
}

function isOptional(file: ParsedFile, declared: Node): boolean {
  const uses = variableAt(file, declared)?.references.filter((use) => use.isRead()) ?? [];
  return uses.length === 0 || uses.some(({ identifier }) => expectsAbsence(file, identifier as Node));
}

/** `this` or one of the file's own variables, which a guard can name again. */
function isAtHand(file: ParsedFile, node: Node): boolean {
  const definitions = variableAt(file, node)?.defs ?? [];
  return node.type === "ThisExpression" || definitions.some(({ type }) => type !== "ImportBinding");
}

/** Whether a member is written beside a `step` and an `outcome`. */
function isOfFight(file: ParsedFile, member: Node): boolean {
  const whole = file.parentOf(member);
  const members: Node[] =
    whole?.type === "ClassBody" ? whole.body : whole?.type === "ObjectExpression" ? whole.properties : [];
  const names = members.map(propertyName);
  return names.includes("step") && names.includes("outcome");
}
