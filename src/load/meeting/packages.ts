import type { Variable } from "eslint-scope";
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { isFunction, isGlobalName, stringOf, subtree, variableAt } from "../syntax.js";

/** A package that the code may call. No pass reads those, so what they remember can't be seen. */
export function packageUsedBy(file: ParsedFile, code: Node, asked = new Set<Variable>()): string | undefined {
  for (const node of subtree(code, isFunction)) {
    const isRequire = node.type === "CallExpression" && isGlobalName(file, node.callee, "require");
    let specifier = stringOf(
      isRequire ? node.arguments[0] : node.type === "ImportExpression" ? node.source : undefined,
    );
    const variable = variableAt(file, node);
    const definition = variable?.defs[0];
    if (definition?.type === "ImportBinding") specifier = stringOf(definition.parent.source);
    else if (variable && definition?.type === "Variable" && definition.node.init && !asked.has(variable)) {
      specifier = packageUsedBy(file, definition.node.init, asked.add(variable));
    }
    if (file.packages.has(specifier)) return specifier;
  }
  return undefined;
}
