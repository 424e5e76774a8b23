// A helper whose result depends on its arguments and its rolls alone has the same odds wherever it is called. The
// engine can work them out once, and make it one draw.
import type { Variable } from "eslint-scope";
import type { CallExpression, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionIn, isCalled, isExported, isWithin, lastName, type Routine, subtree, variableAt } from "../syntax.js";
import { DRAWS, nameOf, type Survey } from "./survey.js";

const HARMLESS_GLOBALS = /^(Math|Array|Number|String|Boolean|Set|Map|Error|Infinity|NaN|undefined|parseInt)$/;
const CONSTANT = /^(Literal|(Unary|Binary)Expression)$/;

/** The statement that offers a function to the dice, if it is such a helper. */
export function offerOf(
  file: ParsedFile,
  survey: Survey,
  routine: Routine,
  draws: readonly CallExpression[],
): string | undefined {
  const first = routine.body.type === "BlockStatement" ? routine.body.body[0] : routine.body;
  const isOneDraw = draws[0] === (first?.type === "ReturnStatement" ? first.argument : first);
  const self = selfOf(file, routine);
  // A table may end in a remainder, which the dice leave by throwing.
  if (isOneDraw || survey.catches || self === undefined || !isPure(file, routine, new Set())) return undefined;
  const names = routine.params.map((param) => lastName(param.type === "AssignmentPattern" ? param.left : param));
  const rollers = draws.map(({ callee }) =>
    callee.type === "MemberExpression" && DRAWS.includes(lastName(callee) ?? "") ? lastName(callee.object) : undefined,
  );
  const dice = names.find((name) => name === "dice") ?? names.find((name) => rollers.includes(name));
  if (dice === undefined || names.includes(undefined)) return undefined;
  const rolled = `${dice}?.tabulate?.(${survey.numberOf(file, routine.body)}, ${self}, [${names}])`;
  return `if (($$result = ${rolled}) !== void 0) return $$call?.leave($$result), $$result;`;
}

/** Code that most likely gives the function from within it. The dice make sure. */
function selfOf(file: ParsedFile, routine: Routine): string | undefined {
  const parent = file.parentOf(routine);
  const name = nameOf(file, routine);
  const isMethod =
    parent?.type === "MethodDefinition" ? parent.kind === "method" : parent?.type === "Property" && parent.method;
  if (isMethod) return name && `this?.[${JSON.stringify(name)}]`;
  const variable = variableAt(
    file,
    parent?.type === "VariableDeclarator" ? parent.id : "id" in routine ? routine.id : null,
  );
  return functionIn(file, variable) === routine ? variable?.name : undefined;
}

/** Whether a function uses nothing outside itself which could change or be changed. */
function isPure(file: ParsedFile, routine: Routine | undefined, assumed: Set<Routine>): boolean {
  if (routine === undefined || assumed.has(routine)) return routine !== undefined;
  assumed.add(routine);
  const outside = file.scopes.acquire(routine)?.through ?? [];
  return (
    !subtree(routine).some(({ type }) => /^(ThisExpression|Super|MetaProperty)$/.test(type)) &&
    outside.every(({ identifier, resolved }) => {
      if (!resolved) return HARMLESS_GLOBALS.test(identifier.name);
      if (isWithin(resolved.scope.block, routine)) return true;
      return (
        isConstant(file, resolved) ||
        (isCalled(file, identifier as Node) && isPure(file, functionIn(file, resolved), assumed))
      );
    })
  );
}

/** A number or a text, or a flat table of them that is only ever looked into. */
function isConstant(file: ParsedFile, variable: Variable): boolean {
  const [definition] = variable.defs;
  const isConst = definition?.type === "Variable" && definition.parent.kind === "const";
  const value = isConst && definition.node.id.type === "Identifier" ? definition.node.init : undefined;
  if (!value) return false;
  if (isLiteral(value)) return true;
  const members =
    value.type === "ArrayExpression" ? value.elements : value.type === "ObjectExpression" ? value.properties : [null];
  const isFlat = members.every((each) => each && isLiteral(each.type === "Property" ? each.value : each));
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

function isLiteral(value: Node): boolean {
  return subtree(value).every((node) => CONSTANT.test(node.type) && !("regex" in node));
}
