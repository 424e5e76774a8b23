// The packages that a game imports. Finding and joining those is esbuild's work, so only such a game loads it.
import { type BuildFailure, build } from "esbuild";
import { FairfightError } from "../base/error.js";

type Platform = "node" | "browser";

/** The file that an import of a package means, from a folder. */
export async function findPackage(specifier: string, folder: string, platform: Platform): Promise<string | undefined> {
  let path: string | undefined;
  await build({
    stdin: { contents: "" },
    bundle: true,
    write: false,
    platform,
    tsconfigRaw: {},
    logLevel: "silent",
    plugins: [
      {
        name: "find",
        setup: ({ onStart, resolve }) =>
          onStart(async () => {
            path = (await resolve(specifier, { resolveDir: folder, kind: "import-statement" })).path || undefined;
          }),
      },
    ],
  });
  return path;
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
      // The comments that it would write name the user's folders.
      minifyWhitespace: true,
      tsconfigRaw: {},
      logLevel: "silent",
    });
    return outputFiles[0].text;
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (first === undefined) throw error;
    throw new FairfightError(
      `A package that the game imports can't be loaded. ${first.location?.file}: ${first.text}.`,
    );
  }
}
