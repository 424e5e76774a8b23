// A variable that outlives a step is state that the fight's fields don't show. This pass lets the checks see them.
import type { Reference, Scope, Variable } from "eslint-scope";
import type { Identifier, IfStatement, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { traceAt } from "../place.js";
import { functionName, isCalled, isFunction, lastName, perProgram, propertyName, writeOf } from "../syntax.js";
import { relevanceIn } from "./relevance.js";

/** Methods that are done with a callback by the time that they return. */
const AT_ONCE = /^(forEach|map|flatMap|filter|reduce|reduceRight|some|every|find\w*|sort|toSorted|from)$/;

export function exposeOutsideVariables(file: ParsedFile, files: readonly ParsedFile[]): void {
  const { watched, phases } = survey(files);
  const relevance = relevanceIn(files);
  for (const variable of file.scopes.scopes.flatMap(({ variables }) => variables)) {
    const id = watched.indexOf(variable.defs[0]?.type === "ImportBinding" ? exportedAs(variable, watched) : variable);
    if (id >= 0)
      for (const use of variable.references) watchUse(file, use, id, relevance.matters(file, use.identifier as Node));
    if (isOutside(file, variable) && (id >= 0 || mayHoldState(variable))) expose(file, variable, id, relevance.names);
  }
  if (file === files[0] && file.code !== "") {
    const names = JSON.stringify([...relevance.names].join(" "));
    file.wrap({ start: 0, end: file.code.length }, `$$checks.variables.noteNames(${names});`, "");
  }
  for (const node of watched.length > 0 ? file.nodes : []) {
    const phase = isFunction(node) ? phases.get(functionName(file, node)) : undefined;
    if (phase !== undefined) onEntry(file, node, `$$checks.variables.${phase}()`);
  }
}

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
  if (guard !== undefined && remembersLastCall(file, guard)) return true;
  const isGuarded = operator !== "=" || (guard !== undefined && names(guard.test).includes(target.name));
  const isOfPlay =
    /\bdice\b|[cC]hoice\b|\bthis\b(?!\.rules)/.test(file.textOf(right)) || names(right).includes(target.name);
  return isGuarded && !isOfPlay && /^(Call|New|Array|Object|Binary|Member)/.test(right.type);
}

/** As in `if (n !== lastN) { lastN = n; lastResult = work(n); }`. */
function remembersLastCall(file: ParsedFile, { test, consequent, alternate }: IfStatement): boolean {
  const [, a, b] = /^(\w+)\s*!==?\s*(\w+)$/.exec(file.textOf(test)) ?? [];
  const statements =
    consequent.type === "BlockStatement" && !alternate ? consequent.body.map((each) => file.textOf(each)) : [];
  const keepsKey = statements.some((text) => [`${a}=${b}`, `${b}=${a}`].includes(text.replace(/[\s;]/g, "")));
  return keepsKey && statements.every((text) => /^(\w+)\s*=(?!.*\b(\1|dice|this)\b)/s.test(text));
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
function expose(file: ParsedFile, variable: Variable, id: number, mattering: ReadonlySet<unknown>): void {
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

function watchUse(file: ParsedFile, use: Reference, id: number, matters: boolean): void {
  const identifier = use.identifier as Identifier;
  const parent = file.parentOf(identifier) as Node;
  if (use.isWrite()) {
    const write = [...file.ancestorsOf(identifier)].find(({ type }) => /^(Assignment|Update)Expression$/.test(type));
    if (use.init || write === undefined) return;
    const isUpdate = use.isRead() || file.within(write).filter((node) => lastName(node) === identifier.name).length > 1;
    file.wrap(write, `$$checks.variables.${isUpdate ? "update" : "set"}(${id}, `, ")");
    // As in `if (++round === 9)`.
    if (isUpdate && matters) file.wrap(write, `$$checks.variables.read(${id}, `, ")");
  } else if (parent.type !== "ExportSpecifier" && !isCalled(file, identifier) && matters) {
    file.spellOut(identifier);
    file.wrap(identifier, `$$checks.variables.read(${id}, `, ")");
  }
}

function onEntry(file: ParsedFile, node: Node, call: string): void {
  if (!isFunction(node)) return;
  if (node.body.type === "BlockStatement")
    file.wrap({ start: node.body.start, end: node.body.start + 1 }, "", `${call};`);
  else file.wrap(node.body, `(${call}, `, ")");
}
