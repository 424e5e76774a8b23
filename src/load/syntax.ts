// Questions about a syntax tree that several passes ask.
import type { Function as FunctionNode, Node } from "estree";
import type { ParsedFile } from "./parsed-file.js";

export function isFunction(node: Node): node is Node & FunctionNode {
  return ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"].includes(node.type);
}

/** The nearest function around a node. */
export function functionAround(file: ParsedFile, node: Node): (Node & FunctionNode) | undefined {
  return [...file.ancestorsOf(node)].find(isFunction);
}

export function isWithin(node: Node, outer: Node): boolean {
  return node.start >= outer.start && node.end <= outer.end;
}

/** The text that a node spells out, if it is a plain string. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type === "Literal" && typeof node.value === "string") return node.value;
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0].value.cooked ?? undefined;
  return undefined;
}
