/** A game's files, ready to run on any thread or page. Plain data. */
export interface Program {
  /** The game file comes first. */
  files: CompiledFile[];
  /** All that the game imports from packages, as one file whose exports are their namespaces. */
  packages?: CompiledFile;
}

export interface SourceFile {
  /** The path, as messages show it. */
  name: string;
  /** Its `import.meta.url`, and its name in stack traces. */
  url: string;
  text: string;
}

export interface CompiledFile extends SourceFile, Links {
  /** A generator function that runs the file. Each statement is on the line that it has in `text`. */
  code: string;
}

/** What a file takes from others and gives them. */
export interface Links {
  requests: Request[];
  /** In the order that the file's code takes them. */
  imports: Import[];
  /** In the order that the file's code gives them. */
  exports: string[];
  /** With no `as`, it is `export *`. */
  reexports: (Import & { as?: string })[];
  /** It sets `module.exports`. */
  isCommonJs: boolean;
  /** It has an `await` outside any function. */
  isAsync: boolean;
}

/** One `import` or `require` in a file. */
export interface Request {
  specifier: string;
  line: number;
  /** An index into the files, or the name of a module that is none of the user's. Absent if it wasn't found. */
  target?: number | string;
  /** It is a call, so its file runs only when that is made. */
  isLazy: boolean;
}

export interface Import {
  /** An index into the requests. */
  request: number;
  /** `*` is the whole namespace. */
  name: string;
}
