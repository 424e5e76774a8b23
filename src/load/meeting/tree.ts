// Questions about a syntax tree that the parts of this pass share.
import type { Variable } from "eslint-scope";
import type { CallExpression, Function as FunctionNode, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionAround, isFunction, isGlobalName, isWithin, stringOf } from "../syntax.js";

export type Routine = Node & FunctionNode;

/** A node and all below it, but for what lies below a node that `skips`. */
export function subtree(root: Node, skips: (node: Node) => boolean = () => false): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    if (skips(node)) continue;
    for (const child of Object.values(node).flat()) if (typeof child?.type === "string") nodes.push(child);
  }
  return nodes;
}

/** The calls that a piece of code makes itself, and not through the functions that it defines. */
export function callsIn(root: Node): CallExpression[] {
  return subtree(root, isFunction).filter(isCall);
}

export function isCall(node: Node | undefined): node is CallExpression {
  return node?.type === "CallExpression" || node?.type === "NewExpression";
}

export function isLoop(node: Node): node is Extract<Node, { type: `${"For" | "While" | "DoWhile"}${string}` }> {
  return /^(For|While|DoWhile)/.test(node.type);
}

/** The last name in `name`, `a.name` or `a["name"]`, or the key of a property. */
export function lastName(node: Node | null | undefined): string | undefined {
  if (node?.type === "Identifier" || node?.type === "PrivateIdentifier") return node.name;
  if (!node || !("computed" in node)) return undefined;
  const key = node.type === "MemberExpression" ? node.property : node.key;
  return node.computed ? stringOf(key) : (lastName(key) ?? stringOf(key));
}

/** The name by which a function is called. */
export function nameOf(file: ParsedFile, routine: Routine): string | undefined {
  const parent = file.parentOf(routine);
  if (parent?.type === "MethodDefinition" && parent.kind === "constructor") {
    const [, , owner] = file.ancestorsOf(routine);
    return lastName("id" in owner ? owner.id : undefined);
  }
  if (parent?.type === "VariableDeclarator") return lastName(parent.id);
  if (parent?.type === "AssignmentExpression") return lastName(parent.left);
  return lastName(routine.type === "FunctionDeclaration" ? routine.id : parent);
}

/** The function that a variable always holds, if the code makes that plain. */
export function functionIn(file: ParsedFile, variable: Variable | undefined): Routine | undefined {
  if (variable?.defs.length !== 1 || !isFixed(variable)) return undefined;
  const [{ type, node, parent }] = variable.defs;
  if (type === "FunctionName") return node;
  const isPlain = type === "Variable" && parent.kind !== "var" && node.id.type === "Identifier";
  return isPlain && node.init && isFunction(node.init) && !isLoop(file.parentOf(parent) as Node)
    ? node.init
    : undefined;
}

export function variableAt(file: ParsedFile, node: Node | null | undefined): Variable | undefined {
  return node?.type === "Identifier" ? file.variableOf(node) : undefined;
}

export function isCalled(file: ParsedFile, node: Node): boolean {
  const parent = file.parentOf(node);
  return isCall(parent) && parent.callee === node;
}

export function isExported(file: ParsedFile, { defs, references }: Variable): boolean {
  const mentions = [...defs.map(({ node, parent }) => parent ?? node), ...references.map((use) => use.identifier)];
  return mentions.some((node) => file.parentOf(node as Node)?.type.startsWith("Export"));
}

/** Whether it keeps the value that it is first given. */
export function isFixed({ references }: Variable): boolean {
  return !references.some((use) => use.isWrite() && !use.init);
}

/** Every read of a variable that may come after a place in its function. */
export function readsFrom(file: ParsedFile, variable: Variable, place: Node): Node[] {
  const home = variable.scope.variableScope.block;
  // A loop comes round to what is written above, and a pattern's defaults are worked out after its value.
  const comesBack = (node: Node): boolean =>
    isWithin(node, variable.scope.block) &&
    (isLoop(node) || /^(VariableDeclarator|AssignmentExpression)$/.test(node.type));
  const from =
    functionAround(file, place) === home ? ([...file.ancestorsOf(place)].findLast(comesBack) ?? place).start : 0;
  return variable.references
    .filter((use) => use.isRead() && ((use.identifier as Node).start >= from || use.from.variableScope.block !== home))
    .map((use) => use.identifier as Node);
}

/** The nodes between one and the function that it is in. */
export function ancestorsIn(file: ParsedFile, node: Node): Node[] {
  const ancestors = [...file.ancestorsOf(node)];
  return ancestors.slice(0, ancestors.findIndex(isFunction));
}

/** Whether the node is `name` or `name.member` for a global of that name. */
export function isGlobal(file: ParsedFile, node: Node, name: string, members?: readonly string[]): boolean {
  if (members === undefined) return isGlobalName(file, node, name);
  return (
    node.type === "MemberExpression" && members.includes(lastName(node) ?? "") && isGlobal(file, node.object, name)
  );
}

/** Whether the code runs only if something named `say` is there. */
export function isNarration(file: ParsedFile, node: Node): boolean {
  const parent = file.parentOf(node);
  if (parent?.type === "CallExpression") return parent.optional && parent.callee !== node && isSay(parent.callee);
  if (parent?.type === "IfStatement") return parent.consequent === node && isSay(parent.test);
  return (
    parent?.type === "LogicalExpression" && parent.operator === "&&" && parent.right === node && isSay(parent.left)
  );

  function isSay(test: Node): boolean {
    if (lastName(test) !== "say") return false;
    if (test.type !== "Identifier") return true;
    const variable = file.variableOf(test);
    const [name] = variable?.identifiers ?? [];
    const holder = name && file.parentOf(name);
    const isFromTurn = holder !== undefined && (isFunction(holder) || lastName(holder) === "say");
    return isFromTurn && isFixed(variable as Variable);
  }
}
