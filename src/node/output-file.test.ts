import { spawn } from "node:child_process";
import { once } from "node:events";
import { linkSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLI, fairfight, scratchFolder } from "../cli/test-runner.js";
import { planOutputFile } from "./output-file.js";

test("nothing exists until it is written, and then only the file", () => {
  const folder = scratchFolder();
  const file = planOutputFile(join(folder, "out.csv"));
  expect(readdirSync(folder)).toEqual([]);
  file.write("text");
  expect(readdirSync(folder)).toEqual(["out.csv"]);
  expect(readFileSync(file.path, "utf8")).toBe("text");
});

test("a file is overwritten only by force, even one that appears during the work", () => {
  const path = join(scratchFolder(), "out.csv");
  const planned = planOutputFile(path);
  writeFileSync(path, "precious");
  expect(() => planOutputFile(path)).toThrow("--force");
  expect(() => planned.write("new")).toThrow("--force");
  expect(readFileSync(path, "utf8")).toBe("precious");
});

test("results that Ctrl-C cut short go beside the file that they would replace", () => {
  const folder = scratchFolder({ "out.csv": "whole", "out.partial.csv": "earlier" });
  const [old, fresh] = ["out.csv", "new.csv"].map((name) => planOutputFile(join(folder, name), { force: true }));
  process.exitCode = 130;
  onTestFinished(() => {
    process.exitCode = undefined;
  });
  old.write("part");
  fresh.write("part");
  expect([old.path, fresh.path]).toEqual([join(folder, "out.partial-2.csv"), join(folder, "new.csv")]);
  const texts = ["out.csv", "out.partial.csv", "out.partial-2.csv"].map((name) =>
    readFileSync(join(folder, name), "utf8"),
  );
  expect(texts).toEqual(["whole", "earlier", "part"]);
});

test("Ctrl-C in a game leaves the transcript that it would replace", async () => {
  const cwd = scratchFolder({ "log.txt": "whole" });
  const child = spawn(process.execPath, [CLI, "play", "barrel", "--log", "log.txt", "--force"], { cwd });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  await once(child, "close");
  expect(readdirSync(cwd)).toEqual(["log.partial.txt", "log.txt"]);
  expect(readFileSync(join(cwd, "log.txt"), "utf8")).toBe("whole");
});

test
  .skipIf(process.platform === "win32")
  .each([
    "sweep game.js --vary p --csv game.js",
    "sweep game.js --vary p --svg ./lib/../lib/odds.js",
    "sweep game.js --vary p --csv soft",
    "levers game.js --svg hard",
    "balance game.js --target win=50% --vary p --rules mine.yaml --out mine.yaml",
    "play game.js --log lib/odds.js",
  ])("%s --force leaves what it reads alone", (words) => {
  const files = {
    "game.js": `import { defineGame, rule } from "fairfight";
      import { p } from "./lib/odds.js";
      export default defineGame({ name: "coin", rules: { p: rule.chance(p) }, outcomes: ["win", "lose"],
        start: (rules) => ({ end: undefined, outcome() { return this.end; },
          step({ dice }) { this.end = dice.chance(rules.p) ? "win" : "lose"; } }) });`,
    "lib/odds.js": "export const p = 0.3;",
    "mine.yaml": "p: 0.4",
  };
  const cwd = scratchFolder(files);
  symlinkSync("lib/odds.js", join(cwd, "soft"));
  linkSync(join(cwd, "game.js"), join(cwd, "hard"));
  const refusal = { status: 2, stdout: "", stderr: expect.stringContaining("this command reads it") };
  expect(fairfight(`${words} --force`, { cwd })).toMatchObject(refusal);
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
});

test("two outputs can't be one file", () => {
  const folder = scratchFolder();
  planOutputFile(join(folder, "out"));
  expect(() => planOutputFile(`${folder}/./out`)).toThrow("a file of its own");
});

test.skipIf(process.platform === "win32")("a link stays a link", () => {
  const folder = scratchFolder({ real: "old" });
  symlinkSync("real", join(folder, "link"));
  planOutputFile(join(folder, "link"), { force: true }).write("new");
  expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, "real"), "utf8")).toBe("new");
});

test.each([
  ["missing/out.csv", "no such file or folder"],
  ["folder/file/out.csv", "no such"],
  ["folder", "it is a folder"],
])("%s is refused before the work", (name, cause) => {
  const folder = scratchFolder({ "folder/file": "" });
  expect(() => planOutputFile(join(folder, name), { force: true })).toThrow(cause);
});
