// A list of ten rolled dice can be in 60 million orders, but holds one of 3,003 sets of faces. This proves, from how
// a list is used, that its order can't be noticed, or nothing but its length. Any use that isn't known notices all.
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
  isLoop,
  isWithin,
  lastName,
  type Routine,
  stringOf,
  subtree,
  variableAt,
} from "../syntax.js";
import { Demand } from "./runtime.js";
import type { Survey } from "./survey.js";

const TEST = /^(Identifier|Literal|ThisExpression|(Binary|Logical|Conditional|Member|Unary)Expression)$/;

export interface Need {
  readonly demand: Demand;
  /** If set, nothing is asked of the members but whether they pass these. */
  readonly tests?: readonly Formula[];
}

/** The parts of a function that does nothing but give a result. */
interface Formula {
  readonly params: Node[];
  readonly result: Node;
}

const LENGTH: Need = { demand: Demand.length, tests: [] };
const MEMBERS: Need = { demand: Demand.members };
/** A copy asks nothing of its own, but must have the members that are asked of it. */
const COPY: Need = { demand: Demand.members, tests: [] };
const NUMBERS: Need = { demand: Demand.numbers };
const ALL: Need = { demand: Demand.all };

export class Demands {
  private readonly asking = new Set<Variable | Routine>();

  constructor(
    private readonly file: ParsedFile,
    private readonly survey: Survey,
  ) {}

  /** What may be noticed, from `place` on, of a list that the variable holds there. */
  ofVariable(variable: Variable, place: Node): Need {
    const { file } = this;
    if (variable.scope.variableScope.block.type === "Program" || variable.defs.length !== 1) return ALL;
    const reads = readsFrom(file, variable, place);
    // Once it is sorted, its members decide its order.
    const sorting = reads
      .map((read) => this.sortingBy(read, variable))
      .find((each) => each && each.start > place.start);
    const isHoisted = (read: Node): boolean =>
      [...file.ancestorsOf(read)].some((outer) => outer.type === "FunctionDeclaration" && !isWithin(place, outer));
    const isInPlace = functionAround(file, place) === variable.scope.variableScope.block;
    const early = reads.filter((read) => !sorting || !isInPlace || read.start < sorting.end || isHoisted(read));
    return this.within(
      variable.scope.block,
      this.once(variable, () => early.map((read) => this.ofValue(read))),
    );
  }

  /** What may be noticed of a list that the expression gives. */
  ofValue(node: Node): Need {
    const { file } = this;
    if ([node, ...file.ancestorsOf(node)].some((each) => this.survey.isSkipped(file, each))) return LENGTH;
    const [parent, outer, outermost] = file.ancestorsOf(node);
    switch (parent.type) {
      case "MemberExpression":
        if (parent.object !== node) return ALL;
        if (isCalled(file, parent)) return this.ofReceiver(outer as CallExpression);
        return lastName(parent) === "length" && isOnlyRead(parent, outer) ? LENGTH : ALL;
      case "SpreadElement":
        if (outer.type === "ArrayExpression") return most(COPY, this.ofValue(outer));
        return outer.type === "CallExpression" && isGlobalMember(file, outer.callee, "Math", ["max", "min"])
          ? NUMBERS
          : ALL;
      case "VariableDeclarator":
      case "AssignmentExpression": {
        const isPlain =
          parent.type === "VariableDeclarator" || (parent.operator === "=" && outer.type === "ExpressionStatement");
        const variable = variableAt(file, parent.type === "VariableDeclarator" ? parent.id : parent.left);
        return isPlain && variable && !outermost?.type.startsWith("Export") ? this.ofVariable(variable, node) : ALL;
      }
      case "CallExpression":
        return this.ofArgument(parent, node);
      case "ReturnStatement":
      case "ArrowFunctionExpression":
        return this.ofResult(functionAround(file, node) as Routine);
      case "ExpressionStatement":
        return LENGTH;
      default:
        return ALL;
    }
  }

