// Sucrase erases a namespace, values and all. So each block of one crosses it as a function, whose parameters are the
// objects along its path, and is then given what `tsc` gives it: its object, a call, and exports that are properties.
import type { FunctionDeclaration, Identifier, Node } from "estree";
import MagicString from "magic-string";
import { lineBreaksOf, ParsedFile } from "../parsed-file.js";
import { readTypeScript } from "./tokens.js";

/** One `namespace A.B { … }`, or an empty enum, which merges as a namespace does. */
interface Block {
  declaration: FunctionDeclaration;
  /** The declaration, or the `export` around it. */
  statement: Node;
  path: string[];
  parameters: string[];
}

const [NAMESPACE, ENUM] = ["$$namespace", "$$enum"];

/** Has `strip` take the types from TypeScript whose enums are all empty, and keeps its namespaces. */
export function stripAroundNamespaces(typeScript: string, strip: (typeScript: string) => string): string {
  if (!["namespace", "module", "enum"].some((word) => typeScript.includes(word))) return strip(typeScript);
  const { tokens, heads } = readTypeScript(typeScript);
  const marks = heads.map((head) => ({ ...head, mark: NAMESPACE }));
  for (const [at, { kind, start, isType, brace }] of tokens.entries()) {
    if (kind !== "enum" || isType || tokens[at + 3]?.kind !== "}") continue;
    const { end, text } = tokens[at + 1];
    marks.push({ start, end, path: [text], isExported: false, isTopLevel: !brace, mark: ENUM });
  }
  if (marks.length === 0) return strip(typeScript);

  const marked = new MagicString(typeScript);
  for (const [number, { start, end, path, isExported, mark }] of marks.entries()) {
    // Each is unlike every other name, and can still be known in an error's message.
    const parameters = path.map((name, depth) => `${name}$$${number + depth * marks.length}`);
    const head = `${isExported ? "export " : ""}function ${mark}${number}(${parameters})`;
    marked.update(start, end, head + lineBreaksOf(typeScript.slice(start, end)));
  }
  // Sucrase drops an alias that its file doesn't use, even from `export import Short = A.B`.
  for (const [at, { kind, start, end }] of tokens.entries())
    if (kind === "import" && tokens[at - 1]?.kind === "export") marked.update(start, end, "const");
  // Stripping by itself first puts a syntax error on its line. Then sucrase is told which names are values, lest it
  // drop `export { Unit }` where an interface has that name too.
  strip(marked.toString());
  const values = `\n;var $$none${marks.map(({ path, isTopLevel }) => (isTopLevel ? `, ${path[0]}` : "")).join("")};`;
  return new Namespaces(strip(marked + values).slice(0, -values.length)).build();
}

class Namespaces {
  private readonly file: ParsedFile;
  /** By their declarations. */
  private readonly blocks = new Map<Node, Block>();

  constructor(code: string) {
    // As a script, it may export a namespace that is not yet declared.
    const leniency = { allowImportExportEverywhere: true, allowAwaitOutsideFunction: true };
    this.file = new ParsedFile("", "", code, { sourceType: "script", ...leniency });
    for (const declaration of this.file.nodes) {
      if (declaration.type !== "FunctionDeclaration") continue;
      if (![NAMESPACE, ENUM].some((mark) => declaration.id?.name.startsWith(mark))) continue;
      const parent = this.file.parentOf(declaration) as Node;
      const parameters = declaration.params.map((parameter) => (parameter as Identifier).name);
      const path = parameters.map((name) => name.slice(0, name.lastIndexOf("$$")));
      const statement = parent.type === "ExportNamedDeclaration" ? parent : declaration;
      this.blocks.set(declaration, { declaration, statement, path, parameters });
    }
  }

  build(): string {
    const { file } = this;
    for (const block of this.blocks.values()) this.declare(block);
    for (const { identifier } of file.scopes.scopes.flatMap(({ references }) => references)) {
      const owner = this.ownerOf(identifier as Identifier);
      if (owner === undefined) continue;
      file.spellOut(identifier as Identifier);
      file.replace(identifier.start, identifier.end, `${owner}.${identifier.name}`);
    }
    return file.edited();
  }

