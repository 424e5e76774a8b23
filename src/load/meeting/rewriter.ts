import type { Variable } from "eslint-scope";
import type { CallExpression, ForInStatement, ForOfStatement, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { isFunction, isWithin } from "../syntax.js";
import { namesAt, usedBy } from "./captures.js";
import { Demands } from "./demand.js";
import { findOpenings, type Opening } from "./liveness.js";
import { packageUsedBy } from "./packages.js";
import { offerOf } from "./pure-helpers.js";
import { Demand, LIST_METHODS } from "./runtime.js";
import { DRAWS, type Survey } from "./survey.js";
import {
  callsIn,
  functionIn,
  isGlobal,
  isLoop,
  isNarration,
  lastName,
  nameOf,
  type Routine,
  subtree,
  variableAt,
} from "./tree.js";

/** Makes one file's edits. All are insertions that do nothing while `$$meeting.on` is unset. */
export class Rewriter {
  private readonly demands: Demands;
  /** Statements to put first in a function's body, a block or a loop's body. */
  private readonly prologues = new Map<Node, Set<string>>();
  /** Keeps the numbers of one file's places and closures apart from another's. */
  private readonly fileNumber: number;

  constructor(
    private readonly file: ParsedFile,
    private readonly survey: Survey,
  ) {
    this.demands = new Demands(file, survey, this.isSkipped);
    this.fileNumber = survey.files.indexOf(file);
  }

  rewrite(routine: Routine): void {
    const { file } = this;
    const captured = namesAt(file, routine.body, usedBy(file, routine));
    const inPackage = packageUsedBy(file, routine.body);
    if (captured?.length !== 0 && !this.isLent(routine)) this.announceClosure(routine, captured);
    if (!routine.async && !routine.generator && captured !== undefined && inPackage === undefined) {
      const draws = this.drawsIn(routine.body);
      for (const call of draws) this.rewriteArguments(routine, call);
      const returned = routine.body.type === "BlockStatement" ? routine.body.body[0] : routine.body;
      const isOneDraw = draws[0] === (returned?.type === "ReturnStatement" ? returned.argument : returned);
      // A table may end in a remainder, which the dice leave by throwing.
      const offer = draws.length > 0 && !isOneDraw && !this.survey.catches && offerOf(file, routine, DRAWS);
      if (offer) this.begin(routine.body, offer);
      if (draws.length > 0) this.addPoints(routine, draws, captured);
    }
    if (inPackage !== undefined) this.begin(routine.body, blind(`the package ${inPackage}`));
    if (routine.params.some((param) => lastName(param) === "say")) this.begin(routine.body, `say && ${blind("say")}`);
  }

  finish(): void {
    const { file } = this;
    for (const [node, statements] of this.prologues) {
      const text = [...statements].join("");
      const parent = file.parentOf(node) as Node;
      if (node.type === "BlockStatement") {
        const start = node.body.find((statement) => !("directive" in statement))?.start;
        if (start !== undefined) file.wrap({ start, end: node.end - 1 }, text, "");
      } else if (parent.type === "ArrowFunctionExpression") {
        // The body's own range leaves out the parentheses around it.
        const from = parent.params.at(-1)?.end ?? parent.start;
        const head = /^(?:\/\*.*?\*\/|\/\/[^\n]*|.)*?=>/s.exec(file.code.slice(from, node.start)) as string[];
        file.wrap({ start: from + head[0].length, end: parent.end }, `{${text}return (`, ")}");
      } else file.wrap(node, `{${text}`, "}");
    }
  }

  private addPoints(routine: Routine, draws: readonly CallExpression[], captured: string[]): void {
    const { file } = this;
    let isUsed = false;
    const loops = new Set<ForOfStatement | ForInStatement>();
    const points: [Node, string][] = [];
    for (const [node, opening] of findOpenings(file, routine, this.isSkipped)) {
      const own = draws.filter((call) => isWithin(call, opening.first));
      const around = this.ancestorsIn(routine, node);
      const followsDraw = around.some(isLoop) || draws.some((call) => call.start < node.start);
      if (own.length === 0 || (own.length === 1 && !followsDraw) || around.some(this.isFinalizer)) continue;
      const ownLoops = around.filter(isEach).filter((loop) => isWithin(node, loop.body));
      const values = this.valuesAt(node, opening, ownLoops);
      if (values === undefined) continue;
      for (const loop of ownLoops) loops.add(loop);
      const hears = `$$call?.hears(${this.numberOf(node)}${own.length > 1 ? ", true" : ""})`;
      points.push([node, `${hears} && $$call.meet([${values}]), `]);
      isUsed = true;
    }
    for (const loop of loops) this.trackLoop(routine, loop);
    for (const [node, point] of points) {
      // A parenthesis could join a statement to the line above.
      if (file.parentOf(node)?.type === "ExpressionStatement") file.wrap(node, point, "");
      else file.wrap(node, `(${point}`, ")");
    }
    for (const result of this.resultsOf(routine, draws)) {
      file.wrap(result, "($$result = (", "), $$call?.leave($$result), $$result)");
      isUsed = true;
    }
    if (isUsed) this.enter(routine, captured);
  }

  /** The code for all that matters at an opening, if all of it can be named there. */
  private valuesAt(
    node: Node,
    { live }: Opening,
    loops: readonly (ForOfStatement | ForInStatement)[],
  ): string[] | undefined {
    const { file } = this;
    const variables = new Set([...live].filter((variable) => hasValueAt(variable, node)));
    for (const { type, left } of loops) {
      if (type === "ForOfStatement") continue;
      // Its key tells how far a `for…in` has come.
      const key = left.type === "VariableDeclaration" ? variableAt(file, left.declarations[0].id) : undefined;
      if (key?.references.filter((use) => use.isWrite()).length !== 1) return undefined;
      variables.add(key);
    }
    const mayBeUnset = ({ scope, defs }: Variable): boolean =>
      scope.type === "switch" && !isWithin(node, file.parentOf(defs[0].parent ?? defs[0].node) as Node);
    if ([...variables].some(mayBeUnset) || namesAt(file, node, variables) === undefined) return undefined;
    const values = [...variables].map((variable) => {
      const demand = this.demands.ofVariable(variable, node);
      return demand === Demand.all ? variable.name : `$$call.part(${variable.name}, ${demand})`;
    });
    const cursors = loops.map((loop) =>
      loop.type === "ForOfStatement" ? `$$call.cursor(${cursorOf(loop)})` : cursorOf(loop),
    );
    return [...values, ...cursors];
  }

  /** The returned expressions where paths might meet. */
  private resultsOf(routine: Routine, draws: readonly CallExpression[]): Node[] {
    if (this.isLent(routine) || nameOf(this.file, routine) === "step") return [];
    const results = subtree(routine.body, isFunction).flatMap((node) =>
      node.type === "ReturnStatement" && node.argument ? [node.argument] : [],
    );
    const waits = (node: Node): boolean => node.type === "ForOfStatement" || ("finalizer" in node && !!node.finalizer);
    return (routine.body.type === "BlockStatement" ? results : [routine.body]).filter((result) => {
      const isBareDraw = draws.length === 1 && draws[0] === result;
      const isNamed = isFunction(result) || result.type === "ClassExpression";
      const followsDraw =
        draws.some((call) => call.start < result.end) || this.ancestorsIn(routine, result).some(isLoop);
      return followsDraw && !isBareDraw && !isNamed && !this.ancestorsIn(routine, result).some(waits);
    });
  }

  private enter(routine: Routine, captured: string[]): void {
    const { file } = this;
    const used = usedBy(file, routine.body);
    const parameters = file.scopes
      .getDeclaredVariables(routine)
      .filter(({ defs, references }) => defs[0].type === "Parameter" && references.length > 0);
    const values = [...(used.has(routine) ? ["this"] : []), ...parameters.map(({ name }) => name)];
    const args = `[${values}]${captured.length > 0 ? `, () => [${captured}]` : ""}`;
    const isNamedStep = (node: Node): boolean => isFunction(node) && nameOf(file, node) === "step";
    const isStep =
      routine.type === "FunctionExpression" &&
      isNamedStep(routine) &&
      ![...file.ancestorsOf(routine)].some(isNamedStep);
    const entering = `$$call = $$meeting.on?.${isStep ? `enterStep(this, ${args})` : `enter(${args})`};`;
    // A subclass has no `this` until `super()` returns.
    const superCall = subtree(routine.body).find(
      (node) => node.type === "CallExpression" && node.callee.type === "Super",
    );
    const statement = superCall && file.parentOf(superCall);
    this.begin(routine.body, `var $$call, $$result;${superCall ? "" : entering}`);
    if (statement && file.parentOf(statement) === routine.body) file.wrap(statement, "", `;${entering}`);
  }

  private trackLoop(routine: Routine, loop: ForOfStatement | ForInStatement): void {
    const { file } = this;
    const { right } = loop;
    const cursor = cursorOf(loop);
    this.begin(routine.body, `var ${cursor};`);
    const callee = right.type === "CallExpression" && right.arguments.length === 0 ? right.callee : undefined;
    const isByMethod =
      callee?.type === "MemberExpression" && ["entries", "keys", "values"].includes(lastName(callee) ?? "");
    if (loop.type === "ForInStatement") {
      file.wrap(right, "($$result = (", `), ${cursor} = $$call?.keysOf($$result), $$result)`);
    } else if (isByMethod && callee.object.type !== "Super") {
      file.wrap(callee.object, `(${cursor} = $$meeting.over((`, ")))");
    } else {
      const text = JSON.stringify(file.code.slice(right.start, right.end).replace(/\s+/g, " "));
      file.wrap(right, `(${cursor} = $$meeting.over((`, `), ${text}))`);
    }
  }

  /** Tells what the closures among a call's arguments capture, and lets a list's method meet between its callbacks. */
  private rewriteArguments(routine: Routine, call: CallExpression): void {
    const { file } = this;
    for (const argument of call.arguments) {
      const variable = variableAt(file, argument);
      const isLocal = variable?.scope.block.type !== "Program" && functionIn(file, variable) !== undefined;
      const captured = (isLocal || isFunction(argument)) && namesAt(file, call, usedBy(file, argument));
      if (captured) file.wrap(argument, "$$meeting.made(", `, $$meeting.on && (() => [${captured}]))`);
    }
    const method = LIST_METHODS.find((name) => name === this.builtInMethod(call));
    const [first, second] = call.arguments;
    const callback = method === "from" ? second : first;
    if (
      method === undefined ||
      callback === undefined ||
      [first, callback].some(({ type }) => type === "SpreadElement")
    )
      return;
    if (method === "from") {
      if (!isGlobal(file, call.callee, "Array", ["from"]) || isFunction(first)) return;
      this.begin(routine.body, "var $$source;");
      file.wrap(first, "$$source = (", ")");
    }
    const source = method === "from" ? ", $$source" : "";
    file.wrap(callback, "$$meeting.each((", `), "${method}", ${this.demands.ofValue(call)}${source})`);
  }

  /** A closure that was made before a path, such as in `start`, can change variables that no call under way names. */
  private announceClosure(routine: Routine, captured: string[] | undefined): void {
    const { file } = this;
    const home = [routine, ...file.ancestorsOf(routine)].find((node) => {
      const parent = file.parentOf(node) as Node | undefined;
      return node.type === "BlockStatement" || (parent && (isLoop(parent) || isFunction(parent)));
    });
    const holder = home && (file.parentOf(home) as Node & { body?: unknown });
    if (captured === undefined || (home && home.type !== "BlockStatement" && holder?.body !== home)) {
      this.begin(routine.body, blind("a closure"));
      return;
    }
    const scope = home === undefined ? "-1" : `$$scope${home.start}`;
    if (home !== undefined) this.begin(home, `const ${scope} = $$meeting.scopes++;`);
    const isMethod = file.parentOf(routine)?.type === "MethodDefinition";
    const args = `${scope}, ${this.numberOf(routine)}, () => [${captured}]${isMethod ? ", true" : ""}`;
    this.begin(routine.body, `$$meeting.on?.uses(${args});`);
  }

  /** Whether this is the callback of a list's method, which keeps no hold of it. */
  private isLent(routine: Routine): boolean {
    const call = this.file.parentOf(routine);
    const method = call?.type === "CallExpression" && call.callee !== routine && this.builtInMethod(call);
    return Boolean(method) && ["sort", "toSorted", ...LIST_METHODS].includes(method as string);
  }

  private builtInMethod({ callee }: CallExpression): string | undefined {
    return callee.type === "MemberExpression" && !this.survey.defined.has(lastName(callee))
      ? lastName(callee)
      : undefined;
  }

  private drawsIn(code: Node): CallExpression[] {
    return callsIn(code).filter((call) => this.survey.mayDraw(this.file, call));
  }

  private ancestorsIn(routine: Routine, node: Node): Node[] {
    const ancestors = [...this.file.ancestorsOf(node)];
    return ancestors.slice(0, ancestors.indexOf(routine));
  }

  private begin(body: Node, statement: string): void {
    this.prologues.set(body, (this.prologues.get(body) ?? new Set<string>()).add(statement));
  }

  private numberOf(node: Node): number {
    return node.start * this.survey.files.length + this.fileNumber;
  }

  private readonly isSkipped = (node: Node): boolean => !this.survey.hasOwnSay && isNarration(this.file, node);

  /** A return or a throw may be waiting there. */
  private readonly isFinalizer = (node: Node): boolean => {
    const parent = this.file.parentOf(node);
    return parent?.type === "TryStatement" && parent.finalizer === node;
  };
}

function blind(cause: string): string {
  return `$$meeting.on?.blind(${JSON.stringify(cause)});`;
}

function isEach(node: Node): node is ForOfStatement | ForInStatement {
  return node.type === "ForOfStatement" || node.type === "ForInStatement";
}

function cursorOf(loop: Node): string {
  return `$$cursor${loop.start}`;
}

/** False outside a variable's block, and above its `let` or `const`. */
function hasValueAt({ scope, defs: [definition] }: Variable, node: Node): boolean {
  const isLexical =
    definition?.type === "ClassName" || (definition?.type === "Variable" && definition.parent.kind !== "var");
  return isWithin(node, scope.block) && !(isLexical && definition.node.end > node.start);
}
