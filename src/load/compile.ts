// Source → program, the same in Node and in the browser: strip the types, parse, run the passes, link.
import { type Comment, parse } from "acorn";
import type { Node } from "estree";
import { FairfightError } from "../base/error.js";
import { DATA_READERS } from "./data-files.js";
import { link, requestsOf } from "./link.js";
import { lineBreaksOf, ParsedFile } from "./parsed-file.js";
import { PASSES } from "./passes.js";
import { faultAt, rememberFile } from "./place.js";
import type { CompiledFile, Program, Request, SourceFile } from "./program.js";
import { spellOutEnums } from "./typescript/enums.js";
import { type SyntaxFault, stripTypes } from "./typescript/strip-types.js";

/** Finds what an import means: a file of the user's, or the name of a module that will be handed to the program. */
export type FindImport = (specifier: string, importer: SourceFile) => Promise<SourceFile | string>;

export interface CompileOptions {
  /** Leaves the text of the files, and their comments, out of the program. */
  hidesSource?: boolean;
  /** Gives plain JavaScript, lines kept, for syntax that engines don't run yet, if that is all that is wrong. */
  lower?(source: SourceFile): Promise<string | undefined>;
}

/** The modules that every program is handed: the copy of fairfight that runs it. */
const OWN_MODULE = /^fairfight(\/games)?$/;

export async function compile(entry: SourceFile, find: FindImport, options: CompileOptions = {}): Promise<Program> {
  const sources = [entry];
  const read: { file: ParsedFile; requests: Map<Node, Request> }[] = [];
  for (const source of sources) {
    rememberFile(source);
    const file = await parseFile(source, options);
    const requests = requestsOf(file);
    for (const [node, request] of requests) {
      const found = await findRequest(request, source, find, isInTry(file, node));
      if (typeof found === "object" && !sources.some(({ url }) => url === found.url)) sources.push(found);
      request.target = typeof found === "object" ? sources.findIndex(({ url }) => url === found.url) : found;
      if (typeof found === "object") file.ownImports.add(request.specifier);
      if (typeof found === "string" && !OWN_MODULE.test(found) && !found.startsWith("node:"))
        file.packages.add(request.specifier);
    }
    read.push({ file, requests });
  }
  const files = read.map(({ file }) => file);
  for (const pass of PASSES) for (const file of files) pass(file, files);
  return {
    files: read.map(({ file, requests }, index) => ({
      ...sources[index],
      ...(options.hidesSource && { text: "" }),
      ...link(file, requests),
    })),
  };
}

/** Links a bundle of packages. They are not the user's, so no pass reads them and no message points into them. */
export function compilePackages(code: string, url: string): CompiledFile {
  const file = new ParsedFile("packages", url, code);
  const requests = requestsOf(file);
  for (const request of requests.values()) request.target = request.specifier;
  return { name: file.name, url: file.url, text: "", ...link(file, requests) };
}

async function findRequest(
  { specifier, line }: Request,
  importer: SourceFile,
  find: FindImport,
  isOptional: boolean,
): Promise<SourceFile | string | undefined> {
  try {
    return OWN_MODULE.test(specifier) ? specifier : await find(specifier, importer);
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    if (isOptional) return undefined;
    throw faultAt(importer, line, error.message);
  }
}

function isInTry(file: ParsedFile, node: Node): boolean {
  return [...file.ancestorsOf(node)].some(({ type }) => type === "TryStatement");
}

async function parseFile(source: SourceFile, { hidesSource, lower }: CompileOptions): Promise<ParsedFile> {
  const { name, url, text } = source;
  const ending = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  if (Object.hasOwn(DATA_READERS, ending)) {
    return new ParsedFile(name, url, `module.exports = ${await DATA_READERS[ending](source)};`);
  }
  if (!/^[cm]?[jt]sx?$/.test(ending) && /\.\w+$/.test(name)) {
    const endings = ["ts", "js", ...Object.keys(DATA_READERS)].map((known) => `.${known}`);
    throw new FairfightError(`Can't load ${name}. A game can import files that end in ${endings.join(", ")}.`);
  }
  const isTypeScript = /^[cm]?tsx?$/.test(ending);
  const script = text.startsWith("#!") ? `//${text.slice(2)}` : text;
  const lowered = async (): Promise<ParsedFile | undefined> => {
    const code = await lower?.({ ...source, text: isTypeScript ? spellOutEnums(script) : script });
    return code === undefined ? undefined : new ParsedFile(name, url, code);
  };
  try {
    const code = isTypeScript ? stripTypes(script) : script;
    const sourceType = ending === "cjs" ? "commonjs" : "module";
    const file = new ParsedFile(name, url, hidesSource ? withoutComments(code, sourceType) : code, { sourceType });
    const hasUsing = file.nodes.some((node) => node.type === "VariableDeclaration" && node.kind.endsWith("using"));
    return (hasUsing && (await lowered())) || file;
  } catch (thrown) {
    const { message, loc } = thrown as SyntaxFault;
    if (loc === undefined) throw thrown;
    const file = await lowered().catch(() => undefined);
    if (file !== undefined) return file;
    const mend = /^(Unexpected|Unterminated)/.test(message)
      ? "\nThis is a syntax error. Look for a missing bracket, quote or comma, here or just above."
      : "";
    throw faultAt(source, loc.line, `${message.replace(/\.? \(\d+:\d+\)$/, "")}.${mend}`);
  }
}

function withoutComments(code: string, sourceType: "module" | "commonjs"): string {
  const comments: Comment[] = [];
  parse(code, { ecmaVersion: "latest", sourceType, onComment: comments });
  return comments.reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)} ${lineBreaksOf(code.slice(start, end))}${rest.slice(end)}`,
    code,
  );
}
