// A helper whose result depends on its arguments and its rolls alone has the same odds wherever it is called. The
// engine can work them out once, and make it one draw.
import type { Variable } from "eslint-scope";
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { isWithin } from "../syntax.js";
import { namesAt } from "./captures.js";
import { callsIn, functionIn, isCalled, isExported, lastName, type Routine, subtree, variableAt } from "./tree.js";

const HARMLESS_GLOBALS = /^(Math|Array|Number|String|Boolean|Set|Map|Error|Infinity|NaN|undefined|parseInt)$/;
const CONSTANT = /^(Literal|(Unary|Binary)Expression)$/;

/** The statement that offers a function to the dice, if it is such a helper. */
export function offerOf(file: ParsedFile, routine: Routine, draws: readonly string[]): string | undefined {
  const parent = file.parentOf(routine);
  const self = variableAt(
    file,
    parent?.type === "VariableDeclarator" ? parent.id : "id" in routine ? routine.id : null,
  );
  if (self === undefined || functionIn(file, self) !== routine || !isPure(file, self, new Set())) return undefined;
  const names = routine.params.map((param) => lastName(param.type === "AssignmentPattern" ? param.left : param));
  const rollers = callsIn(routine.body).flatMap(({ callee }) =>
    callee.type === "MemberExpression" && draws.includes(lastName(callee) ?? "") ? [lastName(callee.object)] : [],
  );
  const dice = names.find((name) => name === "dice") ?? names.find((name) => rollers.includes(name));
  if (!dice || names.includes(undefined) || namesAt(file, routine.body, [self]) === undefined) return undefined;
  return `var $$rolled = ${dice}?.tabulate?.(${self.name}, [${names}]); if ($$rolled !== undefined) return $$rolled;`;
}

/** Whether this is a function of the module that uses nothing outside itself which could change or be changed. */
function isPure(file: ParsedFile, variable: Variable, assumed: Set<Variable>): boolean {
  const routine = functionIn(file, variable);
  if (routine === undefined || variable.scope.block.type !== "Program") return false;
  if (assumed.has(variable)) return true;
  assumed.add(variable);
  const outside = file.scopes.acquire(routine)?.through ?? [];
  return (
    !subtree(routine).some(({ type }) => type === "ThisExpression" || type === "MetaProperty") &&
    outside.every(({ identifier, resolved }) => {
      if (!resolved) return HARMLESS_GLOBALS.test(identifier.name);
      if (isWithin(resolved.scope.block, routine)) return true;
      return isConstant(file, resolved) || (isCalled(file, identifier as Node) && isPure(file, resolved, assumed));
    })
  );
}

/** A number or a text, or a flat table of them that is only ever looked into. */
function isConstant(file: ParsedFile, variable: Variable): boolean {
  const [definition] = variable.defs;
  const isConst = definition?.type === "Variable" && definition.parent.kind === "const";
  const value = isConst && definition.node.id.type === "Identifier" ? definition.node.init : undefined;
  if (!value) return false;
  if (isFixed(value)) return true;
  const members =
    value.type === "ArrayExpression" ? value.elements : value.type === "ObjectExpression" ? value.properties : [null];
  const isFlat = members.every((each) => each && isFixed(each.type === "Property" ? each.value : each));
  const isLookedInto = (use: Node): boolean => {
    const [parent, outer] = file.ancestorsOf(use);
    if (parent.type === "CallExpression") return lastName(parent.callee) === "pick" && parent.callee !== use;
    if (parent.type !== "MemberExpression") return false;
    if (outer.type === "AssignmentExpression") return outer.right === parent;
    if (isCalled(file, parent)) return lastName(parent) === "includes";
    return /^(BinaryExpression|LogicalExpression|CallExpression|ReturnStatement|VariableDeclarator)$/.test(outer.type);
  };
  const uses = variable.references.filter((use) => !use.init);
  return isFlat && !isExported(file, variable) && uses.every((use) => isLookedInto(use.identifier as Node));
}

function isFixed(value: Node): boolean {
  return subtree(value).every((node) => CONSTANT.test(node.type) && !("regex" in node));
}
