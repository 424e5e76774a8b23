import type { Variable } from "eslint-scope";
import type { CallExpression, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import {
  callsIn,
  functionIn,
  isCalled,
  isFixed,
  isFunction,
  isGlobalMember,
  isGlobalName,
  lastName,
  type Routine,
  variableAt,
} from "../syntax.js";

export const DRAWS = ["chance", "between", "pick", "successes", "pool", "roll", "draw", "deal"];
const NEVER_DRAW = ["say", "tally"];
const HIDING_GLOBALS = ["eval", "Function", "Proxy", "Reflect", "globalThis", "global", "self", "window"];

/** What holds for all of a game's files together. */
export class Survey {
  /** The names of the functions and methods that they define. */
  private readonly defined = new Set<string | undefined>();
  /** Something that they use which can keep state where no meeting point would see it. */
  readonly obstacle: string | undefined;
  /** Whether some object has a `say` of the game's own making, so that narration may not be narration. */
  private readonly hasOwnSay: boolean;
  readonly getters = new Set<string | undefined>();
  readonly deletes: boolean;
  readonly catches: boolean;
  private readonly drawing = new Set<string | undefined>(DRAWS);

  constructor(readonly files: readonly ParsedFile[]) {
    const nodes = files.flatMap((file) => file.nodes.map((node) => ({ file, node })));
    const routines = nodes.flatMap(({ file, node }) =>
      isFunction(node) ? [{ file, name: nameOf(file, node), calls: callsIn(node.body) }] : [],
    );
    for (const { name } of routines) if (name !== undefined) this.defined.add(name);
    for (const { node } of nodes) if ("kind" in node && node.kind === "get") this.getters.add(lastName(node));
    for (let known = 0; known < this.drawing.size; ) {
      known = this.drawing.size;
      for (const { file, name, calls } of routines) {
        if (name !== undefined && calls.some((call) => this.mayDraw(file, call))) this.drawing.add(name);
      }
    }
    this.obstacle = nodes.map(({ file, node }) => obstacleAt(file, node)).find(Boolean);
    this.hasOwnSay = this.defined.has("say") || nodes.some(({ file, node }) => setsSay(file, node));
    this.catches = nodes.some(({ node }) => node.type === "TryStatement");
    this.deletes = nodes.some(({ node }) => ["delete", "clear"].includes(lastName(node) ?? ""));
  }

  /** A guess, by names. A wrong one costs only time: it decides where paths may meet, not whether they do. */
  mayDraw(file: ParsedFile, { callee, arguments: args }: CallExpression): boolean {
    if (NEVER_DRAW.includes(lastName(callee) ?? "")) return false;
    return (
      callee.type === "Super" ||
      this.isDrawing(file, callee) ||
      args.some((argument) => lastName(argument) === "dice" || this.isKnownToDraw(file, argument))
    );
  }

  /** Whether calling this may draw. A function that comes as an argument, or from a table, might. */
  isDrawing(file: ParsedFile, callee: Node): boolean {
    const isLookedUp = callee.type === "MemberExpression" && callee.computed;
    return isLookedUp || variableAt(file, callee)?.defs[0]?.type === "Parameter" || this.isKnownToDraw(file, callee);
  }

  /** Whether the code runs only if there is a `say`, which there never is while a game is solved. */
  isSkipped(file: ParsedFile, node: Node): boolean {
    return !this.hasOwnSay && isNarration(file, node);
  }

  /** The method that this calls, unless the game has one of that name. */
  builtInMethod({ callee }: CallExpression): string | undefined {
    return callee.type === "MemberExpression" && !this.defined.has(lastName(callee)) ? lastName(callee) : undefined;
  }

  /** A number for a node that no other file's has. It is at least 2. */
  numberOf(file: ParsedFile, node: Node): number {
    return 2 + node.start * this.files.length + this.files.indexOf(file);
  }

  private isKnownToDraw(file: ParsedFile, node: Node): boolean {
    if (isFunction(node)) return callsIn(node.body).some((call) => this.mayDraw(file, call));
    const variable = variableAt(file, node);
    const definition = variable?.defs[0];
    if (definition?.type === "ImportBinding") {
      return !("imported" in definition.node) || this.drawing.has(lastName(definition.node.imported));
    }
    // A variable named `roll` is most often a number.
    const isCode = !variable || functionIn(file, variable) !== undefined || definition?.type === "ClassName";
    return (isCode || isCalled(file, node)) && this.drawing.has(lastName(node));
  }
}

function obstacleAt(file: ParsedFile, node: Node): string | undefined {
  if (node.type === "PropertyDefinition" && node.key.type === "PrivateIdentifier") return `#${node.key.name}`;
  if (node.type === "WithStatement") return "with";
  if (variableAt(file, node)?.name === "arguments") return "arguments";
  if (isGlobalMember(file, node, "Object", ["defineProperty", "defineProperties", "setPrototypeOf"])) {
    return `Object.${lastName(node)}`;
  }
  if (node.type === "CallExpression") {
    if (isGlobalName(file, node.callee, "Symbol") || isGlobalMember(file, node.callee, "Symbol", ["for"]))
      return "Symbol";
    if (isGlobalMember(file, node.callee, "Object", ["create"]) && node.arguments.length > 1) return "Object.create";
  }
  const isHiding = node.type === "Identifier" && HIDING_GLOBALS.includes(node.name);
  return isHiding && file.scopes.globalScope?.through.some((use) => use.identifier === node) ? node.name : undefined;
}

/** Whether this gives an object a `say` that isn't just the turn's, handed on. */
function setsSay(file: ParsedFile, node: Node): boolean {
  if (node.type === "AssignmentExpression") return lastName(node.left) === "say" && lastName(node.right) !== "say";
  const isInLiteral = node.type === "Property" && file.parentOf(node)?.type === "ObjectExpression";
  if (!isInLiteral && node.type !== "PropertyDefinition") return false;
  return lastName(node) === "say" && Boolean(node.value) && lastName(node.value) !== "say";
}

/** Whether the code runs only if something named `say` is there. */
function isNarration(file: ParsedFile, node: Node): boolean {
  const parent = file.parentOf(node);
  if (parent?.type === "CallExpression") return parent.optional && parent.callee !== node && isSay(parent.callee);
  if (parent?.type === "IfStatement") return parent.consequent === node && isSay(parent.test);
  return (
    parent?.type === "LogicalExpression" && parent.operator === "&&" && parent.right === node && isSay(parent.left)
  );

  function isSay(test: Node): boolean {
    if (lastName(test) !== "say") return false;
    if (test.type !== "Identifier") return true;
    const variable = file.variableOf(test);
    const [name] = variable?.identifiers ?? [];
    const holder = name && file.parentOf(name);
    const isFromTurn = holder !== undefined && (isFunction(holder) || lastName(holder) === "say");
    return isFromTurn && isFixed(variable as Variable);
  }
}

/** The name by which a function is called. */
export function nameOf(file: ParsedFile, routine: Routine): string | undefined {
  const parent = file.parentOf(routine);
  if (parent?.type === "MethodDefinition" && parent.kind === "constructor") {
    const [, , owner] = file.ancestorsOf(routine);
    return lastName("id" in owner ? owner.id : undefined);
  }
  if (parent?.type === "VariableDeclarator") return lastName(parent.id);
  if (parent?.type === "AssignmentExpression") return lastName(parent.left);
  return lastName(routine.type === "FunctionDeclaration" ? routine.id : parent);
}
