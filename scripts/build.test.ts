// Tries the built package as it lies once installed. It needs the full build, which `npm test` makes.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { publint } from "publint";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { ROOT, scratchFolder } from "../src/cli/test-runner.js";

const USE = `import { odds } from "fairfight";
  import { barrel } from "fairfight/games";
  odds(barrel, { rules: { jumpChance: "1 in 2" } }).then((report) => console.log(report.outcomes.win.probability));`;

/** A folder with these files, in which fairfight is installed beside these packages and no others. */
function install(packages, files = {}) {
  const folder = scratchFolder(files);
  for (const name of ["package.json", ...manifest.files.filter((name) => /^(dist|src)/.test(name))]) {
    cpSync(join(ROOT, name), join(folder, "node_modules", "fairfight", name), { recursive: true });
  }
  for (const name of packages) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), link, "junction");
  }
  return folder;
}

function node(cwd, ...args) {
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: { NO_COLOR: "1" } });
  return stdout + stderr;
}

test("publint finds nothing", async () => {
  const pkgDir = join(install([]), "node_modules", "fairfight");
  expect((await publint({ pkgDir, pack: false })).messages).toEqual([]);
});

test("the command needs only the declared dependencies", () => {
  const folder = install(Object.keys(manifest.dependencies), { "easy.yaml": "trollHit: 0" });
  const command = join("node_modules", "fairfight", manifest.bin.fairfight);
  expect(node(folder, command, "init", "my.ts")).toContain("Wrote my.ts");
  expect(node(folder, command, "odds", "my.ts", "--rules", "easy.yaml")).toMatch(/Exact.*\nwin +100%/s);
  expect(node(folder, command, "simulate", "barrel", "--games", "5e5", "--threads", "2")).toContain("500,000 games");
});

test("the library runs in Node with no other package", () => {
  expect(node(install([], { "use.mjs": USE }), "use.mjs")).toBe("0.75\n");
});

test("the library bundles for a browser, and runs with nothing of Node's", async () => {
  const entry = join(install([], { "use.mjs": USE }), "use.mjs");
  const [{ text }] = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false }).outputFiles;
  const logged = new Promise((log) => runInNewContext(text, { console: { log }, structuredClone, performance }));
  expect(await logged).toBe(0.75);
});

test("a saved player ships in 30 kB, with nothing of Node's", () => {
  const folder = install([], { "ship.js": 'export * from "fairfight/player";' });
  const [bundle] = buildSync({
    entryPoints: [join(folder, "ship.js")],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;
  expect(gzipSync(bundle.contents).length).toBeLessThan(30_000);
});

test("the published types compile, and know a game's outcomes", () => {
  const folder = install([], { "use.mts": USE, "typo.mts": USE.replace("outcomes.win", "outcomes.wn") });
  const compiler = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  const complaints = node(folder, compiler, "--noEmit", "--strict", "--module", "nodenext", "use.mts", "typo.mts");
  expect(complaints).toMatch(/^typo\.mts.*Property 'wn' does not exist.*\n$/);
});

test("a game file that exports its game needs no type that the package keeps to itself", () => {
  const folder = install([], { "package.json": '{ "type": "module" }' });
  cpSync(join(ROOT, "examples"), folder, { recursive: true });
  const games = readdirSync(join(ROOT, "examples"), { recursive: true }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  const compiler = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  expect(node(folder, compiler, "--noEmit", "--declaration", "--strict", "--module", "nodenext", ...games)).toBe("");
});
