// Which values can reach the play. A debug counter's can't: it is only added to, logged, or tested to see whether to log.
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionName, isFunction, isWithin, lastName, perProgram, propertyName, writeOf } from "../syntax.js";
import { isSay } from "./narration.js";

export const relevanceIn = perProgram((files) => new Relevance(files));

/** It goes by name, across all the files. Two things of one name matter if either does. */
class Relevance {
  /** Those of the variables and properties that matter. */
  readonly names = new Set<string | undefined>();
  /** The functions that do nothing but log. */
  private readonly loggers = new Set<string | undefined>();

  constructor(files: readonly ParsedFile[]) {
    for (const file of files) {
      const loggers = file.nodes.filter((node) => isFunction(node) && this.isLogger(file, node.body));
      for (const logger of loggers) this.loggers.add(functionName(file, logger));
    }
    let reads = files.flatMap((file) =>
      file.nodes.filter((node) => isRead(file, node)).map((node) => ({ file, node })),
    );
    // A value matters too if it goes into a variable that does.
    for (let known = -1; known < this.names.size; ) {
      known = this.names.size;
      for (const { file, node } of reads)
        if (!this.names.has(lastName(node)) && this.matters(file, node)) this.names.add(lastName(node));
      reads = reads.filter(({ node }) => !this.names.has(lastName(node)));
    }
  }

  matters(file: ParsedFile, read: Node): boolean {
    let isHandedOn = false;
    for (const node of file.ancestorsOf(read)) {
      if (this.isLog(file, node)) return false;
      isHandedOn ||= isFunction(node) || isOwnCall(file, node);
      if (node.type === "IfStatement" && isWithin(read, node.test)) return isHandedOn || !this.isIdle(file, node);
      if (node.type === "VariableDeclarator") return isHandedOn || this.isNeeded(node.id);
      if (node.type !== "ExpressionStatement") continue;
      const target = targetOf(node.expression);
      return target === undefined || (!holds(target, lastName(read)) && (isHandedOn || this.isNeeded(target)));
    }
    return true;
  }

  private isNeeded(target: Node): boolean {
    return target.type !== "Identifier" || this.names.has(target.name);
  }

  private isLogger(file: ParsedFile, body: Node): boolean {
    const nodes = file.within(body);
    return (
      nodes.some((node) => this.isLog(file, node)) &&
      !nodes.some((node) => writeOf(file, node)) &&
      this.isIdle(file, body)
    );
  }

  /** Whether a statement only logs, throws, or sets variables that don't matter. */
  private isIdle(file: ParsedFile, node: Node | null | undefined): boolean {
    if (!node || node.type === "ThrowStatement" || node.type === "DebuggerStatement") return true;
    if (node.type === "IfStatement") return this.isIdle(file, node.consequent) && this.isIdle(file, node.alternate);
    if (node.type === "BlockStatement") return node.body.every((inner) => this.isIdle(file, inner));
    if (node.type === "LogicalExpression") return this.isIdle(file, node.right);
    if (node.type === "ExpressionStatement" || node.type === "ChainExpression")
      return this.isIdle(file, node.expression);
    const target = targetOf(node);
    if (target === undefined) return this.isLog(file, node);
    return !this.isNeeded(target) && !file.within(node).some((inner) => isOwnCall(file, inner));
  }

  private isLog(file: ParsedFile, node: Node): boolean {
    if (node.type !== "CallExpression") return false;
    const isLogger = node.callee.type === "Identifier" && this.loggers.has(node.callee.name);
    return isLogger || isSay(node) || /^(console|process\.std\w+)\./.test(file.textOf(node.callee));
  }
}

function isRead(file: ParsedFile, node: Node): boolean {
  const parent = file.parentOf(node);
  if (node.type === "Property") return parent?.type === "ObjectPattern";
  const isReplaced =
    writeOf(file, node) === "set" && (parent?.type !== "AssignmentExpression" || parent.operator === "=");
  if (node.type !== "Identifier") return node.type === "MemberExpression" && !isReplaced;
  const isDeclared = file.variableOf(node)?.identifiers.includes(node) ?? true;
  return !isDeclared && !isReplaced && parent?.type !== "ExportSpecifier";
}

/** A call that may do anything with what it is given. */
function isOwnCall(file: ParsedFile, node: Node): boolean {
  return "callee" in node && !/^(Math\.|String$)/.test(file.textOf(node.callee));
}

/** What an expression assigns or adds to. */
function targetOf(expression: Node): Node | undefined {
  if (expression.type === "UpdateExpression") return expression.argument;
  if (expression.type === "AssignmentExpression") return expression.left;
  if (expression.type !== "CallExpression" || expression.callee.type !== "MemberExpression") return undefined;
  return /^(push|add|set)$/.test(propertyName(expression.callee) ?? "") ? expression.callee.object : undefined;
}

/** Whether a name is in a chain such as `a.b[c].d`, as all but `c` are. */
function holds(chain: Node, name: string | undefined): boolean {
  return lastName(chain) === name || (chain.type === "MemberExpression" && holds(chain.object, name));
}
