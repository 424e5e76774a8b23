import type { Variable } from "eslint-scope";
import type { Expression, Node, Pattern, Statement, SwitchStatement, TryStatement } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { isLoop, type Routine, variableAt } from "../syntax.js";
import { isVariable, usedBy } from "./captures.js";
import type { Skips } from "./guards.js";

export type Live = ReadonlySet<Variable>;

/** An expression that begins with nothing half worked out, so that the variables say all there is to say. */
export interface SequencePoint {
  /** The part that is worked out first, with no branch of its own. */
  first: Node;
  /** The function's own variables whose values may yet be read. */
  live: Live;
}

/** Where a function can go from inside a statement, other than on to the next. */
interface Jumps {
  /** By `break`, `continue`, `break label` or `continue label`. */
  readonly to: ReadonlyMap<string, Live>;
  /** What a `catch` or a `finally` may read, from wherever it is come to. */
  readonly always: Live;
}

const NOTHING: Live = new Set();

/** Finds a function's sequence points, by working back from its ends. What it `skips` never runs. */
export function findSequencePoints(file: ParsedFile, routine: Routine, skips: Skips): Map<Node, SequencePoint> {
  const liveness = new Liveness(file, routine, skips);
  const jumps = { to: new Map(), always: NOTHING };
  if (routine.body.type === "BlockStatement") liveness.statement(routine.body, NOTHING, jumps);
  else liveness.value(routine.body, NOTHING, jumps);
  return liveness.points;
}

/** Each method takes what is live after some code, and gives what is live before it. */
class Liveness {
  readonly points = new Map<Node, SequencePoint>();
  private readonly uses = new Map<Node, Live>();
  private readonly loopHeads = new Map<Node, Live>();

  constructor(
    private readonly file: ParsedFile,
    private readonly routine: Routine,
    private readonly skips: Skips,
  ) {}

  statement(node: Statement | null | undefined, after: Live, jumps: Jumps): Live {
    if (!node || this.skips(node)) return after;
    if (isLoop(node)) return this.loop(node, after, jumps);
    switch (node.type) {
      case "BlockStatement":
        return this.sequence(node.body, after, jumps);
      case "ExpressionStatement":
        return this.effect(node.expression, after, jumps);
      case "VariableDeclaration":
        return node.declarations.reduceRight((live, { id, init }) => {
          if (!init) return node.kind === "var" ? live : this.bind(id, live);
          return this.value(init, this.bind(id, live), jumps);
        }, after);
      case "IfStatement": {
        const branches = [node.consequent, node.alternate].map((branch) => this.statement(branch, after, jumps));
        return this.value(node.test, union(...branches), jumps);
      }
      case "ReturnStatement":
      case "ThrowStatement":
        return this.value(node.argument, NOTHING, jumps);
      case "BreakStatement":
      case "ContinueStatement": {
        const jump = node.type === "BreakStatement" ? "break" : "continue";
        return jumps.to.get(node.label ? `${jump} ${node.label.name}` : jump) as Live;
      }
      case "LabeledStatement":
        return this.statement(node.body, after, withJumps(jumps, [`break ${node.label.name}`, after]));
      case "SwitchStatement":
        return this.switch(node, after, jumps);
      case "TryStatement":
        return this.try(node, after, jumps);
      case "FunctionDeclaration":
        return after;
      default:
        return union(after, this.usesOf(node));
    }
  }

  /** `whole` is the largest expression that begins with this one. */
  value(node: Expression | null | undefined, after: Live, jumps: Jumps, whole?: Node): Live {
    if (!node || this.skips(node)) return after;
    whole ??= node;
    if (node.type === "ConditionalExpression") {
      const branches = [node.consequent, node.alternate].map((branch) => this.value(branch, after, jumps));
      return this.value(node.test, union(...branches), jumps, whole);
    }
    if (node.type === "LogicalExpression") {
      return this.value(node.left, union(after, this.value(node.right, after, jumps)), jumps, whole);
    }
    if (node.type === "UnaryExpression" && node.operator === "!") return this.value(node.argument, after, jumps, whole);
    if (node.type === "AssignmentExpression" && node.operator === "=" && node.left.type !== "MemberExpression") {
      return this.value(node.right, this.bind(node.left, after), jumps, whole);
    }
    const before = union(after, this.usesOf(node));
    this.points.set(whole, { first: node, live: union(before, jumps.always) });
    return before;
  }

  /** An expression whose value is thrown away. Adding to a variable that nothing reads, such as a story, is no use. */
  private effect(node: Expression | null | undefined, after: Live, jumps: Jumps): Live {
    if (node?.type === "UpdateExpression" && this.isUnread(node.argument, after, jumps)) return after;
    const isAdded = node?.type === "AssignmentExpression" && node.operator === "+=";
    return this.value(
      isAdded && this.isUnread(node.left, after, jumps) ? node.right : node,
      after,
      jumps,
      node ?? undefined,
    );
  }

