// No code can read a closure's variables, or a module's, from outside. So each hands its own to `$$watcher`.
import type { Reference, Variable } from "eslint-scope";
import type { Node } from "estree";
import type { VariableFacts } from "../state/watcher.js";
import type { ParsedFile, Pass } from "./parsed-file.js";
import { traceAt } from "./place.js";
import { functionIn, isExported, isFunction, isLoop, type Routine, subtree } from "./syntax.js";

/** Through these, code can reach variables that no file declares. */
const GLOBAL_DOORS = ["globalThis", "global", "self", "window", "eval", "Function"];

export const exposeVariables: Pass = (file) => {
  if (file.ast.body.length === 0) return;
  for (const routine of file.nodes.filter(isFunction)) exposeClosure(file, routine);
  const globals = file.scopes.globalScope?.through.map(({ identifier }) => identifier.name) ?? [];
  const isBlind = GLOBAL_DOORS.some((name) => globals.includes(name)) || file.nodes.some(isStaticPrivateField);
  const own = file.scopes.scopes.flatMap(({ block, variables }) => (block.type === "Program" ? variables : []));
  const exposed = [...factsOf(file, own), ...exportedValues(file, globals)];
  const ending = `\n;${exposing("0", exposed)};${isBlind ? "$$watcher.isBlind = true;" : ""}`;
  file.wrap({ start: 0, end: file.code.length }, "", ending);
};

/** Its block notes the time, and it exposes its variables the first time that it runs at a later one. */
function exposeClosure(file: ParsedFile, routine: Routine): void {
  const used = file.scopes.acquire(routine)?.through.flatMap(({ resolved }) => resolved ?? []) ?? [];
  // A class sees its own name through a second variable.
  const captured = [...new Set(used)].filter(({ scope }) => scope.block.type !== "Program" && scope.type !== "class");
  const facts = [...factsOf(file, captured), ...capturedThis(file, routine)];
  if (facts.length === 0) return;
  const home = [routine, ...file.ancestorsOf(routine)].find((node) => isBody(file, node));
  const madeAt = `$$made${routine.start}`;
  // In the head of a loop at the top of a file, it has no block.
  if (home === undefined) file.prepend(routine.body, "$$watcher.isBlind = true;");
  else {
    file.prepend(home, `let ${madeAt} = $$watcher.clock;`);
    file.prepend(routine.body, `if (${madeAt} < $$watcher.clock) ${madeAt} = ${exposing(madeAt, facts)};`);
  }
}

function exposing(madeAt: string, facts: readonly VariableFacts[]): string {
  const readers = facts.map(([name]) => `() => ${name === DEFAULT_EXPORT ? "$$default" : name}`);
  return `$$watcher.expose(${madeAt}, ${JSON.stringify(JSON.stringify(facts))}, [${readers}])`;
}

const DEFAULT_EXPORT = "The default export";

/** It leaves out the variables through which no function can learn anything that another has done. */
function factsOf(file: ParsedFile, variables: readonly Variable[]): VariableFacts[] {
  return variables.flatMap((variable): VariableFacts[] => {
    const [definition] = variable.defs;
    if (definition === undefined || definition.type === "ImportBinding") return [];
    const inner = variable.references.filter(({ from }) => from.variableScope !== variable.scope.variableScope);
    const isOnlyCalled = functionIn(file, variable) !== undefined && inner.every((use) => isCallee(file, use));
    const isUnread = isOnlyCalled || inner.every((use) => !use.isRead() || isCounted(file, use));
    if (isUnread && !isExported(file, variable)) return [];
    return [[variable.name, stackAt(file, definition.name as Node), inner.some((use) => use.isWrite())]];
  });
}

/** An arrow function keeps the `this` of the place where it was made. */
function capturedThis(file: ParsedFile, routine: Routine): VariableFacts[] {
  const hasOwnThis = (node: Node): boolean => isFunction(node) && node.type !== "ArrowFunctionExpression";
  const usesThis = subtree(routine, hasOwnThis).some(({ type }) => type === "ThisExpression");
  return usesThis ? [["this", stackAt(file, routine), false]] : [];
}

/** What the file exports under no name of its own. */
function exportedValues(file: ParsedFile, globals: readonly string[]): VariableFacts[] {
  const names = globals.includes("module") ? ["module.exports"] : globals.includes("exports") ? ["exports"] : [];
  const nameless = file.ast.body.filter(
    (node) =>
      node.type === "ExportDefaultDeclaration" &&
      !(node.declaration.type.endsWith("Declaration") && "id" in node.declaration && node.declaration.id),
  );
  return [
    ...names.map((name): VariableFacts => [name, stackAt(file, file.ast), false]),
    ...nameless.map((node): VariableFacts => [DEFAULT_EXPORT, stackAt(file, node), false]),
  ];
}

function isBody(file: ParsedFile, node: Node): boolean {
  const parent = file.parentOf(node);
  const hasBody = parent !== undefined && (isLoop(parent) || isFunction(parent));
  return node.type === "BlockStatement" || (hasBody && parent.body === node);
}

function isCallee(file: ParsedFile, { identifier }: Reference): boolean {
  const parent = file.parentOf(identifier as Node);
  return parent?.type === "CallExpression" && parent.callee === identifier;
}

/** As in `calls++;` or `total += 3;`, whose value goes nowhere. */
function isCounted(file: ParsedFile, { identifier }: Reference): boolean {
  const [update, statement] = file.ancestorsOf(identifier as Node);
  const isAdded = update.type === "AssignmentExpression" && update.operator === "+=" && update.left === identifier;
  return (isAdded || update.type === "UpdateExpression") && statement.type === "ExpressionStatement";
}

function isStaticPrivateField(node: Node): boolean {
  return node.type === "PropertyDefinition" && node.static && node.key.type === "PrivateIdentifier";
}

function stackAt(file: ParsedFile, node: Node): string {
  return String(traceAt(file, file.lineOf(node)).stack);
}