  /** Makes a block's object, unless a class, a function or an earlier block has, and runs the block. */
  private declare(block: Block): void {
    const { file } = this;
    const { declaration, statement, path } = block;
    const [name] = path;
    const isListed = file.ast.body.some(
      (node) =>
        node.type === "ExportNamedDeclaration" && node.specifiers.some(({ local }) => file.textOf(local) === name),
    );
    const siblings = statementsOf(file.parentOf(statement) as Node);
    const namesakes = siblings.filter((sibling) => this.namesDeclaredBy(sibling).includes(name));
    this.dropExport(statement);
    if (!this.hasValues(block)) {
      // It holds only types, so it is no value, unless `export { … }` needs one.
      const isNeeded = isListed && !file.parentOf(file.parentOf(statement) as Node) && namesakes.length === 0;
      if (isNeeded) file.wrap(statement, `var ${name};`, "");
      return;
    }
    const outer = this.blockAround(statement);
    const isExported = statement !== declaration;
    const object = isExported && outer ? `${outer.parameters.at(-1)}.${name} ??= {}` : "{}";
    const isFirst = namesakes.every((other) => this.blocks.has(declarationOf(other)) && other.start >= statement.start);
    const objects = path.map((_, depth) => (depth > 0 ? `${path.slice(0, depth + 1).join(".")} ??= {}` : name));
    const opening = isFirst ? `${isExported && !outer ? "export " : ""}const ${name} = ${object};` : "";
    file.wrap(statement, opening, `${declaration.id.name}(${objects});`);
    for (const inner of declaration.body.body) this.publish(inner, block.parameters.at(-1) as string);
  }

  /** Makes what a statement exports a property of its namespace. A variable is from then on used through that. */
  private publish(statement: Node, object: string): void {
    const { file } = this;
    const declaration = declarationOf(statement);
    if (declaration === statement || this.blocks.has(declaration)) return;
    const copies = (node: Node): string[] => file.declaredBy(node).map((name) => `${object}.${name} = ${name}`);
    this.dropExport(statement);
    if (declaration.type !== "VariableDeclaration") file.wrap(statement, "", `${copies(declaration)};`);
    else for (const one of declaration.declarations) if (one.init) file.wrap(one, "", `, {} = [${copies(one)}]`);
  }

  private dropExport(statement: Node): void {
    const { start } = declarationOf(statement);
    if (start > statement.start) this.file.replace(statement.start, start, ";");
  }

  /** The parameter that holds the namespace whose property a name means, if it means one. */
  private ownerOf(use: Identifier): string | undefined {
    const { file } = this;
    const ancestors = [...file.ancestorsOf(use)];
    if (!ancestors.some((node) => this.blocks.has(node))) return undefined;
    const variable = file.variableOf(use);
    const definition = variable?.defs[0]?.node as Node | undefined;
    if (definition?.type === "VariableDeclarator" && [use, ...ancestors].includes(definition.id)) return undefined;
    for (const around of ancestors) {
      const block = this.blocks.get(around);
      const own = statementsOf(around).filter((statement) => this.namesDeclaredBy(statement).includes(use.name));
      if (own.length > 0 || variable?.scope.block === around) {
        const isProperty = own.some(
          (node) => node !== declarationOf(node) && declarationOf(node).type === "VariableDeclaration",
        );
        return isProperty ? this.blockAround(own[0])?.parameters.at(-1) : undefined;
      }
      const depth = block?.path.findLastIndex((_, depth) => this.exportsOf(block, depth).includes(use.name)) ?? -1;
      if (depth >= 0) return block?.parameters[depth];
    }
    return undefined;
  }

  /** What all the blocks that merge with part of this one's path export. */
  private exportsOf(block: Block, depth: number): string[] {
    const wanted = this.identityOf(block, depth);
    return [...this.blocks.values()].flatMap((other) => {
      const level = other.path.findIndex((_, level) => this.identityOf(other, level) === wanted);
      if (level < 0 || !this.hasValues(other)) return [];
      const exported = other.declaration.body.body.filter((statement) => statement !== declarationOf(statement));
      return other.path[level + 1] ?? exported.flatMap((statement) => this.namesDeclaredBy(statement));
    });
  }

  /** The same for blocks that merge: those of one name that stand side by side, or that one namespace exports. */
  private identityOf({ statement, declaration, path }: Block, depth = path.length - 1): string {
    const outer = this.blockAround(statement);
    const home = outer && statement !== declaration ? this.identityOf(outer) : (outer?.statement.start ?? "");
    return [home, ...path.slice(0, depth + 1)].join(".");
  }

  private blockAround(statement: Node): Block | undefined {
    return this.blocks.get(this.file.parentOf(this.file.parentOf(statement) as Node) as Node);
  }

  private hasValues({ declaration }: Block): boolean {
    const isValue = (statement: Node): boolean => {
      const inner = this.blocks.get(declarationOf(statement));
      return inner ? this.hasValues(inner) : statement.type !== "EmptyStatement";
    };
    return declaration.id.name.startsWith(ENUM) || declaration.body.body.some(isValue);
  }

  private namesDeclaredBy(statement: Node): string[] {
    const block = this.blocks.get(declarationOf(statement));
    if (block !== undefined) return this.hasValues(block) ? [block.path[0]] : [];
    return this.file.declaredBy(declarationOf(statement));
  }
}

function declarationOf(statement: Node): Node {
  return (("declaration" in statement && statement.declaration) || statement) as Node;
}

function statementsOf(node: Node): Node[] {
  if (node.type === "SwitchCase") return node.consequent;
  return "body" in node && Array.isArray(node.body) ? node.body : [];
}
