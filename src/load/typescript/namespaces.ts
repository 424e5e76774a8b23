// Sucrase erases a `namespace`, values and all. So each crosses it as a labelled block, and is built afterwards.
import type { BlockStatement, LabeledStatement, Node } from "estree";
import { lineBreaksOf, ParsedFile } from "./parsed-file.js";

const OPENING = /(?<=(?:^|[;{}])[ \t]*)(export\s+)?(?:namespace|module)[ \t]+([\p{ID_Continue}$.]+)(?=\s*\{)/gmu;
const LABEL = "$$namespace";

/** `export namespace A.B {` becomes `$$namespace_1: if ("export A.B") {`. */
export function labelNamespaces(typeScript: string): string {
  return typeScript.replace(
    OPENING,
    (opening, exported, path, index) =>
      `${LABEL}${index}: if ("${exported ? "export " : ""}${path}")${lineBreaksOf(opening)}`,
  );
}

export function buildNamespaces(code: string): string {
  // As a script, it may export a namespace that is not yet declared.
  const file = new ParsedFile("", "", code, {
    sourceType: "script",
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
  });
  const declared = new Map<Node | undefined, string[]>();
  for (const node of file.nodes) {
    const { body, path, isExported } = namespaceAt(node) ?? {};
    if (body === undefined || path === undefined) continue;
    const parent = file.parentOf(node) as BlockStatement;
    const [first] = path;
    const taken = declared.get(parent) ?? parent.body.flatMap((statement) => namesDeclaredBy(file, statement));
    declared.set(parent, [...taken, first]);
    const isTop = file.parentOf(parent) === undefined;
    const declaration = taken.includes(first) ? "" : `${isExported && isTop ? "export " : ""}var ${first}`;
    const steps = path.map((name, depth) => `${path.slice(0, depth).join(".")}${depth ? "." : ""}${name} ??= {};`);
    file.replace(node.start, body.start, `${declaration}; ${steps.join(" ")} (($$space) => `);
    file.wrap(body, "", `)(${path.join(".")});`);
    for (const statement of body.body) publish(file, statement);
  }
  return file.edited();
}

function namespaceAt(node: Node): { body: BlockStatement; path: string[]; isExported: boolean } | undefined {
  if (node.type !== "LabeledStatement" || !node.label.name.startsWith(LABEL)) return undefined;
  const { test, consequent } = node.body as LabeledStatement["body"] & { type: "IfStatement" };
  const words = String(test.type === "Literal" && test.value).split(" ");
  return { body: consequent as BlockStatement, path: words[words.length - 1].split("."), isExported: words.length > 1 };
}

/** Makes what a statement exports a property of its namespace. */
function publish(file: ParsedFile, statement: Node): void {
  const inner = namespaceAt(statement);
  const names = inner?.isExported ? inner.path.slice(0, 1) : [];
  if (statement.type === "ExportNamedDeclaration" && statement.declaration) {
    names.push(...namesDeclaredBy(file, statement));
    file.replace(statement.start, statement.declaration.start, "");
  }
  for (const name of names) {
    const property = `{ get: () => ${name}, set: ($$value) => { ${name} = $$value; }, enumerable: true, configurable: true }`;
    file.wrap(statement, "", `; Object.defineProperty($$space, "${name}", ${property});`);
  }
}

function namesDeclaredBy(file: ParsedFile, statement: Node): string[] {
  return file.declaredBy(("declaration" in statement && statement.declaration) || statement);
}