  private ofReceiver(call: CallExpression): Need {
    const { callee, arguments: args } = call;
    switch (lastName(callee)) {
      case "push":
        return LENGTH;
      case "includes":
        return args.length === 1 ? MEMBERS : ALL;
      case "sort":
      case "toSorted":
        if (args.length === 0) return MEMBERS;
        return this.isOrdering(args) ? NUMBERS : ALL;
      case "slice":
        return args.length === 0 ? most(COPY, this.ofValue(call)) : ALL;
      case "filter":
        return most(this.ofTest(args[0]), this.ofValue(call));
      case "some":
      case "every":
        return this.ofTest(args[0]);
      case "reduce": {
        const isWhole = args.length === 1 || (args[1].type === "Literal" && Number.isInteger(args[1].value));
        return isWhole && this.combines(args[0], "+") ? NUMBERS : ALL;
      }
      default:
        return ALL;
    }
  }

  private ofArgument({ callee, arguments: args }: CallExpression, argument: Node): Need {
    const routine = functionIn(this.file, variableAt(this.file, callee));
    const parameter = variableAt(this.file, routine?.params[(args as Node[]).indexOf(argument)]);
    if (!routine || !parameter || args.some(({ type }) => type === "SpreadElement")) return ALL;
    return this.within(this.file.ast, this.ofVariable(parameter, routine.params[0]));
  }

  private ofResult(routine: Routine): Need {
    const callees = routine.async || routine.generator ? undefined : this.mentionsOf(routine);
    if (!callees?.every((callee) => isCalled(this.file, callee))) return ALL;
    const need = this.once(routine, () => callees.map((callee) => this.ofValue(this.file.parentOf(callee) as Node)));
    return this.within(this.file.ast, need);
  }

  /** Every expression that stands for the function, if they can all be found. */
  private mentionsOf(routine: Routine): Node[] | undefined {
    const { file, survey } = this;
    const parent = file.parentOf(routine) as Node;
    if (parent.type === "MethodDefinition" || parent.type === "Property") {
      const name = lastName(parent);
      const siblings = subtree(file.parentOf(parent) as Node, isFunction).map(lastName);
      if (!name || parent.kind === "get" || (parent.type === "Property" && !siblings.includes("step")))
        return undefined;
      const isMention = (node: Node): boolean =>
        node.type === "MemberExpression"
          ? lastName(node) === name
          : stringOf(node) === name || (node.type === "ObjectPattern" && node.properties.map(lastName).includes(name));
      const isLookUp = (each: ParsedFile, node: Node): boolean =>
        node.type === "MemberExpression" &&
        node.computed &&
        (node.object.type === "ThisExpression" || isCalled(each, node));
      const isElsewhere = survey.files.some((each) =>
        each.nodes.some((node) => isLookUp(each, node) || (each !== file && isMention(node))),
      );
      const mentions = file.nodes.filter(isMention);
      return isElsewhere || mentions.length === 0 ? undefined : mentions;
    }
    const variable = variableAt(file, (parent.type === "VariableDeclarator" ? parent : (routine as never)).id);
    const isPlain = routine.type !== "FunctionExpression" || !routine.id;
    if (!variable || !isPlain || functionIn(file, variable) !== routine || isExported(file, variable)) return undefined;
    return variable.references.filter((use) => use.isRead()).map((use) => use.identifier as Node);
  }

  /** The statement that begins by sorting this, if all that is written below it runs after it. */
  private sortingBy(read: Node, variable: Variable): Node | undefined {
    const { scope } = variable;
    const [member, call, statement, block] = this.file.ancestorsOf(read);
    const isSorted = lastName(member) === "sort" && call.type === "CallExpression" && call.callee === member;
    if (!isSorted || !this.isOrdering(call.arguments) || statement.type !== "ExpressionStatement") return undefined;
    const isOwnBlock = block === scope.block || (isFunction(scope.block) && block === scope.block.body);
    return isOwnBlock && isFixed(variable) ? statement : undefined;
  }

