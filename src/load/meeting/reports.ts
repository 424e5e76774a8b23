import type { Variable } from "eslint-scope";
import type { CallExpression, ForInStatement, ForOfStatement, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import {
  ancestorsIn,
  functionIn,
  isFixed,
  isFunction,
  isWithin,
  lastName,
  stringOf,
  subtree,
  variableAt,
} from "../syntax.js";
import { hasValueAt, namesAt, usedBy } from "./captures.js";
import { Demands, type Need, readsFrom } from "./demand.js";
import { Demand } from "./runtime.js";
import type { Survey } from "./survey.js";

export type EachLoop = ForOfStatement | ForInStatement;

const COMPARISON = /^([<>]=?|[=!]==?)$/;
const MOST_VERDICTS = 20;

/** Writes the code that reports a function's values, each with no more of it than can still be noticed. */
export class Reports {
  private readonly demands: Demands;

  constructor(
    private readonly file: ParsedFile,
    private readonly survey: Survey,
  ) {
    this.demands = new Demands(file, survey);
  }

  /** A list of all that matters at a place, if all of it can be named there. */
  values(place: Node, live: ReadonlySet<Variable>): string | undefined {
    const { file } = this;
    const variables = new Set([...live].filter((variable) => hasValueAt(variable, place)));
    const values: string[] = [];
    for (const loop of this.loopsAround(place)) {
      values.push(loop.type === "ForOfStatement" ? `$$call.cursor(${cursorOf(loop)})` : cursorOf(loop));
      if (loop.type === "ForOfStatement") continue;
      // Its key tells how far a `for…in` has come.
      const key = loop.left.type === "VariableDeclaration" ? variableAt(file, loop.left.declarations[0].id) : undefined;
      if (key?.references.filter((use) => use.isWrite()).length !== 1 || !namesAt(file, place, [key])) return undefined;
      values.push(key.name);
    }
    const mayBeUnset = ({ scope, defs }: Variable): boolean =>
      scope.type === "switch" && !isWithin(place, file.parentOf(defs[0].parent ?? defs[0].node) as Node);
    if ([...variables].some(mayBeUnset) || namesAt(file, place, variables) === undefined) return undefined;
    return `[${[...values, ...[...variables].map((variable) => this.value(variable, place))]}]`;
  }

  loopsAround(place: Node): EachLoop[] {
    return ancestorsIn(this.file, place).filter(
      (node): node is EachLoop =>
        (node.type === "ForOfStatement" || node.type === "ForInStatement") && isWithin(place, node.body),
    );
  }

  /** The fields of a `ListSite` that say what matters of a call's result. */
  need(call: CallExpression): string {
    const need = this.demands.ofValue(call);
    return `demand: ${need.demand}, tests: ${this.tests(need, call)}`;
  }

  /** The text to put around a local function, or the name of one, so that its variables can be seen. */
  closure(node: Node, place: Node): [before: string, after: string] | undefined {
    const { file } = this;
    const variable = variableAt(file, node);
    const isLocal = variable?.scope.block.type !== "Program" && functionIn(file, variable) !== undefined;
    const captured = (isLocal || isFunction(node)) && namesAt(file, place, usedBy(file, node));
    return captured ? ["$$meeting.made(", `, $$meeting.on && (() => [${captured}]))`] : undefined;
  }

  /** A second copy of a simple expression, on one line. There is none if working it out twice could be noticed. */
  copy(node: Node): string | undefined {
    const copies = (...nodes: Node[]): string[] | undefined => {
      const texts = nodes.map((each) => this.copy(each));
      return texts.includes(undefined) ? undefined : (texts as string[]);
    };
    switch (node.type) {
      case "ThisExpression":
      case "Super":
        return node.type === "Super" ? "super" : "this";
      case "Literal":
        return typeof node.value === "string"
          ? JSON.stringify(node.value)
          : "regex" in node
            ? undefined
            : `(${node.raw})`;
      case "Identifier": {
        const definition = this.file.variableOf(node)?.defs[0];
        if (definition?.type !== "ImportBinding") return node.name;
        // What comes from another of the game's files is read by a call.
        return stringOf(definition.parent.source)?.startsWith(".") ? `${node.name}()` : undefined;
      }
      case "MemberExpression": {
        const parts =
          node.optional || this.survey.getters.has(lastName(node)) ? undefined : copies(node.object, node.property);
        const dot = node.property.type === "Identifier" && !node.computed;
        return parts && (dot ? `${parts[0]}.${lastName(node)}` : `${parts[0]}[${parts[1]}]`);
      }
      case "UnaryExpression":
        return ["!", "-"].includes(node.operator)
          ? copies(node.argument)?.map((text) => `(${node.operator}${text})`)[0]
          : undefined;
      case "BinaryExpression":
      case "LogicalExpression": {
        const operands = node.operator.startsWith("in") ? undefined : copies(node.left, node.right);
        return operands && `(${operands.join(` ${node.operator} `)})`;
      }
      default:
        return undefined;
    }
  }

  private value(variable: Variable, place: Node): string {
    const { name } = variable;
    const verdicts = this.verdicts(variable, place);
    if (verdicts !== undefined) return `typeof ${name} === "object" ? ${name} : ${verdicts}`;
    const need = this.demands.ofVariable(variable, place);
    return need.demand === Demand.all ? name : `$$call.part(${name}, ${need.demand}, ${this.tests(need, place)})`;
  }

  /** Of a roll that is only compared from here on, as in `roll === 20`, only the answers matter. */
  private verdicts(variable: Variable, place: Node): string | undefined {
    const { file } = this;
    const isRun = (read: Node): boolean =>
      ![read, ...file.ancestorsOf(read)].some((node) => this.survey.isSkipped(file, node));
    const verdicts = readsFrom(file, variable, place)
      .filter(isRun)
      .map((read) => {
        const parent = file.parentOf(read) as Node;
        if (parent.type !== "BinaryExpression" || !COMPARISON.test(parent.operator)) return undefined;
        return [parent.left, parent.right].some(({ type }) => type === "Literal") ? this.copy(parent) : undefined;
      });
    if (verdicts.length > MOST_VERDICTS || verdicts.includes(undefined)) return undefined;
    return [0, ...verdicts.map((verdict, bit) => `${verdict} << ${bit}`)].join(" | ");
  }

  /** Copies of a list's tests, if they are sure to judge here as they will later. */
  private tests({ demand, tests }: Need, place: Node): string {
    const { file } = this;
    const frozen: (string | undefined)[] = [];
    const copies = tests?.map(({ params: [param], result }) => {
      const isSteady = (node: Node): boolean => {
        const variable = variableAt(file, node);
        if (node.type === "ThisExpression")
          return lastName(file.parentOf(node)) === "rules" && namesAt(file, place, usedBy(file, node)) !== undefined;
        if (node.type === "MemberExpression") {
          if (node.object.type !== "ThisExpression") frozen.push(this.copy(node.object));
          return !node.computed && !subtree(node).some((each) => variableAt(file, each) === variableAt(file, param));
        }
        if (variable === undefined || variable === variableAt(file, param)) return true;
        const isConstant =
          isFixed(variable) &&
          (variable.defs[0].type === "Parameter" ||
            (variable.defs[0].type === "Variable" && variable.defs[0].parent.kind === "const"));
        return isConstant && hasValueAt(variable, place) && namesAt(file, place, [variable]) !== undefined;
      };
      const copy = subtree(result).every(isSteady) ? this.copy(result) : undefined;
      return copy && `(${lastName(param)}) => ${copy}`;
    });
    if (
      demand !== Demand.members ||
      !copies ||
      copies.length > MOST_VERDICTS ||
      [...copies, ...frozen].includes(undefined)
    )
      return "void 0";
    return frozen.length === 0 ? `[${copies}]` : `$$meeting.areFrozen(${frozen}) ? [${copies}] : void 0`;
  }
}

export function cursorOf(loop: Node): string {
  return `$$cursor${loop.start}`;
}
