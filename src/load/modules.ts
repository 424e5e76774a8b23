// Runs linked files as the language runs modules: each once, after those it imports, with live bindings.
import { quote } from "../base/error.js";
import { nearestName } from "../base/names.js";
import { faultAt } from "./place.js";
import type { CompiledFile, Import, Request } from "./program.js";
import type { Runtimes } from "./runtimes.js";

export type Namespace = Readonly<Record<string, unknown>>;

/** What a program needs of the place where it runs. */
export interface Host {
  /** Gives a module that is none of the user's files. */
  module(name: string): Namespace;
  /** A file's `import.meta`, beyond its `url`, and its `require` for all but the user's files. */
  placeOf?(url: string): { filename: string; dirname: string; require(specifier: string): unknown };
}

/** A file's code, evaluated. */
export type FileFunction = (this: unknown, module: object, runtimes: Runtimes) => FileRun;

type FileRun = Generator<Getter[], void, unknown[]> | AsyncGenerator<Getter[], void, unknown[]>;
type Getter = () => unknown;

/** Work that yields whatever it may have to wait for, and is sent the result. */
export type Work<Result> = Generator<unknown, Result, unknown>;

/** Does work whose files have no top-level `await`. */
export function doNow<Result>(work: Work<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next(step.value);
  return step.value;
}

export async function doInTime<Result>(work: Work<Result>): Promise<Result> {
  let step = work.next();
  while (!step.done) step = work.next(step.value instanceof Promise ? await step.value : step.value);
  return step.value;
}

/** Runs the first file, and gives its exports. Each call makes a separate copy of them all. */
export function* runFiles(
  files: readonly CompiledFile[],
  functions: readonly FileFunction[],
  host: Host,
  runtimes: Runtimes,
): Work<Namespace> {
  const modules: Module[] = [];
  for (const file of files) modules.push(new Module(file, modules, host));
  for (const [index, module] of modules.entries()) yield* module.open(functions[index], runtimes);
  for (const module of modules) yield* module.bind();
  return yield* modules[0].evaluate();
}

class Module {
  private readonly getters = new Map<string, Getter>();
  private readonly commonJs = { exports: {} as Namespace };
  private run!: FileRun;
  private hasStarted = false;
  private madeNamespace?: Namespace;

  constructor(
    private readonly file: CompiledFile,
    private readonly modules: readonly Module[],
    private readonly host: Host,
  ) {}

  *open(fileFunction: FileFunction, runtimes: Runtimes): Work<void> {
    const { url, exports, isCommonJs } = this.file;
    const { require: requireOther, ...paths } = this.host.placeOf?.(url) ?? {};
    const meta = { url, ...paths } as Record<string, unknown>;
    const require = (specifier: string): unknown => {
      const request = this.requestFor(specifier);
      if (request.target === undefined && requireOther) return requireOther(specifier);
      const source = this.sourceOf(request);
      if (!(source instanceof Module)) return source.default ?? source;
      const namespace = doNow(source.evaluate());
      return source.file.isCommonJs ? namespace.default : namespace;
    };
    const module = this.commonJs;
    const tools = {
      meta,
      import: (specifier: string) => doInTime(this.load(specifier)),
      commonJs: { require, module, exports: module.exports, __filename: meta.filename, __dirname: meta.dirname },
    };
    this.run = fileFunction.call(isCommonJs ? module.exports : undefined, tools, runtimes);
    const { value } = (yield this.run.next()) as { value: Getter[] };
    for (const [index, name] of exports.entries()) this.getters.set(name, value[index]);
  }

  *bind(): Work<void> {
    const { imports, requests } = this.file;
    const bindings = imports.map((imported) => {
      const request = requests[imported.request];
      const getter = this.follow(imported, []);
      if (getter === undefined) throw this.missingExport(request, imported.name);
      return typeof request.target === "number" ? getter : getter();
    });
    yield this.run.next(bindings);
  }

  *evaluate(): Work<Namespace> {
    if (!this.hasStarted) {
      this.hasStarted = true;
      for (const { specifier, isLazy } of this.file.requests) if (!isLazy) yield* this.load(specifier);
      yield this.run.next();
    }
    return this.namespace();
  }

  private *load(specifier: string): Work<Namespace> {
    const source = this.sourceOf(this.requestFor(specifier));
    return source instanceof Module ? yield* source.evaluate() : source;
  }

  private requestFor(specifier: string): Request {
    return (
      this.file.requests.find((request) => request.specifier === specifier) ?? { specifier, line: 1, isLazy: true }
    );
  }

  private sourceOf({ target, specifier }: Request): Module | Namespace {
    if (target === undefined) throw new Error(`Cannot find module ${quote(specifier)}`);
    return typeof target === "number" ? this.modules[target] : this.host.module(target);
  }

  private follow({ request, name }: Import, asked: string[]): Getter | undefined {
    const source = this.sourceOf(this.file.requests[request]);
    if (!(source instanceof Module))
      return name === "*" ? () => source : name in source ? () => source[name] : undefined;
    return name === "*" ? () => source.namespace() : source.getter(name, asked);
  }

  /** `asked` ends a circle of re-exports. */
  private getter(name: string, asked: string[]): Getter | undefined {
    const { url, reexports, isCommonJs } = this.file;
    if (isCommonJs) return name === "default" ? () => this.commonJs.exports : () => this.commonJs.exports[name];
    if (this.getters.has(name) || asked.includes(url + name)) return this.getters.get(name);
    const named = reexports.find(({ as }) => as === name);
    const starred = reexports.filter(({ as }) => as === undefined && name !== "default");
    const ways = named ? [named] : starred.map(({ request }) => ({ request, name }));
    return ways.map((way) => this.follow(way, [...asked, url + name])).find((getter) => getter);
  }

  private names(asked: Module[] = []): string[] {
    if (asked.includes(this)) return [];
    const reexported = this.file.reexports.flatMap(({ as, request }) => {
      if (as !== undefined) return as;
      const source = this.sourceOf(this.file.requests[request]);
      return source instanceof Module ? source.names([...asked, this]) : Object.keys(source);
    });
    return [...this.file.exports, ...reexported];
  }

  private namespace(): Namespace {
    const { exports } = this.commonJs;
    if (this.file.isCommonJs) return { ...(typeof exports === "object" && exports), default: exports };
    if (this.madeNamespace !== undefined) return this.madeNamespace;
    const namespace = Object.create(null, { [Symbol.toStringTag]: { value: "Module" } });
    for (const name of [...new Set(this.names())].sort()) {
      const get = this.getter(name, []);
      if (get !== undefined) Object.defineProperty(namespace, name, { get, enumerable: true });
    }
    this.madeNamespace = Object.freeze(namespace);
    return namespace;
  }

  private missingExport(request: Request, name: string): Error {
    const source = this.sourceOf(request);
    const meant = nearestName(name, source instanceof Module ? source.names() : Object.keys(source));
    const guess = meant === undefined ? "" : `\nDid you mean to import ${quote(meant)}?`;
    return faultAt(this.file, request.line, `${quote(request.specifier)} has no export ${quote(name)}.${guess}`);
  }
}