  private sequence(statements: readonly Statement[], after: Live, jumps: Jumps): Live {
    return statements.reduceRight((live, statement) => this.statement(statement, live, jumps), after);
  }

  private loop(node: Statement & { body: Statement }, after: Live, jumps: Jumps): Live {
    const labels = [""];
    for (const outer of this.file.ancestorsOf(node)) {
      if (outer.type !== "LabeledStatement") break;
      labels.push(` ${outer.label.name}`);
    }
    const body = (next: Live): Live => {
      const continues = labels.map((label): [string, Live] => [`continue${label}`, next]);
      return this.statement(node.body, next, withJumps(jumps, ["break", after], ...continues));
    };
    const lap = (head: Live): Live => {
      if (node.type === "DoWhileStatement") return body(this.value(node.test, union(head, after), jumps));
      if ("test" in node) {
        const next = node.type === "ForStatement" ? this.effect(node.update, head, jumps) : head;
        return this.value(node.test, union(after, body(next)), jumps);
      }
      const { left } = node as Extract<Node, { type: "ForOfStatement" }>;
      return union(after, this.bind(left.type === "VariableDeclaration" ? left.declarations[0].id : left, body(head)));
    };
    // Starting from the last answer keeps nested loops from multiplying their laps.
    let head = this.loopHeads.get(node) ?? NOTHING;
    for (let size = -1; size < head.size; head = union(head, lap(head))) size = head.size;
    this.loopHeads.set(node, head);
    if ("right" in node) return this.value(node.right, head, jumps);
    if (node.type !== "ForStatement") return head;
    const { init } = node;
    return init?.type === "VariableDeclaration" ? this.statement(init, head, jumps) : this.effect(init, head, jumps);
  }

  private switch({ discriminant, cases }: SwitchStatement, after: Live, jumps: Jumps): Live {
    let [next, any] = [after, after];
    for (const { test, consequent } of cases.toReversed()) {
      next = this.sequence(consequent, next, withJumps(jumps, ["break", after]));
      any = union(any, next, test ? this.usesOf(test) : NOTHING);
    }
    return this.value(discriminant, any, jumps);
  }

  private try({ block, handler, finalizer }: TryStatement, after: Live, jumps: Jumps): Live {
    const last = finalizer ? this.statement(finalizer, union(after, ...jumps.to.values()), jumps) : NOTHING;
    const inHandler = { ...jumps, always: union(jumps.always, last) };
    const caught = handler ? this.bind(handler.param, this.statement(handler.body, after, inHandler)) : NOTHING;
    const always = union(inHandler.always, caught);
    return union(always, this.statement(block, after, { ...jumps, always }));
  }

  /** Gives values to a pattern's variables. */
  private bind(pattern: Pattern | null, after: Live): Live {
    if (!pattern) return after;
    if (pattern.type === "MemberExpression") return union(after, this.usesOf(pattern));
    if (pattern.type === "RestElement") return this.bind(pattern.argument, after);
    if (pattern.type === "AssignmentPattern") return union(this.bind(pattern.left, after), this.usesOf(pattern.right));
    if (pattern.type === "ArrayPattern")
      return pattern.elements.reduceRight((live, each) => this.bind(each, live), after);
    if (pattern.type === "Identifier")
      return new Set([...after].filter((each) => each !== this.file.variableOf(pattern)));
    return pattern.properties.reduceRight((live, each) => {
      if (each.type === "RestElement") return this.bind(each, live);
      return union(this.bind(each.value, live), each.computed ? this.usesOf(each.key) : NOTHING);
    }, after);
  }

  private isUnread(target: Node, after: Live, { always }: Jumps): boolean {
    const variable = variableAt(this.file, target);
    if (variable === undefined || !this.isOwn(variable) || after.has(variable) || always.has(variable)) return false;
    // A closure that was put away earlier may read it, with no mention of it here.
    return variable.references.every(({ from }) => from.variableScope.block === this.routine);
  }

  private usesOf(node: Node): Live {
    let uses = this.uses.get(node);
    if (uses === undefined) {
      uses = new Set([...usedBy(this.file, node, this.skips)].filter(isVariable).filter((each) => this.isOwn(each)));
      this.uses.set(node, uses);
    }
    return uses;
  }

  private isOwn({ scope }: Variable): boolean {
    return scope.variableScope.block === this.routine;
  }
}

function withJumps({ to, always }: Jumps, ...more: [string, Live][]): Jumps {
  return { to: new Map([...to, ...more]), always };
}

function union(...sets: Live[]): Live {
  return new Set(sets.flatMap((set) => [...set]));
}
