import { type Options, parse, type TokenType, tokenizer, tokTypes } from "acorn";
import { analyze, type ScopeManager, type Variable } from "eslint-scope";
import type { Identifier, Node, Program } from "estree";
import MagicString from "magic-string";
import { LINE_BREAK } from "./place.js";

declare module "estree" {
  interface BaseNodeWithoutComments {
    start: number;
    end: number;
  }
}

/** Part of a file's code. Every node is one. */
export interface Range {
  start: number;
  end: number;
}

interface Wrap extends Range {
  before: string;
  after: string;
  isStatement?: boolean;
}

/**
 * Reads and rewrites one file. `files` is all of the user's. So that passes can share a file, they only `wrap` and
 * `prepend`, and add no line break. Their own names begin with `$$`.
 */
export type Pass = (file: ParsedFile, files: readonly ParsedFile[]) => void;

/** One file's JavaScript, with its syntax tree, its scopes and the edits made to it so far. */
export class ParsedFile {
  readonly ast: Program;
  readonly scopes: ScopeManager;
  /** Every node, parents first. */
  readonly nodes: Node[] = [];
  /** Those of its imports that turned out to be packages, as it spells them. */
  readonly packages = new Set<string | undefined>();
  /** And those that are files of the user's. */
  readonly ownImports = new Set<string | undefined>();
  /** The reads of a property that may be misspelt, which throw if it is. */
  readonly guardedReads = new Set<Node>();
  private readonly edits: MagicString;
  private readonly wraps: Wrap[] = [];
  private readonly prologues = new Map<Node, Set<string>>();
  private readonly speltOut = new Set<Identifier>();
  private readonly parents = new Map<Node, Node>();
  /** Where in `nodes` each node and its descendants lie. */
  private readonly spans = new Map<Node, [first: number, end: number]>();
  private readonly variables = new Map<object, Variable>();

  constructor(
    readonly name: string,
    readonly url: string,
    readonly code: string,
    options: Partial<Options> = {},
  ) {
    const sourceType = options.sourceType === "commonjs" ? "commonjs" : "module";
    this.ast = parse(code, {
      ecmaVersion: "latest",
      sourceType,
      ranges: true,
      locations: true,
      ...options,
    }) as unknown as Program;
    this.scopes = analyze(this.ast, { ecmaVersion: 2025, sourceType, fallback: "iteration", ignoreEval: true });
    this.edits = new MagicString(code);
    this.index(this.ast);
    for (const { variables, references } of this.scopes.scopes) {
      for (const variable of variables) {
        for (const identifier of variable.identifiers)
          if (!this.variables.has(identifier)) this.variables.set(identifier, variable);
      }
      for (const { identifier, resolved } of references) if (resolved) this.variables.set(identifier, resolved);
    }
  }

  parentOf(node: Node): Node | undefined {
    return this.parents.get(node);
  }

  /** The nodes around one, from the nearest out. */
  *ancestorsOf(node: Node): Generator<Node> {
    for (let parent = this.parentOf(node); parent; parent = this.parentOf(parent)) yield parent;
  }

  /** A node and all that it holds. */
  within(node: Node): Node[] {
    const [first, end] = this.spans.get(node) as [number, number];
    return this.nodes.slice(first, end);
  }

  textOf({ start, end }: Range): string {
    return this.code.slice(start, end);
  }

  /** The variable that an identifier declares or uses. There is none for a global. */
  variableOf(identifier: Identifier): Variable | undefined {
    return this.variables.get(identifier);
  }

  /** The names that a declaration gives to the scope around it. */
  declaredBy(node: { type: string }): string[] {
    const variables = this.scopes.getDeclaredVariables(node as Node).filter(({ defs }) => defs[0].type !== "Parameter");
    return [...new Set(variables.map(({ name }) => name))];
  }

  lineOf(node: Node): number {
    return node.loc?.start.line as number;
  }

