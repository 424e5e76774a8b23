// A d20 that is only held against an armor class has two results that matter. This finds a roll's readings: inert
// expressions that can be worked out as the die is rolled, and through which alone the game learns its face. Faces that
// give the same readings then lead to the same game, and the engine takes one for all of them.
import type { Variable } from "eslint-scope";
import type { CallExpression, Node, Statement } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import {
  beginsChain,
  functionAround,
  isExported,
  isFixed,
  isWithin,
  propertyName,
  variableAt,
  writeOf,
} from "../syntax.js";
import { hasValueAt, namesAt } from "./captures.js";
import { Guards, type Skips } from "./guards.js";
import { inertCopy } from "./inert-code.js";

/** The methods of the dice that give a number. Whether it is the dice that are called is tested when the game runs. */
const ROLLS = ["roll", "between"];
const COMPARISONS = ["<", "<=", ">", ">=", "==", "===", "!=", "!=="];
const JUMPS = ["ReturnStatement", "ThrowStatement", "BreakStatement", "ContinueStatement"];
const FACE = "$$face";

/** Offers each roll that has readings to `$$meeting.faces`. The roll itself is made only if that declines. */
export function offerReadings(file: ParsedFile, numberOf: (node: Node) => number): void {
  for (const roll of file.nodes) {
    if (roll.type !== "CallExpression" || roll.optional || roll.callee.type !== "MemberExpression") continue;
    const method = propertyName(roll.callee) ?? "";
    const routine = ROLLS.includes(method) ? functionAround(file, roll) : undefined;
    // A parenthesis could join such a statement to the line above.
    const isBegun = ({ type, start }: Node): boolean => type === "ExpressionStatement" && start === roll.start;
    if (routine === undefined || beginsChain(file, roll) || [...file.ancestorsOf(roll)].some(isBegun)) continue;
    const parts = [roll.callee.object, ...roll.arguments].map((part) => inertCopy(file, part));
    if (parts.includes(undefined)) continue;
    const guards = new Guards(file, routine);
    const quiet = new Readings(file, roll, guards.skips).code();
    if (quiet === undefined) continue;
    const reader = guards.choose(roll, quiet, new Readings(file, roll, () => false).code() ?? "void 0");
    const offer = `$$meeting.faces?.roll(${numberOf(roll)}, "${method}", () => [${parts}], ${reader})`;
    file.wrap(roll, `($$meeting.faces?.rollAgain() ?? ${offer} ?? `, ")");
  }
}

class Readings {
  /** The variables that hold the face or follow from it, each with the code for its value. */
  private readonly holders = new Map<Variable, string>();
  /** The code for each. */
  private readonly readings = new Set<string | undefined>();
  /** The expressions that they are, or stand for. */
  private readonly read: Node[] = [];
  /** The expressions that come after the roll with nothing changed since, and so may read any field. */
  private readonly prompt: Node[] = [];

  constructor(
    private readonly file: ParsedFile,
    private readonly roll: CallExpression,
    private readonly skips: Skips,
  ) {}

  /** A function from a face to its readings, if any of them is a comparison. */
  code(): string | undefined {
    const { file, roll, holders, readings, read, prompt } = this;
    // What is worked out before the roll can't be worked out again, so the roll must come first.
    const whole = this.widen(roll, (parent) => beginsWith(parent, roll));
    const parent = file.parentOf(whole) as Node;
    const isAssigned = parent.type === "AssignmentExpression" && parent.operator === "=";
    const name = parent.type === "VariableDeclarator" ? parent.id : isAssigned ? parent.left : undefined;
    const holder = variableAt(file, name);
    const statement = file.parentOf(parent) as Node;
    const isHeld = holder && this.isOwn(holder) && (!isAssigned || statement.type === "ExpressionStatement");
    if (isHeld && !this.variablesIn(whole).includes(holder)) {
      holders.set(holder, this.copy(whole) as string);
      if (statement.type === "VariableDeclaration" && statement.declarations.at(-1) === parent) this.follow(statement);
      for (const [variable] of holders) this.readUses(variable, holder);
      // What is only worked out from the face, and then used whole, differs for every face.
      if (!this.compares(whole) && read.some((node) => variableAt(file, node) === holder)) return undefined;
    } else this.add(whole);
    if (![whole, ...prompt, ...read].some(this.compares, this)) return undefined;
    const constants = [...holders].map(([{ name }, value]) => `const ${name} = ${value};`);
    return `(${FACE}) => {${constants.join("")} return [${[...readings]}];}`;
  }

  /** Goes on from the roll's declaration, for as long as nothing can have changed. */
  private follow(declaration: Statement): void {
    const { file, holders } = this;
    const block = file.parentOf(declaration);
    if (block?.type !== "BlockStatement") return;
    for (const statement of block.body.slice(block.body.indexOf(declaration) + 1)) {
      if (statement.type === "VariableDeclaration" && statement.kind === "const") {
        for (const { id, init } of statement.declarations) {
          const [variable, value] = [variableAt(file, id), init && this.copy(init)];
          if (!variable || !init || !value) return void (init && this.passes(init));
          holders.set(variable, value);
          this.prompt.push(init);
        }
      } else if (!this.passes(statement)) return;
    }
  }

