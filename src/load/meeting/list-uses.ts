// Ten rolled dice can be in 60 million orders, but show one of 3,003 sets of faces. Two paths may meet although their
// lists differ in order, if every use of the list is one of these:
//
// - `length` and `push`, which notice no member at all;
// - `includes(x)`, and `some`, `every` or `filter` with a test that judges each member by itself;
// - `sort` or `toSorted`, plain or by `a - b`; `Math.max` or `Math.min` of all of it; a sum by `reduce`;
// - copying it, or handing it to a variable, a parameter or a caller whose every use of it is one of these.
//
// Proof. Let two paths be alike but for the order of such lists. Each use above gives the same value on both, or two
// lists that again differ only in order and have only such uses: a test gives each member the same verdict on both, a
// total order has one sorted list, and whole numbers add up exactly. So the paths stay alike, and take the same turns.
// That needs the methods to be Array's own, the members to be whole numbers (or texts, where nothing is added or
// subtracted), and nothing else to lead to the list. `ListPart` checks those three at each meeting.
import type { Variable } from "eslint-scope";
import type { CallExpression, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import {
  functionAround,
  functionIn,
  isCalled,
  isExported,
  isFixed,
  isFunction,
  isGlobalMember,
  isGlobalName,
  isWithin,
  perProgram,
  propertyName,
  type Routine,
  subtree,
  variableAt,
  writeOf,
} from "../syntax.js";
import type { Skips } from "./guards.js";
import { ListUse } from "./runtime.js";

const BRANCHES = ["LogicalExpression", "ConditionalExpression"];
const READS = [...BRANCHES, "Identifier", "Literal", "ThisExpression", "BinaryExpression", "MemberExpression"];

/** Finds how lists are used, in code of which the parts that `skips` will not run. */
export class ListUses {
  constructor(
    private readonly file: ParsedFile,
    private readonly files: readonly ParsedFile[],
    private readonly skips: Skips = () => false,
    /** The questions under way. One that depends on itself gets the safe answer. */
    private readonly asking: readonly (Variable | Routine)[] = [],
  ) {}

  /** Of a list that a local variable holds at `place`. */
  ofVariable(variable: Variable | undefined, place: Node): ListUse {
    const { file, asking } = this;
    const isLocal = variable?.defs.length === 1 && variable.scope.variableScope.block.type !== "Program";
    if (!isLocal || asking.includes(variable)) return ListUse.all;
    const reads = variable.references.filter((use) => use.isRead()).map((use) => use.identifier as Node);
    // Once it is sorted it is the same on both paths, whatever is then done with it.
    const sorting = reads
      .map((read) => this.sortingAt(read, variable))
      .find((each) => each && each.start > place.start);
    const isHoisted = (outer: Node): boolean => outer.type === "FunctionDeclaration" && !isWithin(place, outer);
    const early = reads.filter(
      (read) => !sorting || read.start < sorting.end || [...file.ancestorsOf(read)].some(isHoisted),
    );
    const uses = new ListUses(file, this.files, this.skips, [...asking, variable]);
    return most(early.map((read) => uses.ofValue(read)));
  }

  /** Of a list that an expression gives. */
  ofValue(node: Node): ListUse {
    const { file } = this;
    if ([node, ...file.ancestorsOf(node)].some(this.skips)) return ListUse.length;
    const [parent, outer] = file.ancestorsOf(node);
    switch (parent.type) {
      case "MemberExpression":
        if (parent.object !== node || writeOf(file, parent)) return ListUse.all;
        if (outer.type === "CallExpression" && outer.callee === parent) return this.ofReceiver(outer);
        return propertyName(parent) === "length" ? ListUse.length : ListUse.all;
      case "SpreadElement": {
        if (outer.type === "ArrayExpression") return outer.elements.length === 1 ? this.ofValue(outer) : ListUse.all;
        const isExtreme = outer.type === "CallExpression" && isGlobalMember(file, outer.callee, "Math", ["max", "min"]);
        return isExtreme ? ListUse.numbers : ListUse.all;
      }
      case "VariableDeclarator":
        return this.ofVariable(variableAt(file, parent.id), node);
      case "AssignmentExpression": {
        const isPlain = parent.operator === "=" && outer.type === "ExpressionStatement";
        return isPlain ? this.ofVariable(variableAt(file, parent.left), node) : ListUse.all;
      }
      case "CallExpression": {
        const callee = functionIn(file, variableAt(file, parent.callee));
        const parameter = callee?.params[(parent.arguments as Node[]).indexOf(node)];
        if (!parameter || parent.arguments.some(({ type }) => type === "SpreadElement")) return ListUse.all;
        return new ListUses(file, this.files, undefined, this.asking).ofVariable(
          variableAt(file, parameter),
          parameter,
        );
      }
      case "ReturnStatement":
      case "ArrowFunctionExpression":
        return this.ofResult(functionAround(file, node));
      default:
        return parent.type === "ExpressionStatement" ? ListUse.length : ListUse.all;
    }
  }

  private ofReceiver(call: CallExpression): ListUse {
    const [first, second, ...others] = call.arguments;
    const method = propertyName(call.callee);
    if (method === "push") return ListUse.length;
    if (method === "reduce") {
      const isWhole = second === undefined || (second.type === "Literal" && [0, 1].includes(second.value as number));
      return isWhole && others.length === 0 && this.combines(first, "+") ? ListUse.numbers : ListUse.all;
    }
    if (second !== undefined || first?.type === "SpreadElement") return ListUse.all;
    if (method === "includes") return ListUse.members;
    if (method === "slice") return first === undefined ? this.ofValue(call) : ListUse.all;
    if (method === "sort" || method === "toSorted") {
      return first === undefined ? ListUse.members : this.combines(first, "-") ? ListUse.numbers : ListUse.all;
    }
    if (method === "filter")
      return this.isTest(first, false) ? most([ListUse.members, this.ofValue(call)]) : ListUse.all;
    return (method === "some" || method === "every") && this.isTest(first, true) ? ListUse.members : ListUse.all;
  }

  /** Of what a function returns, if all that call it can be found. */
  private ofResult(routine: Routine | undefined): ListUse {
    const { file, asking } = this;
    if (!routine || routine.async || routine.generator || asking.includes(routine)) return ListUse.all;
    const named = routine.type === "FunctionDeclaration" ? routine : file.parentOf(routine);
    const variable = variableAt(file, named && "id" in named ? named.id : undefined);
    const hasOneName = routine.type !== "FunctionExpression" || !routine.id;
    if (!variable || !hasOneName || functionIn(file, variable) !== routine || isExported(file, variable))
      return ListUse.all;
    const uses = new ListUses(file, this.files, undefined, [...asking, routine]);
    const mentions = variable.references.filter((use) => use.isRead()).map((use) => use.identifier as Node);
    return most(
      mentions.map((name) => (isCalled(file, name) ? uses.ofValue(file.parentOf(name) as Node) : ListUse.all)),
    );
  }

  /** The statement that this read sorts the variable in, if all that is written below it runs after it. */
  private sortingAt(read: Node, variable: Variable): Node | undefined {
    const [member, call, statement, block] = this.file.ancestorsOf(read);
    const isSort = propertyName(member) === "sort" && call.type === "CallExpression" && call.callee === member;
    const home = variable.scope.block;
    const isSure = statement?.type === "ExpressionStatement" && block === (isFunction(home) ? home.body : home);
    return isSort && isSure && isFixed(variable) ? statement : undefined;
  }

  /** Whether this is `(a, b) => a OPERATOR b`, either way round. */
  private combines(node: Node | undefined, operator: string): boolean {
    const routine = this.functionAt(node);
    const result = routine && resultOf(routine);
    if (routine?.params.length !== 2 || result?.type !== "BinaryExpression" || result.operator !== operator)
      return false;
    const operands = [result.left, result.right].map((operand) => variableAt(this.file, operand));
    return routine.params.every(
      (param) => param.type === "Identifier" && operands.includes(this.file.variableOf(param)),
    );
  }

  /** A function of one parameter that calls and assigns nothing. If it `mayStop`, it must throw for all members or none. */
  private isTest(node: Node | undefined, mayStop: boolean): boolean {
    if (node !== undefined && isGlobalName(this.file, node, "Boolean")) return true;
    const routine = this.functionAt(node);
    if (routine?.params.length !== 1 || routine.params[0].type !== "Identifier" || !this.onlyReads(routine))
      return false;
    const parts = subtree(resultOf(routine) as Node);
    const isUneven = parts.some((part) => BRANCHES.includes(part.type) || ("computed" in part && part.computed));
    return !(mayStop && isUneven && parts.some(({ type }) => type === "MemberExpression"));
  }

  /** To read a property is to call any getter that has its key. */
  private onlyReads(routine: Routine, known = new Set<Routine>()): boolean {
    if (known.has(routine)) return true;
    known.add(routine);
    const result = resultOf(routine);
    const isRead = (part: Node): boolean => {
      if (part.type === "UnaryExpression") return part.operator !== "delete";
      if (part.type !== "MemberExpression") return READS.includes(part.type);
      const mayBeRun = (key?: string): boolean => !key || (propertyName(part) ?? key) === key;
      return gettersIn(this.files).every((each) => !mayBeRun(each.key) || this.onlyReads(each.getter, known));
    };
    return result !== undefined && subtree(result).every(isRead);
  }

  private functionAt(node: Node | undefined): Routine | undefined {
    return node !== undefined && isFunction(node) ? node : functionIn(this.file, variableAt(this.file, node));
  }
}

const gettersIn = perProgram((files) =>
  files
    .flatMap((file) => file.nodes)
    .flatMap((node) =>
      "kind" in node && node.kind === "get" ? { key: propertyName(node), getter: node.value as Routine } : [],
    ),
);

/** The expression that a function gives, if it does nothing else. */
function resultOf({ async, generator, body }: Routine): Node | undefined {
  if (async || generator) return undefined;
  if (body.type !== "BlockStatement") return body;
  return body.body[0]?.type === "ReturnStatement" ? (body.body[0].argument ?? undefined) : undefined;
}

function most(uses: ListUse[]): ListUse {
  return Math.max(ListUse.length, ...uses) as ListUse;
}