  private isOrdering(args: readonly Node[]): boolean {
    return args.length === 0 || this.combines(args[0], "-");
  }

  /** Whether this is `(a, b) => a OPERATOR b`, either way round. */
  private combines(node: Node, operator: string): boolean {
    const { params = [], result } = this.formulaAt(node) ?? {};
    if (params.length !== 2 || result?.type !== "BinaryExpression" || result.operator !== operator) return false;
    const operands = [result.left, result.right].map((operand) => variableAt(this.file, operand));
    return params.every((param) => param.type === "Identifier" && operands.includes(this.file.variableOf(param)));
  }

  /** A test that judges each member by itself, and changes nothing, can't notice their order. */
  private ofTest(node: Node | undefined): Need {
    if (node !== undefined && isGlobalName(this.file, node, "Boolean")) return MEMBERS;
    const test = node && this.formulaAt(node);
    const isHarmless = (each: Node): boolean =>
      TEST.test(each.type) && !("operator" in each && each.operator === "delete");
    const isTest =
      test?.params.length === 1 && test.params[0].type === "Identifier" && subtree(test.result).every(isHarmless);
    return isTest ? { demand: Demand.members, tests: [test] } : ALL;
  }

  /** A list that lasts as long as `block` may meet many copies of a variable inside that, so tests can't use one. */
  private within(block: Node, need: Need): Need {
    const isSteady = ({ params, result }: Formula): boolean =>
      subtree(result).every((node) => {
        const variable = variableAt(this.file, node);
        if (node.type === "ThisExpression") return block.type !== "Program";
        return !variable || variable === variableAt(this.file, params[0]) || isWithin(block, variable.scope.block);
      });
    return need.tests?.every(isSteady) ? need : { demand: need.demand };
  }

  private formulaAt(node: Node): Formula | undefined {
    const routine = isFunction(node) ? node : functionIn(this.file, variableAt(this.file, node));
    if (routine === undefined || routine.async || routine.generator) return undefined;
    const { params, body } = routine;
    if (body.type !== "BlockStatement") return { params, result: body };
    const [first] = body.body;
    return first?.type === "ReturnStatement" && first.argument ? { params, result: first.argument } : undefined;
  }

  /** The most of some demands. A question that depends on itself gets the safe answer. */
  private once(subject: Variable | Routine, demands: () => Need[]): Need {
    if (this.asking.has(subject)) return ALL;
    this.asking.add(subject);
    const demand = most(...demands());
    this.asking.delete(subject);
    return demand;
  }
}

function most(...needs: Need[]): Need {
  const demand = Math.max(Demand.length, ...needs.map((need) => need.demand)) as Demand;
  return { demand, tests: needs.every(({ tests }) => tests) ? needs.flatMap(({ tests }) => tests ?? []) : undefined };
}

function isOnlyRead(member: Node, outer: Node): boolean {
  const isAssigned = outer.type === "AssignmentExpression" && outer.left === member;
  return !isAssigned && outer.type !== "UpdateExpression";
}

/** Every read of a variable that may come after a place in its function. */
export function readsFrom(file: ParsedFile, variable: Variable, place: Node): Node[] {
  const home = variable.scope.variableScope.block;
  // A loop comes round to what is written above, and a pattern's defaults are worked out after its value.
  const comesBack = (node: Node): boolean =>
    isWithin(node, variable.scope.block) &&
    (isLoop(node) || /^(VariableDeclarator|AssignmentExpression)$/.test(node.type));
  const from =
    functionAround(file, place) === home ? ([...file.ancestorsOf(place)].findLast(comesBack) ?? place).start : 0;
  return variable.references
    .filter((use) => use.isRead() && ((use.identifier as Node).start >= from || use.from.variableScope.block !== home))
    .map((use) => use.identifier as Node);
}
