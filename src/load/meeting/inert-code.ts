// An expression is inert if working it out changes nothing, so that the engine may do so as often as it likes. All
// that can run unseen in one is a getter or a conversion, and those of them that aren't inert refuse to be tried.
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionName, isFunction, isGlobalMember, lastName, propertyName, stringOf, variableAt } from "../syntax.js";

const CONSTANTS = ["undefined", "Infinity"];
const MATH = ["abs", "ceil", "floor", "max", "min", "pow", "round", "sign", "sqrt", "trunc"];
const CONVERSIONS = ["valueOf", "toString", "toPrimitive"];

/** A copy of an inert expression, on one line and free of other edits. `standIn` may give the code for any part. */
export function inertCopy(
  file: ParsedFile,
  node: Node,
  standIn?: (part: Node) => string | undefined,
): string | undefined {
  let isInert = true;
  const copy = (part: Node): string => {
    const code = standIn?.(part) ?? spell(file, part, copy);
    isInert &&= code !== undefined;
    return code ?? "";
  };
  const code = copy(node);
  return isInert ? code : undefined;
}

export function guardUnseenCalls(file: ParsedFile): void {
  for (const routine of file.nodes.filter(isFunction)) {
    const member = file.parentOf(routine) as Node;
    const name = functionName(file, routine) ?? ("key" in member ? lastName(member.key) : undefined);
    if (!("kind" in member && member.kind === "get") && !CONVERSIONS.includes(name ?? "")) continue;
    if (!isInertBody(file, routine.body)) file.prepend(routine.body, "if ($$meeting.faces?.refuses()) return;");
  }
}

function isInertBody(file: ParsedFile, node: Node | null | undefined): boolean {
  const isInert = (part: Node | null | undefined): boolean => isInertBody(file, part);
  if (node?.type === "BlockStatement") return node.body.every(isInert);
  if (node?.type === "IfStatement") return [node.test, node.consequent, node.alternate].every(isInert);
  if (node?.type === "ReturnStatement") return isInert(node.argument);
  if (node?.type === "VariableDeclaration")
    return node.declarations.every(({ id, init }) => isInert(id) && isInert(init));
  return !node || inertCopy(file, node) !== undefined;
}

function spell(file: ParsedFile, node: Node, copy: (part: Node) => string): string | undefined {
  switch (node.type) {
    case "Literal":
      return "regex" in node ? undefined : typeof node.value === "string" ? JSON.stringify(node.value) : node.raw;
    case "TemplateLiteral": {
      const texts = node.quasis.map(({ value }) => JSON.stringify(value.cooked));
      return `${texts[0]}.concat(${node.expressions.flatMap((part, at) => [copy(part), texts[at + 1]])})`;
    }
    case "ThisExpression":
      return "this";
    case "Identifier": {
      const definition = variableAt(file, node)?.defs[0];
      if (definition?.type !== "ImportBinding")
        return definition || CONSTANTS.includes(node.name) ? node.name : undefined;
      return file.ownImports.has(stringOf(definition.parent.source)) ? `${node.name}()` : undefined;
    }
    case "ChainExpression":
      return `(${copy(node.expression)})`;
    case "MemberExpression": {
      if (node.property.type === "PrivateIdentifier" || file.guardedReads.has(node)) return undefined;
      const key = node.computed ? copy(node.property) : JSON.stringify(propertyName(node));
      return `${copy(node.object)}${node.optional ? "?." : ""}[${key}]`;
    }
    case "UnaryExpression":
      return node.operator === "delete" ? undefined : `(${node.operator} ${copy(node.argument)})`;
    case "BinaryExpression":
    case "LogicalExpression":
      return node.operator === "instanceof" ? undefined : `(${copy(node.left)} ${node.operator} ${copy(node.right)})`;
    case "ConditionalExpression":
      return `(${copy(node.test)} ? ${copy(node.consequent)} : ${copy(node.alternate)})`;
    case "CallExpression":
      if (!isGlobalMember(file, node.callee, "Math", MATH)) return undefined;
      return `Math.${propertyName(node.callee)}(${node.arguments.map(copy)})`;
    default:
      return undefined;
  }
}