  /** Puts text around a range: outside the wraps within it, and outside the earlier wraps of the same range. */
  wrap({ start, end }: Range, before: string, after: string): void {
    this.wraps.push({ start, end, before, after });
  }

  /** Puts a statement first in a block, or in the body of a loop or a function, which gets braces if it has none. */
  prepend(body: Node, statement: string): void {
    this.prologues.set(body, (this.prologues.get(body) ?? new Set<string>()).add(statement));
  }

  /** Puts a statement before another. They get braces unless they stand in a block. */
  precede(node: Node, statement: string): void {
    const isInBlock = ["BlockStatement", "SwitchCase"].includes(this.parentOf(node)?.type ?? "");
    const [before, after] = isInBlock ? [`;${statement}`, ""] : [`{${statement}`, "}"];
    this.wraps.push({ start: node.start, end: node.end, before, after, isStatement: true });
  }

  /** Puts a statement after one that stands in a block. */
  append({ start, end }: Node, statement: string): void {
    this.wraps.push({ start, end, before: "", after: `;${statement}`, isStatement: true });
  }

  /** Where the first token of a kind ends, in a stretch of keywords, names and punctuation. */
  endOfToken(kind: TokenType, { start, end }: Range): number {
    const tokens = [...tokenizer(this.code.slice(start, end), { ecmaVersion: "latest" })];
    return start + (tokens.find(({ type }) => type === kind) as Range).end;
  }

  /** Replaces a stretch of the code, but for its line breaks. */
  replace(start: number, end: number, text: string): void {
    this.edits.update(start, end, text + lineBreaksOf(this.code.slice(start, end)));
  }

  /** Turns `{ name }` into `{ name: name }`, once, so that the value can be edited. Any other name is left alone. */
  spellOut(name: Identifier): void {
    const parent = this.parentOf(name);
    if (parent?.type === "Property" && parent.shorthand) this.speltOut.add(name);
  }

  /** The code with all the edits made. */
  edited(): string {
    const edits = this.edits.clone();
    const prologues = [...this.prologues].map(([body, statements]) => this.prologue(body, [...statements].join("")));
    // A statement with no semicolon has the same range as its expression, and must stay outside that.
    const sizeOf = ({ start, end, isStatement }: Wrap): number => end - start + (isStatement ? 0.5 : 0);
    for (const { start, end, before, after } of [...this.wraps, ...prologues].sort((a, b) => sizeOf(a) - sizeOf(b))) {
      // The space keeps the text apart from a keyword, as in `return[…]`.
      edits.prependRight(start, before && ` ${before}`).appendLeft(end, after);
    }
    for (const { start, name } of this.speltOut) edits.prependRight(start, `${name}: `);
    return edits.toString();
  }

  private prologue(body: Node, text: string): Wrap {
    const holder = this.parentOf(body) as Node;
    if (body.type === "BlockStatement") {
      const end = body.body.findLast((statement) => "directive" in statement)?.end ?? body.start + 1;
      return { start: body.start, end, before: "", after: `;${text}`, isStatement: true };
    }
    if (holder.type !== "ArrowFunctionExpression") {
      return { start: body.start, end: body.end, before: `{${text}`, after: "}", isStatement: true };
    }
    // The body's own range leaves out the parentheses around it.
    const start = this.endOfToken(tokTypes.arrow, {
      start: holder.params.at(-1)?.end ?? holder.start,
      end: body.start,
    });
    return { start, end: holder.end, before: `{${text}return (`, after: ")}", isStatement: true };
  }

  private index(node: Node): void {
    const first = this.nodes.push(node) - 1;
    for (const child of Object.values(node).flat()) {
      if (typeof child?.type !== "string") continue;
      this.parents.set(child, node);
      this.index(child);
    }
    this.spans.set(node, [first, this.nodes.length]);
  }
}

export function lineBreaksOf(text: string): string {
  return "\n".repeat(text.split(LINE_BREAK).length - 1);
}
