import type { Variable } from "eslint-scope";
import type { CallExpression, ForInStatement, ForOfStatement, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { LINE_BREAK } from "../place.js";
import {
  ancestorsIn,
  beginsChain,
  callsIn,
  functionIn,
  functionName,
  isFunction,
  isLoop,
  isWithin,
  propertyName,
  type Routine,
  rootOf,
  subtree,
  variableAt,
} from "../syntax.js";
import { callAgain, hasValueAt, namesAt, usedBy } from "./captures.js";
import { Guards, type Skips } from "./guards.js";
import { ListUses } from "./list-uses.js";
import { findSequencePoints, type Live } from "./liveness.js";
import { overwritesFrom } from "./overwrites.js";
import { packageUsedBy } from "./packages.js";
import { LIST_METHODS, ListUse } from "./runtime.js";

type EachLoop = ForOfStatement | ForInStatement;

/** Makes one function's edits. They read only variables, and change nothing while `$$meeting.on` is unset. */
export class Rewriter {
  private readonly guards: Guards;
  /** Its calls that are not known to draw nothing. The engine learns which of them do. */
  private readonly calls: CallExpression[];

  constructor(
    private readonly file: ParsedFile,
    private readonly files: readonly ParsedFile[],
    private readonly routine: Routine,
    private readonly numberOf: (node: Node) => number,
  ) {
    this.guards = new Guards(file, routine);
    this.calls = callsIn(routine.body).filter((call) => mayDraw(file, call));
  }

  run(): void {
    const { file, routine, calls } = this;
    const captured = namesAt(file, routine.body, usedBy(file, routine));
    const inPackage = packageUsedBy(file, routine.body);
    const isStep = ("id" in routine && routine.id ? routine.id.name : functionName(file, routine)) === "step";
    const canMeet = calls.length > 0 && !routine.async && !routine.generator && captured && inPackage === undefined;
    if (canMeet) for (const call of calls) this.rewriteCall(call);
    const meetings = canMeet ? this.addMeetingPoints(isStep) + this.addReturns(isStep) : 0;
    if (meetings > 0 || isStep) this.addEntry(captured ?? [], isStep);
    if (inPackage) file.prepend(routine.body, `$$meeting.on?.blind(${JSON.stringify(`the package ${inPackage}`)});`);
  }

  /** Gives their number. */
  private addMeetingPoints(isStep: boolean): number {
    const { file, routine, guards, calls } = this;
    const [quiet, loud] = [guards.skips, () => false].map((skips) => findSequencePoints(file, routine, skips));
    const points: { node: Node; report: string; statement?: Node }[] = [];
    for (const [node, { first, live }] of loud) {
      // In a `finally`, a return or a throw may be waiting.
      const isWaiting = ancestorsIn(file, node).some(
        (each) => "finalizer" in each && each.finalizer && isWithin(node, each.finalizer),
      );
      if (!calls.some((call) => isWithin(call, first)) || isWaiting || node.type === "ClassExpression") continue;
      const statement = isStep ? statementBegunBy(file, node) : undefined;
      const overwrites = statement && overwritesFrom(file, statement);
      if (!overwrites && !this.mayFollowDraw(node, node.start)) continue;
      const [few, all] = [this.report(node, quiet.get(node)?.live ?? live, guards.skips), this.report(node, live)];
      if (!few || !all) continue;
      const report = guards.choose(node, few, all) + (overwrites ? `, ${JSON.stringify(overwrites)}` : "");
      points.push({ node, report, statement });
    }
    for (const loop of new Set(points.flatMap(({ node }) => this.loopsAround(node)))) this.trackLoop(loop);
    for (const { node, report, statement } of points) {
      const meeting = `$$call?.isAt(${this.numberOf(node)}) && $$call.meet(${report})`;
      // A parenthesis alone could join a statement to the line above.
      const opening = file.parentOf(node)?.type === "ExpressionStatement" ? "void (" : "(";
      if (statement) file.precede(statement, `if (${meeting}, $$call?.isOver()) return;`);
      else file.wrap(node, `${opening}${meeting}, `, ")");
    }
    return points.length;
  }

  /** The code for a list of all that matters at a place, if all of it can be named there. */
  private report(place: Node, live: Live, skips?: Skips): string | undefined {
    const { file } = this;
    const values: string[] = [];
    for (const loop of this.loopsAround(place)) {
      values.push(loop.type === "ForOfStatement" ? `$$call.cursor(${cursorOf(loop)})` : cursorOf(loop));
      if (loop.type === "ForOfStatement") continue;
      // Its key tells how far a `for…in` has come.
      const key = loop.left.type === "VariableDeclaration" ? variableAt(file, loop.left.declarations[0].id) : undefined;
      if (key?.references.filter((use) => use.isWrite()).length !== 1 || !namesAt(file, place, [key])) return undefined;
      values.push(key.name);
    }
    const variables = [...live].filter((variable) => hasValueAt(variable, place));
    const mayBeUnset = ({ scope, defs }: Variable): boolean =>
      scope.type === "switch" && !isWithin(place, file.parentOf(defs[0].parent ?? defs[0].node) as Node);
    if (variables.some(mayBeUnset) || namesAt(file, place, variables) === undefined) return undefined;
    for (const variable of variables) {
      const use = new ListUses(file, this.files, skips).ofVariable(variable, place);
      values.push(use === ListUse.all ? variable.name : `$$call.part(${variable.name}, ${use})`);
    }
    return `[${values}]`;
  }

  /** Lets paths meet as they return. Gives the number of such places. */
  private addReturns(isStep: boolean): number {
    const { file, calls, routine } = this;
    const returned = subtree(routine.body, isFunction).flatMap(
      (node) => (node.type === "ReturnStatement" && node.argument) || [],
    );
    // Code that is left by a return may yet run an iterator's, or its own `finally`.
    const waits = (node: Node): boolean => node.type === "ForOfStatement" || ("finalizer" in node && !!node.finalizer);
    const results = (routine.body.type === "BlockStatement" ? returned : [routine.body]).filter((result) => {
      const isOnlyCall = calls.length === 1 && calls[0] === result;
      return !isStep && !isOnlyCall && this.mayFollowDraw(result, result.end) && !ancestorsIn(file, result).some(waits);
    });
    for (const result of results) file.wrap(result, "$$meeting.leave($$call, (", "))");
    return results.length;
  }

  private addEntry(captured: string[], isStep: boolean): void {
    const { file, routine } = this;
    const hasSelf = isStep ? routine.type !== "ArrowFunctionExpression" : usedBy(file, routine.body).has(routine);
    const args = file.scopes
      .getDeclaredVariables(routine)
      .filter(({ defs, references }) => defs[0].type === "Parameter" && references.length > 0)
      .map(({ name }) => name);
    const variables = captured.length > 0 ? `() => [${captured}]` : "void 0";
    const facts = [this.numberOf(routine), hasSelf ? "this" : "void 0", `[${args}]`, variables, isStep];
    const again = isStep ? undefined : callAgain(file, routine);
    const known = `$$meeting.calls?.mayKnow(${facts[0]}) && $$meeting.calls.knows(${[facts[0], again, hasSelf, variables]})`;
    const entry =
      (again ? `if (${known}) return $$meeting.calls.result;` : "") +
      `${isStep ? "" : `if ($$meeting.on?.follows(${facts[0]})) `}$$call = $$meeting.on?.enter(${facts});`;
    // A subclass has no `this` until `super()` returns.
    const superCall = subtree(routine.body).find(
      (node) => node.type === "CallExpression" && node.callee.type === "Super",
    );
    const statement = superCall && file.parentOf(superCall);
    file.prepend(routine.body, `var $$call;${superCall ? "" : entry}`);
    if (statement && file.parentOf(statement) === routine.body) file.append(statement, entry);
  }

  private trackLoop(loop: EachLoop): void {
    const { file, routine } = this;
    const { right } = loop;
    const cursor = cursorOf(loop);
    file.prepend(routine.body, `var ${cursor};`);
    if (loop.type === "ForInStatement") {
      file.prepend(routine.body, "var $$object;");
      file.wrap(right, "($$object = (", `), ${cursor} = $$call?.keysOf($$object), $$object)`);
      return;
    }
    const method = right.type === "CallExpression" && right.arguments.length === 0 ? methodOf(file, right) : undefined;
    const isByMethod = method !== undefined && ["entries", "keys", "values"].includes(method.name);
    const list = isByMethod ? method.receiver : right;
    file.wrap(
      list,
      `(${cursor} = $$meeting.over((`,
      `), ${this.quote(list)}${isByMethod ? `, "${method.name}"` : ""}))`,
    );
  }

  /** Tells what the closures among a call's arguments capture, and lets a list's method meet between its callbacks. */
  private rewriteCall(call: CallExpression): void {
    const { file, files, guards } = this;
    for (const argument of call.arguments) {
      const variable = variableAt(file, argument);
      const isLocal = variable?.scope.block.type !== "Program" && functionIn(file, variable) !== undefined;
      const captured = (isLocal || isFunction(argument)) && namesAt(file, call, usedBy(file, argument));
      if (captured) file.wrap(argument, "$$meeting.made(", `, $$meeting.on && (() => [${captured}]))`);
    }
    const method = methodOf(file, call);
    const callback = call.arguments[method?.name === "from" ? 1 : 0];
    if (!method || !LIST_METHODS.includes(method.name) || !callback || !mayDrawWhenCalled(file, callback)) return;
    const [few, all] = [guards.skips, undefined].map((skips) => String(new ListUses(file, files, skips).ofValue(call)));
    const use = `$$meeting.on && ${guards.choose(call, few, all)}`;
    file.wrap(method.receiver, "$$meeting.over((", `), ${this.quote(method.receiver)}, "${method.name}", ${use})`);
  }

  /** Paths can meet only once they have parted. */
  private mayFollowDraw(node: Node, at: number): boolean {
    return this.calls.some((call) => call.start < at) || ancestorsIn(this.file, node).some(isLoop);
  }

  private loopsAround(place: Node): EachLoop[] {
    return ancestorsIn(this.file, place).filter(
      (node): node is EachLoop => isLoop(node) && "right" in node && isWithin(place, node.body),
    );
  }

  /** The node's text, for a message, as a string on one line. */
  private quote(node: Node): string {
    const lines = this.file.textOf(node).split(LINE_BREAK);
    return JSON.stringify(lines.map((line) => line.trim()).join(""));
  }
}

/** The statement that works out this expression first and just once, unless a `catch` or a `finally` is waiting. */
function statementBegunBy(file: ParsedFile, node: Node): Node | undefined {
  const around = ancestorsIn(file, node);
  const [parent, declaration, holder] = around;
  if (around.some(({ type }) => type === "TryStatement" || type === "LabeledStatement")) return undefined;
  if (parent?.type === "ExpressionStatement" || parent?.type === "IfStatement") return parent;
  const isFirst = declaration?.type === "VariableDeclaration" && declaration.declarations[0] === parent;
  return isFirst && holder.type === "BlockStatement" ? declaration : undefined;
}

/**
 * False only for a call of a global, such as `Math.max`, or of a function of the game's that makes no others, and for
 * one like `say?.(…)`. Missing a draw would cost only a chance to meet.
 */
function mayDraw(file: ParsedFile, call: CallExpression, asking: readonly Node[] = []): boolean {
  const root = rootOf(call.callee);
  const isOptional = (node: Node): boolean => node.type === "CallExpression" && node.optional;
  if ([call, ...ancestorsIn(file, call)].some(isOptional)) return false;
  if (root.type !== "Identifier" || variableAt(file, root)) return mayDrawWhenCalled(file, call.callee, asking);
  return propertyName(call.callee) === "from" && call.arguments.length > 1;
}

function mayDrawWhenCalled(file: ParsedFile, callee: Node, asking: readonly Node[] = []): boolean {
  const routine = isFunction(callee) ? callee : functionIn(file, variableAt(file, callee));
  if (routine === undefined) return callee.type !== "Identifier" || variableAt(file, callee) !== undefined;
  return !asking.includes(routine) && callsIn(routine.body).some((call) => mayDraw(file, call, [...asking, routine]));
}

/** What a call is a method of, where code can be put around that. In `a?.b.map(…)` it can't. */
function methodOf(file: ParsedFile, call: CallExpression): { receiver: Node; name: string } | undefined {
  const { callee } = call;
  if (call.type !== "CallExpression" || callee.type !== "MemberExpression" || callee.object.type === "Super")
    return undefined;
  return beginsChain(file, call) ? undefined : { receiver: callee.object, name: propertyName(callee) ?? "" };
}

function cursorOf(loop: Node): string {
  return `$$cursor${loop.start}`;
}
