import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { isGlobalMember, isGlobalName, perProgram, propertyName, variableAt } from "../syntax.js";

const HIDING_GLOBALS = ["eval", "Function", "Proxy", "Reflect", "globalThis", "global", "self", "window"];

/** Something that a game's files use which can keep state where no meeting point would see it. */
export const obstacleIn = perProgram((files) =>
  files.flatMap((file) => file.nodes.map((node) => obstacleAt(file, node))).find(Boolean),
);

function obstacleAt(file: ParsedFile, node: Node): string | undefined {
  if (node.type === "PropertyDefinition" && node.key.type === "PrivateIdentifier") return `#${node.key.name}`;
  if (node.type === "WithStatement") return "with";
  if (variableAt(file, node)?.name === "arguments") return "arguments";
  if (isGlobalMember(file, node, "Object", ["defineProperty", "defineProperties", "setPrototypeOf"])) {
    return `Object.${propertyName(node)}`;
  }
  if (node.type === "CallExpression") {
    const { callee } = node;
    if (isGlobalName(file, callee, "Symbol") || isGlobalMember(file, callee, "Symbol", ["for"])) return "Symbol";
    if (isGlobalMember(file, callee, "Object", ["create"]) && node.arguments.length > 1) return "Object.create";
  }
  const isHiding = node.type === "Identifier" && HIDING_GLOBALS.includes(node.name);
  return isHiding && file.scopes.globalScope?.through.some((use) => use.identifier === node) ? node.name : undefined;
}
