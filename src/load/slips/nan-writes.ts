import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionAround, isFunction, lastName, rootOf } from "../syntax.js";

/**
 * Has each property that is given a computed value look at it. For a whole number, the engine sees that it can't be
 * NaN, and drops the test.
 */
export function guardNanWrites(file: ParsedFile): void {
  for (const node of file.nodes) {
    if (node.type === "Property" || node.type === "PropertyDefinition") {
      if (node.value && isArithmetic(node.value)) file.wrap(node.value, "$$checks.stored(", ")");
      continue;
    }
    if (node.type !== "UpdateExpression" && node.type !== "AssignmentExpression") continue;
    const target = node.type === "UpdateExpression" ? node.argument : node.left;
    if (target.type !== "MemberExpression") continue;
    if (node.type === "AssignmentExpression" && node.operator === "=" && !mayBeNan(node.right)) continue;
    if (isField(file, target))
      file.wrap(node, "$$checks.field(", `, ${JSON.stringify(file.textOf(target).replace(/\s/g, ""))})`);
    else file.wrap(node, "$$checks.stored(", ")");
  }
}

function isArithmetic(value: Node): boolean {
  if (value.type === "CallExpression") return ["Math", "Number"].includes(lastName(rootOf(value.callee)) ?? "");
  return value.type === "BinaryExpression" && /^([-+*/%]|\*\*)$/.test(value.operator);
}

function mayBeNan(value: Node): boolean {
  if (value.type === "BinaryExpression") return isArithmetic(value);
  return !isFunction(value) && !/^(Literal|Template|Array|Object|New|Class|This)/.test(value.type);
}

/** Not so on an object that the function made or the file holds, or where the function looks for NaN itself. */
function isField(file: ParsedFile, target: Node): boolean {
  const around = functionAround(file, target);
  if (around === undefined || /NaN|isFinite/.test(file.textOf(around))) return false;
  const root = rootOf(target);
  if (root.type !== "Identifier") return true;
  const variable = file.variableOf(root);
  const declaration = variable?.defs[0]?.node as Node | undefined;
  if (declaration === undefined || variable?.scope.type === "module") return false;
  return declaration.type !== "VariableDeclarator" || !/^(Array|Object|New)/.test(declaration.init?.type ?? "");
}
