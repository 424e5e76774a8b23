// Code such as the arguments of `say?.(…)` runs only if some function is there. While it is missing, what only that
// code reads is dead. Whether it is missing is tested at each meeting point, so no name is trusted.
import type { Variable } from "eslint-scope";
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { isCalled, isFixed, isWithin, propertyName, type Routine, variableAt } from "../syntax.js";
import { hasValueAt, namesAt } from "./captures.js";

/** Whether a node will not run. */
export type Skips = (node: Node) => boolean;

/** The functions that a function calls only if they are there, each as a variable or a property of one. */
export class Guards {
  private readonly guarded = new Set<Node>();
  /** For each guard, the code that tests for its absence, and the variable that this reads. */
  private readonly tests = new Map<string, Variable>();

  constructor(
    private readonly file: ParsedFile,
    private readonly routine: Routine,
  ) {
    const nodes = file.within(routine.body);
    const called = new Set(nodes.filter((node) => isCalled(file, node)).map((node) => this.absenceOf(node)?.test));
    for (const node of nodes) {
      const [guard, ...guarded] = conditionalParts(node);
      const absence = guard && this.absenceOf(guard);
      if (absence === undefined || !called.has(absence.test)) continue;
      // Two variables of one name can't both be tested from one place.
      if (absence.variable !== (this.tests.get(absence.test) ?? absence.variable)) continue;
      this.tests.set(absence.test, absence.variable);
      for (const part of guarded) this.guarded.add(part);
    }
  }

  /** What does not run while every guard is missing. */
  readonly skips: Skips = (node) => this.guarded.has(node);

  /** Code that is worth `ifMissing` at a place where every guard is, and else `otherwise`. */
  choose(place: Node, ifMissing: string, otherwise: string): string {
    const variables = [...this.tests.values()];
    const canTest = variables.every((each) => hasValueAt(each, place)) && namesAt(this.file, place, variables);
    if (ifMissing === otherwise || !canTest) return otherwise;
    return `(${[...this.tests.keys()].join(" && ")} ? ${ifMissing} : ${otherwise})`;
  }

  /** Only of what stays the same all through a call: a parameter, or a constant of the function's outermost block. */
  private absenceOf(guard: Node): { test: string; variable: Variable } | undefined {
    const { file, routine } = this;
    const variable = variableAt(file, guard.type === "MemberExpression" ? guard.object : guard);
    if (variable?.defs.length !== 1 || !isFixed(variable)) return undefined;
    const [{ type, parent }] = variable.defs;
    const isParameter = type === "Parameter" && isWithin(routine, variable.scope.block);
    if (!isParameter && !(type === "Variable" && parent.kind === "const" && variable.scope.block === routine))
      return undefined;
    if (guard.type !== "MemberExpression") return { test: `${variable.name} === void 0`, variable };
    const key = propertyName(guard);
    return key ? { test: `$$meeting.lacks(${variable.name}, ${JSON.stringify(key)})`, variable } : undefined;
  }
}

/** An expression, and then the code that runs only if it is there. */
function conditionalParts(node: Node): Node[] {
  if (node.type === "CallExpression") return node.optional ? [node.callee, ...node.arguments] : [];
  if (node.type === "IfStatement") return [node.test, node.consequent];
  return node.type === "LogicalExpression" && node.operator === "&&" ? [node.left, node.right] : [];
}
