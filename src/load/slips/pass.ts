import type { Node } from "estree";
import type { ParsedFile, Pass } from "../parsed-file.js";
import { traceAt } from "../place.js";
import { propertyName } from "../syntax.js";
import { countLaps } from "./endless-loops.js";
import { guardUnknownCalls, guardUnsetReads, rejectUncalledMethods } from "./misspelt-names.js";

const WORKED_OUT = ["BinaryExpression", "CallExpression"];
const NEVER_NAN = ["Literal", "TemplateLiteral", "ArrayExpression", "ObjectExpression", "NewExpression"];

/** Guards the places where a slip would pass unseen, or be seen without its line. The guards call `$$checks`. */
export const guardSlips: Pass = (file, files) => {
  rejectUncalledMethods(file, files);
  guardUnsetReads(file, files);
  guardUnknownCalls(file, files);
  for (const node of file.nodes) noteLine(file, node);
  countLaps(file, files);
};

/** Has a throw, or a property that is given NaN, say where it is. For a whole number, the engine drops the test. */
function noteLine(file: ParsedFile, node: Node): void {
  const line = (): string => JSON.stringify(traceAt(file, file.lineOf(node)).stack);
  const store = (value: Node, property: Node): void =>
    file.wrap(value, "$$checks.stored(", `, ${JSON.stringify(propertyName(property) ?? "")}, ${line()})`);
  if (node.type === "ThrowStatement") file.wrap(node.argument, "$$checks.thrown((", `), ${line()})`);
  else if ("key" in node && node.value && WORKED_OUT.includes(node.value.type)) store(node.value, node);
  else if (node.type === "UpdateExpression" && "object" in node.argument) store(node, node.argument);
  else if (node.type === "AssignmentExpression" && "object" in node.left) {
    if (node.operator !== "=" || !NEVER_NAN.includes(node.right.type)) store(node, node.left);
  }
}
