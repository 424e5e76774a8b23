import type { Node } from "estree";
import type { ParsedFile, Pass } from "./parsed-file.js";
import { lastName, propertyName } from "./syntax.js";

/**
 * Marks where the arguments of each `say?.(…)` begin and end, and the body of each `if (say)`. A line may then be
 * picked by `Math.random` without taking one of the game's numbers. A game that has no way to call it is left as it is.
 */
export const markLines: Pass = (file, files) => {
  if (!files.some(mayCallMathRandom)) return;
  for (const node of file.nodes) {
    if (node.type === "IfStatement" && lastName(node.test) === "say")
      file.wrap(node.consequent, "{$$checks.beginLine(); try {", "} finally {$$checks.endLine();}}");
    if (node.type !== "CallExpression" || !node.optional || lastName(node.callee) !== "say") continue;
    const values = node.arguments.map((part): Node => (part.type === "SpreadElement" ? part.argument : part));
    if (values.length === 0) continue;
    file.wrap(values[0], "($$checks.beginLine(), ", ")");
    file.wrap(values[values.length - 1], "$$checks.endLine((", "))");
  }
};

function mayCallMathRandom({ packages, nodes }: ParsedFile): boolean {
  return packages.size > 0 || nodes.some((node) => propertyName(node) === "random");
}
