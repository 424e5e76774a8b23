// A variable that outlives a step is state that the fight's fields don't show. This pass lets the checks see them.
import type { Reference, Scope, Variable } from "eslint-scope";
import type { Identifier, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { traceAt } from "../place.js";
import { isCalled, isFunction, isWithin, lastName, perProgram, propertyName, writeOf } from "../syntax.js";
import { isSay } from "./narration.js";

/** Methods that are done with a callback by the time that they return. */
const AT_ONCE = /^(forEach|map|flatMap|filter|reduce|reduceRight|some|every|find\w*|sort|toSorted|from)$/;

export function exposeOutsideVariables(file: ParsedFile, files: readonly ParsedFile[]): void {
  const { watched, phases } = survey(files);
  for (const variable of file.scopes.scopes.flatMap(({ variables }) => variables)) {
    const id = watched.indexOf(variable.defs[0]?.type === "ImportBinding" ? exportedAs(variable, watched) : variable);
    if (id >= 0) for (const use of variable.references) watchUse(file, use, id);
    if (isOutside(file, variable) && (id >= 0 || mayHoldState(variable)))
      expose(file, variable, id, namesThatMatter(files));
  }
  if (file === files[0] && file.code !== "") {
    const names = JSON.stringify([...namesThatMatter(files)]);
    file.wrap({ start: 0, end: file.code.length }, `$$checks.variables.noteNames(${names});`, "");
  }
  for (const node of watched.length > 0 ? file.nodes : []) {
    const phase = isFunction(node) ? phases.get(functionName(file, node)) : undefined;
    if (phase !== undefined) onEntry(file, node, `$$checks.variables.${phase}()`);
  }
}

/** The names of the variables and properties whose values can reach the play. */
const namesThatMatter = perProgram((files) => {
  const reads = files.flatMap((file) =>
    file.nodes.filter((node) => {
      const isRead = node.type === "Identifier" ? isVariableRead(file, node) : isPropertyRead(file, node);
      return isRead && matters(file, node);
    }),
  );
  return new Set(reads.map(lastName));
});

const survey = perProgram((files) => {
  const watched = files.flatMap((file) =>
    file.scopes.scopes.flatMap(({ variables }) =>
      variables.filter((variable) => variable.references.some((use) => isOutsideWrite(file, variable, use))),
    ),
  );
  const phases = new Map<string | undefined, string>([
    ["start", "start"],
    ["step", "step"],
  ]);
  for (const node of files.flatMap(({ nodes }) => nodes)) {
    const phase = ["start", "step"].find((name) => name === propertyName(node));
    if (phase && node.type === "Property" && node.value.type === "Identifier") phases.set(node.value.name, phase);
  }
  return { watched, phases };
});

function isOutside(file: ParsedFile, variable: Variable): boolean {
  const [definition] = variable.defs;
  if (definition === undefined || definition.type === "ImportBinding") return false;
  return variable.scope.type === "module" || variable.references.some((use) => outlives(file, use.from, variable));
}

function isOutsideWrite(file: ParsedFile, variable: Variable, use: Reference): boolean {
  return use.isWrite() && outlives(file, use.from, variable) && !fillsMemo(file, use.identifier as Identifier);
}

/** Whether code in a scope can run after the function that declared a variable has returned. */
function outlives(file: ParsedFile, scope: Scope, variable: Variable, asked: Scope[] = []): boolean {
  const home = variable.scope.variableScope;
  const inner = scope.variableScope;
  if (inner === home || inner.upper === null || asked.includes(inner)) return false;
  if (home.type === "module" || !isFunction(inner.block as Node)) return true;
  const runsLater = (node: Node, from: Scope): boolean => {
    const parent = file.parentOf(node);
    const runsAtOnce =
      parent?.type === "CallExpression" && (parent.callee === node || AT_ONCE.test(propertyName(parent.callee) ?? ""));
    return !runsAtOnce || outlives(file, from, variable, [...asked, inner]);
  };
  const block = inner.block as Node;
  const declaration = block.type === "FunctionDeclaration" ? block : file.parentOf(block);
  const name = declaration && "id" in declaration && declaration.id?.type === "Identifier" ? declaration.id : undefined;
  if (name === undefined) return runsLater(block, inner.upper);
  const calls = file.variableOf(name)?.references.filter((use) => use.isRead()) ?? [];
  return calls.some((use) => runsLater(use.identifier as Node, use.from));
}

/** As `table ??= build(rules)` does, or the same under an `if` that asks whether it has been done. */
function fillsMemo(file: ParsedFile, target: Identifier): boolean {
  const assignment = file.parentOf(target);
  if (assignment?.type !== "AssignmentExpression" || writeOf(file, target) !== "set") return false;
  const { right, operator } = assignment;
  const names = (node: Node): unknown[] => file.within(node).map(lastName);
  const guard = [...file.ancestorsOf(assignment)].find((node) => node.type === "IfStatement");
  const isGuarded = operator !== "=" || (guard !== undefined && names(guard.test).includes(target.name));
  const isOfPlay =
    /\bdice\b|[cC]hoice\b|\bthis\b(?!\.rules)/.test(file.textOf(right)) || names(right).includes(target.name);
  return isGuarded && !isOfPlay && /^(Call|New|Array|Object|Binary|Member)/.test(right.type);
}

function mayHoldState({ defs: [{ type, node }], references }: Variable): boolean {
  if (type === "ClassName") return node.body.body.some((member: Node) => "static" in member && member.static);
  if (type !== "Variable") return false;
  const isConstant = !references.some((use) => use.isWrite() && !use.init);
  return !(
    isConstant &&
    node.init &&
    (isFunction(node.init) || /^(Literal|Template|Binary|Unary)/.test(node.init.type))
  );
}

function exportedAs({ defs: [{ node }] }: Variable, watched: Variable[]): Variable {
  const name = "imported" in node ? lastName(node.imported) : undefined;
  return watched.find((variable) => variable.name === name && variable.scope.type === "module") as Variable;
}

/** Hands over a function that reads the variable, each time that it is declared. */
function expose(file: ParsedFile, variable: Variable, id: number, mattering: Set<unknown>): void {
  const { name, scope, identifiers, defs } = variable;
  const facts = {
    name,
    id,
    trace: traceAt(file, file.lineOf(identifiers[0] as Node)),
    isModule: scope.type === "module",
    matters: mattering.has(name),
  };
  const call = `$$checks.variables.declare(${JSON.stringify(JSON.stringify(facts))}, () => ${name}, ${id})`;
  const statement = [...file.ancestorsOf(identifiers[0] as Node)].find((node) =>
    ["Program", "BlockStatement"].includes(file.parentOf(node)?.type ?? ""),
  );
  if (defs[0].type === "Parameter") onEntry(file, scope.block as Node, call);
  else if (statement?.type.endsWith("Declaration")) file.wrap(statement, "", `;${call};`);
}

function watchUse(file: ParsedFile, use: Reference, id: number): void {
  const identifier = use.identifier as Identifier;
  const parent = file.parentOf(identifier) as Node;
  if (use.isWrite()) {
    const write = [...file.ancestorsOf(identifier)].find(({ type }) => /^(Assignment|Update)Expression$/.test(type));
    if (use.init || write === undefined) return;
    const isUpdate = use.isRead() || file.within(write).filter((node) => lastName(node) === identifier.name).length > 1;
    file.wrap(write, `$$checks.variables.${isUpdate ? "update" : "set"}(${id}, `, ")");
    // As in `if (++round === 9)`.
    if (isUpdate && matters(file, identifier)) file.wrap(write, `$$checks.variables.read(${id}, `, ")");
  } else if (parent.type !== "ExportSpecifier" && !isCalled(file, identifier) && matters(file, identifier)) {
    const key = parent.type === "Property" && parent.shorthand ? `${identifier.name}: ` : "";
    file.wrap(identifier, `${key}$$checks.variables.read(${id}, `, ")");
  }
}

function isVariableRead(file: ParsedFile, node: Identifier): boolean {
  const parent = file.parentOf(node) as Node;
  const isDeclared = file.variableOf(node)?.identifiers.includes(node) ?? true;
  return !isDeclared && writeOf(file, node) !== "set" && parent.type !== "ExportSpecifier";
}

function isPropertyRead(file: ParsedFile, node: Node): boolean {
  if (node.type === "MemberExpression") return writeOf(file, node) !== "set";
  return node.type === "Property" && file.parentOf(node)?.type === "ObjectPattern";
}

/** A value doesn't matter if it is only added to, logged, or tested to see whether to log. */
function matters(file: ParsedFile, read: Node): boolean {
  const name = lastName(read);
  for (const node of file.ancestorsOf(read)) {
    if (isLog(file, node)) return false;
    if (node.type === "IfStatement" && isWithin(read, node.test)) return !onlyLogs(file, node);
    if (node.type === "ExpressionStatement") return !changesOnly(node.expression, name);
  }
  return true;
}

function changesOnly(expression: Node, name: string | undefined): boolean {
  const holds = (node: Node): boolean =>
    lastName(node) === name || (node.type === "MemberExpression" && node.computed && holds(node.object));
  if (expression.type === "UpdateExpression") return holds(expression.argument);
  if (expression.type === "AssignmentExpression") return holds(expression.left);
  if (expression.type !== "CallExpression" || expression.callee.type !== "MemberExpression") return false;
  return /^(push|add|set)$/.test(propertyName(expression.callee) ?? "") && holds(expression.callee.object);
}

function onlyLogs(file: ParsedFile, statement: Node | null | undefined): boolean {
  if (statement?.type === "IfStatement")
    return onlyLogs(file, statement.consequent) && onlyLogs(file, statement.alternate);
  if (statement?.type === "BlockStatement") return statement.body.every((inner) => onlyLogs(file, inner));
  if (statement?.type !== "ExpressionStatement") return !statement || /^(Throw|Debugger)/.test(statement.type);
  const { expression } = statement;
  // `warned = true` goes with a warning. Whether that variable matters is asked where it is read.
  if (expression.type === "AssignmentExpression") return isLogFlag(file, expression.left, statement);
  return isLog(file, expression.type === "ChainExpression" ? expression.expression : expression);
}

function isLogFlag(file: ParsedFile, target: Node, statement: Node): boolean {
  const guard = [...file.ancestorsOf(statement)].find((node) => node.type === "IfStatement");
  const uses = target.type === "Identifier" ? file.variableOf(target)?.references : undefined;
  return Boolean(guard && uses?.every((use) => use.init || isWithin(use.identifier as Node, guard)));
}

function isLog(file: ParsedFile, node: Node): boolean {
  return (
    isSay(node) || (node.type === "CallExpression" && /^(console|process\.std\w+)\./.test(file.textOf(node.callee)))
  );
}

function functionName(file: ParsedFile, node: Node): string | undefined {
  const parent = file.parentOf(node) as Node;
  if (parent.type === "VariableDeclarator") return lastName(parent.id);
  if (parent.type === "AssignmentExpression") return lastName(parent.left);
  return node.type === "FunctionDeclaration" ? node.id?.name : propertyName(parent);
}

function onEntry(file: ParsedFile, node: Node, call: string): void {
  if (!isFunction(node)) return;
  if (node.body.type === "BlockStatement")
    file.wrap({ start: node.body.start, end: node.body.start + 1 }, "", `${call};`);
  else file.wrap(node.body, `(${call}, `, ")");
}
