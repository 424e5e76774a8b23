// Reads a game file and what it imports from the disk.
import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { type CompileOptions, compile, compilePackages } from "../load/compile.js";
import type { SheetFile } from "../load/data-files.js";
import type { Program, SourceFile } from "../load/program.js";
import { tokensOf } from "../load/typescript/tokens.js";
import { decodeSheet } from "../sheets/encoding.js";
import { isSheetFile, rejectWorkbook } from "../sheets/sheet.js";
import { onFile } from "./file-error.js";
import { noteInput } from "./input-files.js";

export interface FileOptions extends Pick<CompileOptions, "hidesSource"> {
  /** The path of a sheet to take the place of the one that the game imports. */
  roster?: string;
}

/** For this process and its workers. */
export function compileForNode(path: string, options: FileOptions = {}): Promise<Program> {
  return new GameFolder(path, "node").compile(options);
}

/** For a page, which is told no path above the game's folder. */
export function compileForPage(path: string, options: FileOptions = {}): Promise<Program> {
  return new GameFolder(path, "browser").compile(options);
}

/** A game's file as text. */
export function readGameFile(path: string): string {
  const bytes = readBytes(path);
  const text = new TextDecoder().decode(bytes);
  // A stray byte in a comment does no harm. Zeros are the mark of UTF-16.
  const meant = isUtf8(bytes) ? [] : /\.[cm]?[jt]sx?$/i.test(path) ? tokensOf(text) : [{ text }];
  const isDamaged = meant.some((part) => part.text.includes("\ufffd"));
  if (isDamaged || bytes.subarray(0, 4).includes(0)) {
    const asSheet = /\.txt$/i.test(path) ? "\nIf it is a sheet, end its name in .tsv instead." : "";
    throw new FairfightError(`${path} is not UTF-8 text. Save it again, with UTF-8 as its encoding.${asSheet}`);
  }
  return text;
}

function readBytes(path: string): Uint8Array {
  rejectWorkbook(path);
  const file = onFile("read", path, () => statSync(path));
  if (file.isDirectory()) throw new FairfightError(`Can't read ${path}: it is a folder.`);
  if (file.size > LIMITS.gameFileBytes) {
    throw new FairfightError(`${path} is too large for a game file: over ${grouped(LIMITS.gameFileBytes)} bytes.`);
  }
  return onFile("read", path, () => readFileSync(path));
}

const ENDINGS = [".tsx", ".ts", ".jsx", ".js", ".json"];

class GameFolder {
  /** By URL. */
  private readonly paths = new Map<string, string>();
  private readonly packages: string[] = [];
  /** By the URL of the file that each replaces. */
  private readonly swaps = new Map<string, SheetFile>();

  constructor(
    private readonly entry: string,
    private readonly platform: "node" | "browser",
  ) {}

  async compile({ roster, hidesSource }: FileOptions): Promise<Program> {
    const lower = async (source: SourceFile): Promise<string | undefined> =>
      (await import("./game-syntax.js")).lowerSyntax(source);
    if (roster !== undefined) {
      const { sheetReplacedBy } = await import("../sheets/closest-sheet.js");
      const { files } = await compile(await this.read(this.entry), this.find.bind(this), { lower });
      const sheet = await this.read(roster, true);
      this.swaps.set(sheetReplacedBy(sheet, files).url, { ...sheet, isSwapped: true });
    }
    const program = await compile(await this.read(this.entry), this.find.bind(this), { hidesSource, lower });
    if (this.packages.length > 0) {
      const { bundlePackages } = await import("./game-packages.js");
      const url = this.platform === "node" ? program.files[0].url : "packages:";
      program.packages = compilePackages(await bundlePackages(this.packages, this.platform), url);
    }
    return program;
  }

  private async find(specifier: string, importer: SourceFile): Promise<SourceFile | string> {
    if (isBuiltin(specifier)) {
      if (this.platform === "node") return specifier;
      throw new FairfightError(`${quote(specifier)} is part of Node, so a browser can't import it.`);
    }
    const folder = dirname(this.paths.get(importer.url) as string);
    const written = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
    const path =
      /^\.\.?(\/|$)/.test(written) || isAbsolute(written)
        ? findFile(resolve(folder, written))
        : await (await import("./game-packages.js")).findPackage(specifier, folder, this.platform);
    if (path === undefined) {
      const mend = "Check the path, or install that package beside the game.";
      throw new FairfightError(`Could not resolve ${quote(specifier)}.\n${mend}`);
    }
    if (!relative(folder, path).split(sep).includes("node_modules")) return this.read(path);
    noteInput(path);
    if (!this.packages.includes(path)) this.packages.push(path);
    return `package${this.packages.indexOf(path)}`;
  }

  private async read(typed: string, isSheet = isSheetFile(typed)): Promise<SheetFile> {
    const content = isSheet ? await decodeSheet(typed, readBytes(typed)) : { text: readGameFile(typed) };
    const path = realpathSync(typed);
    const nearby = relative(this.platform === "node" ? "." : dirname(realpathSync(this.entry)), path);
    const name = this.platform === "node" && nearby.startsWith("..") ? path : nearby;
    const url = this.platform === "node" ? pathToFileURL(path).href : `game:///${encodeURI(name.replaceAll(sep, "/"))}`;
    this.paths.set(url, path);
    return this.swaps.get(url) ?? { name, url, ...content };
  }
}

/** TypeScript's imports may leave the ending off, or say `.js` for `.ts`. */
function findFile(path: string): string | undefined {
  const candidates = [
    path,
    ...ENDINGS.map((ending) => path + ending),
    path.replace(/js(x?)$/, "ts$1"),
    path.replace(/js$/, "tsx"),
    ...ENDINGS.map((ending) => resolve(path, `index${ending}`)),
  ];
  return candidates.find(isFile);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