  /** Reads the expressions that some code begins with. Gives whether it changes nothing on its way to what follows. */
  private passes(node: Node | null | undefined): boolean {
    if (!node || this.skips(node)) return true;
    if (this.copy(node) !== undefined) {
      // One that names a variable of an inner block can't be worked out at the roll.
      const isAtHand = (part: Node): boolean => this.isAtHand(variableAt(this.file, part), this.roll);
      if (!this.file.within(node).every(isAtHand)) return false;
      this.prompt.push(node);
      this.add(node);
      return true;
    }
    switch (node.type) {
      case "IfStatement":
      case "ConditionalExpression":
        return this.passes(node.test) && ![node.consequent, node.alternate].map(this.passes, this).includes(false);
      case "LogicalExpression":
        return this.passes(node.left) && this.passes(node.right);
      case "BlockStatement":
        return node.body.every(this.passes, this) || JUMPS.includes(node.body.at(-1)?.type ?? "");
      case "ExpressionStatement":
      case "ChainExpression":
        return this.passes(node.expression);
      case "CallExpression":
        return node.optional && node.arguments.length > 0 && node.arguments.every(this.skips);
      case "ReturnStatement":
        this.passes(node.argument);
        return true;
      default:
        return JUMPS.includes(node.type);
    }
  }

  /** A use that comes later is read with no more around it than can never change. */
  private readUses(variable: Variable, first: Variable): void {
    const { file } = this;
    const declared = first.defs[0].node;
    const isLasting = (part: Node): boolean => {
      const used = variableAt(file, part);
      if (used === undefined) return !["MemberExpression", "ThisExpression", "TemplateLiteral"].includes(part.type);
      const isConstant =
        used.defs.length === 1 && isFixed(used) && (used.defs[0].type === "Parameter" || isConst(used));
      // A holder that is assigned to again may then hold anything, and says nothing of the others.
      if (this.holders.has(used)) return used === variable || (isFixed(used) && isFixed(variable));
      return isConstant && this.isAtHand(used, declared) && this.isAtHand(used, this.roll);
    };
    for (const use of variable.references) {
      const name = use.identifier as Node;
      if (!use.isRead() || [...file.ancestorsOf(name), name].some(this.skips)) continue;
      if (this.prompt.some((node) => isWithin(name, node))) continue;
      const reading = writeOf(file, name) ? name : this.widen(name, (parent) => file.within(parent).every(isLasting));
      // An object stays the same one, but what it holds or counts as may change.
      const names = this.variablesIn(reading).map((used) => used.name);
      this.add(reading, `$$meeting.arePrimitive([${names}]) ? ${this.copy(reading)} : ${variable.name}`);
    }
  }

  private compares(node: Node): boolean {
    return this.file.within(node).some((part) => "operator" in part && COMPARISONS.includes(part.operator));
  }

  private add(node: Node, code = this.copy(node)): void {
    this.read.push(node);
    this.readings.add(code);
  }

  private variablesIn(node: Node): Variable[] {
    return [...new Set(this.file.within(node).flatMap((part) => variableAt(this.file, part) ?? []))];
  }

  /** The largest inert expression around a node that `fits`. */
  private widen(node: Node, fits: (parent: Node) => boolean): Node {
    const parent = this.file.parentOf(node) as Node;
    const isWider = parent.type !== "MemberExpression" && fits(parent) && this.copy(parent) !== undefined;
    return isWider ? this.widen(parent, fits) : node;
  }

  private isAtHand(variable: Variable | undefined, place: Node): boolean {
    if (variable === undefined || this.holders.has(variable)) return true;
    const isOfFile = variable.scope.block.type === "Program";
    return (isOfFile || hasValueAt(variable, place)) && namesAt(this.file, place, [variable]) !== undefined;
  }

  /** A `let` or a `const` of the roll's own function. */
  private isOwn(variable: Variable): boolean {
    const { file } = this;
    const [{ type, parent }] = variable.defs;
    const isLexical = type === "Variable" && parent.kind !== "var" && !isExported(file, variable);
    return isLexical && variable.scope.variableScope.block === functionAround(file, this.roll);
  }

  private copy(node: Node): string | undefined {
    return inertCopy(this.file, node, (part) => (part === this.roll ? FACE : undefined));
  }
}

function beginsWith(node: Node, part: Node): boolean {
  const first = "left" in node ? node.left : "test" in node ? node.test : "operator" in node && node.argument;
  return Boolean(first && isWithin(part, first));
}

function isConst({ defs: [definition] }: Variable): boolean {
  return definition.type === "Variable" && definition.parent.kind === "const";
}
