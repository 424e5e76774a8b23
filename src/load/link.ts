// Turns a module into a generator function, so that a game can run anywhere, and again for a fresh copy. It stops
// twice before its first statement: to give its exports and take its imports, and to wait for what it imports to run.
import { tokTypes } from "acorn";
import type { ExportDefaultDeclaration, Identifier, ImportDeclaration, Literal, Node } from "estree";
import type { ParsedFile } from "./parsed-file.js";
import { faultAt } from "./place.js";
import type { Links, Request } from "./program.js";
import { RUNTIMES } from "./runtimes.js";
import { beginsNew, functionAround, isGlobalName, stringOf } from "./syntax.js";

const COMMON_JS_NAMES = ["require", "module", "exports", "__filename", "__dirname"];

/** Every node that asks for another module, with what it asks for. */
export function requestsOf(file: ParsedFile): Map<Node, Request> {
  const requests = new Map<Node, Request>();
  for (const node of file.nodes) {
    const isRequire = node.type === "CallExpression" && isGlobalName(file, node.callee, "require");
    const specifier = stringOf(isRequire ? node.arguments[0] : ("source" in node && node.source) || undefined);
    if (specifier === undefined) continue;
    requests.set(node, { specifier, line: file.lineOf(node), isLazy: isRequire || node.type === "ImportExpression" });
  }
  return requests;
}

/** Makes the last edits to a file, and gives its code. */
export function link(file: ParsedFile, requests: Map<Node, Request>): Links & { code: string } {
  const linker = new Linker(file, requests);
  for (const node of file.nodes) linker.visit(node);
  return linker.finish();
}

class Linker {
  private readonly links: Links;
  private readonly requestNodes: Node[];
  /** The variable for each import, and a function that reads each export. */
  private readonly locals: string[] = [];
  private readonly getters: string[] = [];
  private isModule = false;

  constructor(
    private readonly file: ParsedFile,
    requests: Map<Node, Request>,
  ) {
    this.requestNodes = [...requests.keys()];
    const lists = { requests: [...requests.values()], imports: [], exports: [], reexports: [] };
    this.links = { ...lists, isCommonJs: false, isAsync: false };
    // An import may stand below the `export { … }` that names it.
    for (const node of file.ast.body) if (node.type === "ImportDeclaration") this.import(node);
  }

  visit(node: Node): void {
    const { file, links } = this;
    const request = this.requestNodes.indexOf(node);
    this.isModule ||= /^(Import|Export).*Declaration$/.test(node.type);
    if (node.type === "ExportDefaultDeclaration") this.exportDefault(node);
    else if (node.type === "ExportAllDeclaration") {
      links.reexports.push({ request, name: "*", as: node.exported ? nameOf(node.exported) : undefined });
      file.replace(node.start, node.end, ";");
    } else if (node.type === "ExportNamedDeclaration") {
      for (const name of node.declaration ? file.declaredBy(node.declaration) : []) this.export(name, name);
      for (const { local, exported } of node.specifiers) {
        if (request < 0) this.export(nameOf(exported), nameOf(local));
        else links.reexports.push({ request, name: nameOf(local), as: nameOf(exported) });
      }
      file.replace(node.start, node.declaration?.start ?? node.end, ";");
    } else if (node.type === "ImportExpression" && request >= 0) {
      file.replace(node.start, node.start + "import".length, "$$module.import");
    } else if (node.type === "MetaProperty" && node.meta.name === "import") {
      file.replace(node.start, node.end, "$$module.meta");
    } else if (node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await)) {
      links.isAsync ||= functionAround(file, node) === undefined;
    }
  }

  finish(): Links & { code: string } {
    const { file, links } = this;
    const globals = new Set(file.scopes.globalScope?.through.map(({ identifier }) => identifier.name));
    links.isCommonJs = !this.isModule && (globals.has("module") || globals.has("exports"));
    const lent = COMMON_JS_NAMES.filter((name) => globals.has(name) && (name === "require" || !this.isModule));
    const opening = [
      `(${links.isAsync ? "async " : ""}function* ($$module, $$runtimes) {`,
      file.ast.sourceType === "module" ? '"use strict";' : "",
      `const {${Object.keys(RUNTIMES)}} = $$runtimes; let {${lent}} = $$module.commonJs;`,
      `const [${this.locals}] = yield [${this.getters}]; yield;`,
    ];
    return { ...links, code: `${opening.join("")}${file.edited()}\n})` };
  }

  private import(node: ImportDeclaration): void {
    const request = this.requestNodes.indexOf(node);
    for (const specifier of node.specifiers) {
      const whole = specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
      this.links.imports.push({ request, name: "imported" in specifier ? nameOf(specifier.imported) : whole });
      this.locals.push(specifier.local.name);
      const isLive = typeof this.links.requests[request].target === "number";
      for (const use of this.file.variableOf(specifier.local)?.references ?? []) {
        const identifier = use.identifier as Identifier;
        if (use.isWrite()) {
          const message = `${identifier.name} is imported, so only its own file can assign to it.`;
          throw faultAt(this.file, this.file.lineOf(identifier), message);
        }
        if (isLive) this.callGetter(identifier);
      }
    }
    this.file.replace(node.start, node.end, ";");
  }

  /** An import from a user's file is the function that reads it there. It stays live, and engines inline the call. */
  private callGetter(use: Identifier): void {
    const { file } = this;
    if (file.parentOf(use)?.type === "ExportSpecifier") return;
    const call = beginsNew(file, use) ? `(${use.name}())` : `${use.name}()`;
    file.spellOut(use);
    file.replace(use.start, use.end, call);
  }

  private export(name: string, local: string): void {
    const imported = this.links.imports[this.locals.indexOf(local)];
    if (imported !== undefined) return void this.links.reexports.push({ ...imported, as: name });
    this.links.exports.push(name);
    this.getters.push(`() => ${local}`);
  }

  private exportDefault({ start, end, declaration }: ExportDefaultDeclaration): void {
    const { file } = this;
    const name = declaration.type.endsWith("Declaration") && "id" in declaration ? declaration.id?.name : undefined;
    const afterKeywords = file.endOfToken(tokTypes._default, { start, end: declaration.start });
    this.export("default", name ?? "$$default");
    const value = { start: afterKeywords, end: file.code[end - 1] === ";" ? end - 1 : end };
    file.replace(start, value.start, ";");
    // As a property, a nameless function or class gets the name "default".
    if (name === undefined) file.wrap(value, "const {default: $$default} = {default:", "};");
  }
}

function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}
