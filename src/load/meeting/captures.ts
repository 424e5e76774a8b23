// Which variables a piece of code depends on, and what they are called where it stands.
import type { Variable } from "eslint-scope";
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionIn, isWithin, propertyName, type Routine, subtree, variableAt } from "../syntax.js";

/** A variable, or the function or field whose `this` is meant. */
export type Holder = Variable | Node;

/**
 * What the code uses from outside itself, a module's variables aside. A local function counts as what it uses in
 * turn. Code that `skips` is left out.
 */
export function usedBy(file: ParsedFile, code: Node, skips?: (node: Node) => boolean): Set<Holder> {
  const used = new Set<Holder>();
  const pieces = new Set([code]);
  for (const piece of pieces) {
    for (const node of subtree(piece, skips)) {
      const holder = skips?.(node) ? undefined : holderAt(file, node);
      if (holder === undefined || isWithin(homeOf(holder), piece)) continue;
      const routine = isVariable(holder) ? functionIn(file, holder) : undefined;
      if (routine !== undefined) pieces.add(routine);
      if (routine === undefined || file.parentOf(node)?.type === "MemberExpression") used.add(holder);
    }
  }
  return used;
}

/** Their names at a node, unless one is shadowed or out of scope there. */
export function namesAt(file: ParsedFile, node: Node, holders: Iterable<Holder>): string[] | undefined {
  const names: string[] = [];
  for (const holder of holders) {
    if (holder !== (isVariable(holder) ? lookUp(file, node, holder.name) : ownerOfThis(file, node))) return undefined;
    names.push(isVariable(holder) ? holder.name : "this");
  }
  return names;
}

/**
 * The code for a function itself, for what it is called on, and for its arguments. There is none if it has no name to
 * go by, or might set a variable of another function's, which nothing could set back.
 */
export function callAgain(file: ParsedFile, routine: Routine): string | undefined {
  const params = routine.params.map((param) => (param.type === "Identifier" ? file.variableOf(param) : undefined));
  const isSetFromWithin = (holder: Holder): boolean =>
    isVariable(holder) &&
    holder.references.some((use) => use.isWrite() && use.from.variableScope !== holder.scope.variableScope);
  if (params.some((param) => param?.defs.length !== 1) || [...usedBy(file, routine)].some(isSetFromWithin))
    return undefined;
  const args = `[${params.map((param) => param?.name)}]`;
  const parent = file.parentOf(routine) as Node;
  const isMethod = parent.type === "MethodDefinition" ? parent.kind === "method" : "method" in parent && parent.method;
  const name = propertyName(parent);
  if (isMethod) return name && `this?.[${JSON.stringify(name)}], this, ${args}`;
  const declared = file.scopes.getDeclaredVariables(routine.type === "FunctionDeclaration" ? routine : parent);
  const own = declared.find((variable) => functionIn(file, variable) === routine);
  const self = routine.type === "ArrowFunctionExpression" ? "void 0" : "this";
  return own && namesAt(file, routine.body, [own]) && `${own.name}, ${self}, ${args}`;
}

/** False outside a variable's block, and above its `let` or `const`. */
export function hasValueAt({ scope, defs: [definition] }: Variable, node: Node): boolean {
  const isLexical =
    definition?.type === "ClassName" || (definition?.type === "Variable" && definition.parent.kind !== "var");
  return isWithin(node, scope.block) && !(isLexical && definition.node.end > node.start);
}

export function isVariable(holder: Holder): holder is Variable {
  return "defs" in holder;
}

/** The node that a variable or a `this` belongs to. */
function homeOf(holder: Holder): Node {
  return isVariable(holder) ? holder.scope.block : holder;
}

function holderAt(file: ParsedFile, node: Node): Holder | undefined {
  if (node.type === "ThisExpression" || node.type === "Super") return ownerOfThis(file, node);
  const variable = variableAt(file, node);
  if (variable === undefined) return undefined;
  // A class sees its own name through a second variable.
  const scope = variable.scope.block.type === "ClassDeclaration" ? variable.scope.upper : variable.scope;
  return scope?.block.type === "Program" ? undefined : variable;
}

function ownerOfThis(file: ParsedFile, node: Node): Node | undefined {
  const owners = ["FunctionDeclaration", "FunctionExpression", "PropertyDefinition", "StaticBlock"];
  return [...file.ancestorsOf(node)].find(({ type }) => owners.includes(type));
}

function lookUp(file: ParsedFile, node: Node, name: string): Variable | undefined {
  const around = [...file.ancestorsOf(node)].map((each) => file.scopes.acquire(each, true));
  let scope = around.find(Boolean);
  while (scope && !scope.set.has(name)) scope = scope.upper;
  return scope?.set.get(name);
}
