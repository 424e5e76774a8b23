import { SourceMap } from "node:module";
import { transform } from "esbuild";
import type { SourceFile } from "../load/program.js";

/** A file with decorators, `accessor` or `using` as JavaScript that Node runs, each statement on its own line. */
export async function lowerSyntax({ name, text }: SourceFile): Promise<string | undefined> {
  const output = await transform(text, {
    loader: /tsx?$/i.test(name) ? "ts" : "js",
    target: "es2023",
    // With no line break inside a string or after a comment, any of them can become a space.
    supported: { "template-literal": false },
    legalComments: "none",
    charset: "utf8",
    sourcemap: true,
    logLevel: "silent",
  }).catch(() => undefined);
  if (output === undefined) return undefined;
  const map = new SourceMap(JSON.parse(output.map));
  const lines: string[] = [];
  for (const [index, code] of output.code.split("\n").entries()) {
    const entry = map.findEntry(index, code.search(/\S|$/));
    const isMapped = "originalLine" in entry && entry.generatedLine === index;
    const line = Math.max(isMapped ? entry.originalLine : 0, lines.length - 1);
    if (!code.trimStart().startsWith("//")) lines[line] = `${lines[line] ?? ""}${code} `;
  }
  return lines.join("\n");
}
