// Questions about a syntax tree that several passes ask.
import type { Variable } from "eslint-scope";
import type { CallExpression, Function as FunctionNode, Node } from "estree";
import type { ParsedFile } from "./parsed-file.js";

export type Routine = Node & FunctionNode;
export type Loop = Extract<Node, { type: `${"For" | "While" | "DoWhile"}${string}` }>;

const LOOPS = ["ForStatement", "ForOfStatement", "ForInStatement", "WhileStatement", "DoWhileStatement"];

export function isFunction(node: Node): node is Routine {
  return ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"].includes(node.type);
}

export function isLoop(node: Node): node is Loop {
  return LOOPS.includes(node.type);
}

export function isCall(node: Node | undefined): node is CallExpression {
  return node?.type === "CallExpression" || node?.type === "NewExpression";
}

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

/** The nearest function around a node. */
export function functionAround(file: ParsedFile, node: Node): Routine | undefined {
  return [...file.ancestorsOf(node)].find(isFunction);
}

/** The nodes between one and the function that it is in. */
export function ancestorsIn(file: ParsedFile, node: Node): Node[] {
  const ancestors = [...file.ancestorsOf(node)];
  return ancestors.slice(0, ancestors.findIndex(isFunction));
}

/** The variable that a node names, if it is a name and not a global's. */
export function variableAt(file: ParsedFile, node: Node | null | undefined): Variable | undefined {
  return node?.type === "Identifier" ? file.variableOf(node) : undefined;
}

/** Whether a variable keeps the value that it is first given. */
export function isFixed({ references }: Variable): boolean {
  return !references.some((use) => use.isWrite() && !use.init);
}

export function isExported(file: ParsedFile, { defs, references }: Variable): boolean {
  const mentions = [...defs.map(({ node, parent }) => parent ?? node), ...references.map((use) => use.identifier)];
  return mentions.some((node) => file.parentOf(node as Node)?.type.startsWith("Export"));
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

/** The name that a function is declared or stored under. */
export function functionName(file: ParsedFile, node: Node): string | undefined {
  const parent = file.parentOf(node) as Node;
  if (parent.type === "VariableDeclarator") return lastName(parent.id);
  if (parent.type === "AssignmentExpression") return lastName(parent.left);
  return node.type === "FunctionDeclaration" ? node.id?.name : propertyName(parent);
}

export function isWithin(node: Node, outer: Node): boolean {
  return node.start >= outer.start && node.end <= outer.end;
}

export function isGlobalName(file: ParsedFile, node: Node, name: string): boolean {
  return node.type === "Identifier" && node.name === name && file.variableOf(node) === undefined;
}

/** Whether the node is `name.member`, for a global of that name and one of these members. */
export function isGlobalMember(file: ParsedFile, node: Node, name: string, members: readonly string[]): boolean {
  if (node.type !== "MemberExpression") return false;
  return members.includes(propertyName(node) ?? "") && isGlobalName(file, node.object, name);
}

/** The text that a node spells out, if it is a plain string. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type === "Literal" && typeof node.value === "string") return node.value;
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0].value.cooked ?? undefined;
  return undefined;
}

/** The name of a property that is spelt out, in `a.name`, `a["name"]` or `{ name: … }`. */
export function propertyName(node: Node | undefined): string | undefined {
  if (node === undefined || !("computed" in node)) return undefined;
  const key = "key" in node ? node.key : node.property;
  return !node.computed && "name" in key ? key.name : stringOf(key);
}

/** The last name in `name` or `a.name`. */
export function lastName(node: Node | null | undefined): string | undefined {
  return node?.type === "Identifier" ? node.name : propertyName(node ?? undefined);
}

/** What a chain such as `a.b[c].d` begins with. */
export function rootOf(node: Node): Node {
  return node.type === "MemberExpression" ? rootOf(node.object) : node;
}

/** How an expression is assigned to, if it is: `set` replaces its value, and `update` builds on it. */
export function writeOf(file: ParsedFile, node: Node): "set" | "update" | undefined {
  const parent = file.parentOf(node);
  switch (parent?.type) {
    case "UpdateExpression":
      return "update";
    case "AssignmentExpression":
      if (parent.left !== node) return undefined;
      return ["=", "??=", "||="].includes(parent.operator) ? "set" : "update";
    case "AssignmentPattern":
    case "ForOfStatement":
    case "ForInStatement":
      return parent.left === node ? "set" : undefined;
    case "Property":
      return parent.value === node && file.parentOf(parent)?.type === "ObjectPattern" ? "set" : undefined;
    default:
      return parent?.type === "ArrayPattern" || parent?.type === "RestElement" ? "set" : undefined;
  }
}

/** Whether a node is, or begins, what a call or a `new` calls. Wrapping it in a call would change that. */
export function isCalled(file: ParsedFile, node: Node): boolean {
  const parent = file.parentOf(node);
  if (parent?.type === "TaggedTemplateExpression" || (parent && "callee" in parent && parent.callee === node))
    return true;
  return beginsNew(file, node);
}

/** Whether a node begins a chain such as `a?.b.c()`, which code around a part of it would cut in two. */
export function beginsChain(file: ParsedFile, node: Node): boolean {
  return [...file.ancestorsOf(node)].some(({ type, start }) => type === "ChainExpression" && start === node.start);
}

/** Whether a node is, or begins, what a `new` calls. */
export function beginsNew(file: ParsedFile, node: Node): boolean {
  const outer = [...file.ancestorsOf(node)].find(({ start }) => start < node.start);
  return outer?.type === "NewExpression" && outer.callee.start === node.start;
}

/** Remembers what a question about all of a game's files gave, as each file's pass asks it again. */
export function perProgram<Answer>(ask: (files: readonly ParsedFile[]) => Answer): typeof ask {
  const answers = new WeakMap<object, Answer>();
  return (files) => {
    if (!answers.has(files)) answers.set(files, ask(files));
    return answers.get(files) as Answer;
  };
}
