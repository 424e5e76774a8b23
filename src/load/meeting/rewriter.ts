import type { CallExpression, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import {
  ancestorsIn,
  callsIn,
  functionIn,
  isCalled,
  isFunction,
  isGlobalMember,
  isLoop,
  isWithin,
  lastName,
  type Routine,
  subtree,
  variableAt,
} from "../syntax.js";
import { namesAt, usedBy } from "./captures.js";
import { findOpenings, type Opening } from "./liveness.js";
import { packageUsedBy } from "./packages.js";
import { offerOf } from "./pure-helpers.js";
import { cursorOf, type EachLoop, Reports } from "./reports.js";
import { ENTERING, LIST_METHODS, type ListMethod } from "./runtime.js";
import type { Survey } from "./survey.js";
import { nameOf } from "./survey.js";

/** Makes one file's edits. All are insertions that do nothing while `$$meeting.on` is unset. */
export class Rewriter {
  private readonly reports: Reports;

  constructor(
    private readonly file: ParsedFile,
    private readonly survey: Survey,
  ) {
    this.reports = new Reports(file, survey);
  }

  run(): void {
    for (const routine of this.file.nodes.filter(isFunction)) this.rewrite(routine);
  }

  private rewrite(routine: Routine): void {
    const { file, survey } = this;
    const captured = namesAt(file, routine.body, usedBy(file, routine));
    const inPackage = packageUsedBy(file, routine.body);
    const draws = callsIn(routine.body).filter((call) => survey.mayDraw(file, call));
    if (draws.length > 0 && !routine.async && !routine.generator && captured && inPackage === undefined) {
      for (const call of draws) this.rewriteArguments(routine, call);
      const offer = offerOf(file, survey, routine, draws);
      const hasPoints = this.addPoints(routine, draws);
      const results = this.resultsOf(routine, draws);
      for (const result of results) file.wrap(result, "($$result = (", "), $$call?.leave($$result), $$result)");
      if (offer || hasPoints || results.length > 0) this.enter(routine, captured);
      if (offer) file.prepend(routine.body, offer);
    }
    if (inPackage !== undefined) file.prepend(routine.body, blind(`the package ${inPackage}`));
    if (routine.params.some((param) => lastName(param) === "say")) file.prepend(routine.body, `say && ${blind("say")}`);
  }

  /** Whether there was any to add. */
  private addPoints(routine: Routine, draws: readonly CallExpression[]): boolean {
    const { file, survey, reports } = this;
    const points: [Node, string][] = [];
    for (const [node, opening] of findOpenings(file, routine, (each) => survey.isSkipped(file, each))) {
      const own = draws.filter((call) => isWithin(call, opening.first));
      const around = ancestorsIn(file, node);
      // In a `finally`, a return or a throw may be waiting.
      const isWaiting = around.some(
        (each) => each.type === "TryStatement" && each.finalizer && isWithin(node, each.finalizer),
      );
      if (own.length === 0 || isWaiting) continue;
      const place = survey.numberOf(file, node);
      const followsDraw = around.some(isLoop) || draws.some((call) => call.start < node.start);
      const values = (followsDraw || own.length > 1) && reports.values(node, opening.live);
      const point = values
        ? `$$call?.hears(${place}${own.length > 1 ? ", true" : ""}) && $$call.meet(${values}), `
        : "";
      const text = point + (own.length === 1 && own[0] === opening.first ? this.loan(own[0], opening) : "");
      if (text !== "") points.push([node, text]);
    }
    for (const loop of new Set(points.flatMap(([node]) => reports.loopsAround(node)))) this.trackLoop(routine, loop);
    for (const [node, text] of points) {
      // A parenthesis alone could join a statement to the line above.
      file.wrap(node, `${file.parentOf(node)?.type === "ExpressionStatement" ? "void " : ""}(${text}`, ")");
    }
    return points.length > 0;
  }

  /** The code that lends a function's values to the one that it calls, where they can't change on the way in. */
  private loan(call: CallExpression, { after }: Opening): string {
    const { file, survey, reports } = this;
    const place = survey.numberOf(file, call.arguments[0] ?? call);
    // After a throw, a loan that wasn't taken up could be taken by the wrong call.
    if (survey.catches || call.type !== "CallExpression" || this.maySetVariables(call)) return "";
    const callee = this.listMethod(call) ? String(place) : !survey.builtInMethod(call) && reports.copy(call.callee);
    const values = callee && callee !== "super" && reports.values(call, after);
    const [before, behind] = reports.closure(call.callee, call) ?? ["", ""];
    return values ? `$$call?.lends() && $$call.lend(${place}, ${before}${callee}${behind}, ${values}), ` : "";
  }

  /** Whether working out a call's receiver and arguments might. Its own callbacks run later. */
  private maySetVariables(call: CallExpression): boolean {
    const { file } = this;
    const args: Node[] = call.arguments;
    const isLocalCode = (node: Node): boolean => {
      const variable = variableAt(file, node);
      const isRun = functionIn(file, variable) !== undefined || isCalled(file, node);
      return isRun && variable !== undefined && variable.scope.block.type !== "Program";
    };
    return [call.callee, ...args.filter((argument) => !isFunction(argument))]
      .flatMap((part) => (part.type === "Identifier" ? [] : subtree(part)))
      .some((node) => /^(Assignment|Update)Expression$/.test(node.type) || isLocalCode(node));
  }

  /** The returned expressions where paths might meet. */
  private resultsOf(routine: Routine, draws: readonly CallExpression[]): Node[] {
    if (this.isCallback(routine) || nameOf(this.file, routine) === "step") return [];
    const results = subtree(routine.body, isFunction).flatMap((node) =>
      node.type === "ReturnStatement" && node.argument ? [node.argument] : [],
    );
    const waits = (node: Node): boolean => node.type === "ForOfStatement" || ("finalizer" in node && !!node.finalizer);
    return (routine.body.type === "BlockStatement" ? results : [routine.body]).filter((result) => {
      const isBareDraw = draws.length === 1 && draws[0] === result;
      const isNamed = isFunction(result) || result.type === "ClassExpression";
      const followsDraw = draws.some((call) => call.start < result.end) || ancestorsIn(this.file, result).some(isLoop);
      return followsDraw && !isBareDraw && !isNamed && !ancestorsIn(this.file, result).some(waits);
    });
  }

  private enter(routine: Routine, captured: string[]): void {
    const { file } = this;
    const isStep = routine.type === "FunctionExpression" && nameOf(file, routine) === "step";
    const self = isStep || usedBy(file, routine.body).has(routine) ? "this" : "void 0";
    const args = file.scopes
      .getDeclaredVariables(routine)
      .filter(({ defs, references }) => defs[0].type === "Parameter" && references.length > 0)
      .map(({ name }) => name);
    const variables = captured.length > 0 ? `, () => [${captured}]` : "";
    const entering = `$$call = ${ENTERING}${this.survey.numberOf(file, routine.body)}, ${self}, [${args}]${variables});`;
    // A subclass has no `this` until `super()` returns.
    const superCall = subtree(routine.body).find(
      (node) => node.type === "CallExpression" && node.callee.type === "Super",
    );
    const statement = superCall && file.parentOf(superCall);
    file.prepend(routine.body, `var $$call, $$result;${superCall ? "" : entering}`);
    if (statement && file.parentOf(statement) === routine.body) file.wrap(statement, "", `;${entering}`);
    for (const outer of [...file.ancestorsOf(routine)].filter(isFunction)) file.prepend(outer.body, `/*${ENTERING}0*/`);
  }

  private trackLoop(routine: Routine, loop: EachLoop): void {
    const { file } = this;
    const { right } = loop;
    const cursor = cursorOf(loop);
    file.prepend(routine.body, `var ${cursor};`);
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
    const { file, reports } = this;
    for (const argument of call.arguments) {
      const around = reports.closure(argument, call);
      if (around !== undefined) file.wrap(argument, ...around);
    }
    const method = this.listMethod(call);
    if (method === undefined) return;
    const [first, second] = call.arguments;
    if (method === "from") {
      file.prepend(routine.body, "var $$source;");
      file.wrap(first, "$$source = (", ")");
    }
    const source = method === "from" ? ", source: $$source" : "";
    const site = `{ place: ${this.survey.numberOf(file, first)}, method: "${method}", ${reports.need(call)}${source} }`;
    file.wrap(method === "from" ? second : first, "$$meeting.each((", `), $$meeting.on && ${site})`);
  }

  private listMethod(call: CallExpression): ListMethod | undefined {
    const method = LIST_METHODS.find((name) => name === this.survey.builtInMethod(call));
    const { callee, arguments: args } = call;
    if (args.length === 0 || args.some(({ type }) => type === "SpreadElement")) return undefined;
    const isFrom = isGlobalMember(this.file, callee, "Array", ["from"]) && args.length > 1 && !isFunction(args[0]);
    return method !== "from" || isFrom ? method : undefined;
  }

  /** Whether this is the callback of a list's method, which keeps no hold of it. */
  private isCallback(routine: Routine): boolean {
    const call = this.file.parentOf(routine);
    if (call?.type !== "CallExpression" || call.callee === routine) return false;
    return this.listMethod(call) !== undefined || /^(sort|toSorted)$/.test(this.survey.builtInMethod(call) ?? "");
  }
}

function blind(cause: string): string {
  return `$$meeting.on?.blind(${JSON.stringify(cause)});`;
}
