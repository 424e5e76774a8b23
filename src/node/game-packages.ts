// The packages that a game imports. Finding and joining those is esbuild's work, so only such a game loads it.
import { readFileSync } from "node:fs";
import { dirname, extname, posix, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, type Loader, type Message, type Plugin, transform } from "esbuild";
import { FairfightError, quote } from "../base/error.js";

type Platform = "node" | "browser";
type Found = { path: string; errors: Message[] };

/** The file that a bare import means from a folder: one that the `paths` of a tsconfig.json give, or a package's. */
export async function findPackage(specifier: string, folder: string, platform: Platform): Promise<string | undefined> {
  const { path, errors } = await resolve(specifier, folder, platform);
  const fault = errors.find(({ location }) => location !== null);
  if (path || fault === undefined) return path || undefined;
  const plainly = await resolve(specifier, folder, platform, {});
  if (plainly.path) return plainly.path;
  throw new FairfightError(`Could not resolve ${quote(specifier)}. ${describe(fault)}`);
}

/** One module, whose exports `package0`, `package1`… are the namespaces of these files. */
export async function bundlePackages(paths: readonly string[], platform: Platform): Promise<string> {
  const lines = paths.map((path, index) => `export * as package${index} from ${JSON.stringify(path)};`);
  try {
    const { outputFiles } = await build({
      stdin: { contents: lines.join("\n"), resolveDir: "." },
      bundle: true,
      write: false,
      format: "esm",
      target: "es2023",
      platform,
      external: ["fairfight"],
      keepNames: true,
      ignoreAnnotations: true,
      // The comments and the names that it would write tell the user's folders.
      minifyWhitespace: true,
      minifyIdentifiers: true,
      tsconfigRaw: {},
      logLevel: "silent",
      plugins: [keepPlaces(platform)],
    });
    return outputFiles[0].text;
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (first === undefined) throw error;
    throw new FairfightError(`A package that the game imports can't be loaded. ${describe(first)}`);
  }
}

async function resolve(
  specifier: string,
  resolveDir: string,
  platform: Platform,
  tsconfigRaw?: object,
): Promise<Found> {
  let found: Found = { path: "", errors: [] };
  const setup: Plugin["setup"] = (bundler) =>
    bundler.onStart(async () => {
      found = await bundler.resolve(specifier, { resolveDir, kind: "import-statement" });
    });
  const options = { stdin: { contents: "" }, bundle: true, write: false, platform, tsconfigRaw };
  await build({ ...options, logLevel: "silent", plugins: [{ name: "find", setup }] });
  return found;
}

/** In a bundle, every file would take the game's place for its own. A page is told no path outside `node_modules`. */
function keepPlaces(platform: Platform): Plugin {
  const setup: Plugin["setup"] = (bundler) =>
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: "file" }, async ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (!["__dirname", "__filename", "import.meta"].some((name) => text.includes(name))) return undefined;
      const parts = path.split(sep);
      const shown = posix.join("/", ...parts.slice(parts.lastIndexOf("node_modules")));
      const [url, filename] =
        platform === "node" ? [pathToFileURL(path).href, path] : [`game://${encodeURI(shown)}`, shown];
      const meta = { url, filename, dirname: dirname(filename) };
      const values = Object.entries({ __filename: meta.filename, __dirname: meta.dirname, "import.meta": meta });
      const define = Object.fromEntries(values.map(([name, value]) => [name, JSON.stringify(value)]));
      const loader: Loader = extname(path).endsWith("ts") ? "ts" : "js";
      // If it can't be read, the bundler says why.
      const output = await transform(text, { define, loader, keepNames: true }).catch(() => undefined);
      return output && { contents: output.code };
    });
  return { name: "keep-places", setup };
}

function describe({ location, text }: Message): string {
  return `${location?.file}: ${text}.`;
}
