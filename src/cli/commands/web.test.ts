import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { accessibilityFaults, describeInBrowser } from "../../web/testing/browser.js";
import { coinGame, SLOW_TOSS, TOSS_LINE } from "../../web/testing/coin-game.js";
import { expectOdds, expectText } from "../../web/testing/odds.js";
import { CLI, fairfight, ROOT, scratchFolder } from "../test-runner.js";

test("prints an address on this computer that opens the game named", async () => {
  const { url } = await serve(["Barrel"]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#play\/barrel$/);
  expect(await request(url, "/")).toMatchObject({ status: 200, body: expect.stringContaining("<title>fairfight") });
  expect(JSON.parse((await request(url, "/served-file.json")).body)).toBeNull();
});

test("gives out the app and the one game, and nothing beside them", async () => {
  const cwd = scratchFolder({ "my.ts": coinGame(), "notes.txt": "private" });
  const { url } = await serve(["my.ts"], cwd);
  expect(JSON.parse((await request(url, "/served-file.json")).body)).toMatchObject({ name: "my.ts", text: coinGame() });
  for (const path of ["/notes.txt", "/my.ts", "/../cli.js", "/%2e%2e/cli.js", "/assets/", "/%"]) {
    expect.soft((await request(url, path)).status, path).toBe(404);
  }
});

test("refuses a foreign Host header", async () => {
  const { url } = await serve(["my.ts"], scratchFolder({ "my.ts": coinGame() }));
  const { port } = new URL(url);
  for (const host of [`other.test:${port}`, `localhost.other.test:${port}`, "127.0.0.1.other.test"]) {
    for (const path of ["/", "/served-file.json"]) {
      expect(await request(url, path, host)).toEqual({ status: 403, body: expect.not.stringContaining("coins") });
    }
  }
  expect((await request(url, "/", `localhost:${port}`)).status).toBe(200);
});

test("bad input names its cause and exits with 2", async () => {
  const { port } = new URL((await serve([])).url);
  const cases = [
    [`web --port ${port}`, `Port ${port} is in use`],
    ["web --port 70000", "--port must be from 0 to 65535"],
    ["web zombi", 'Did you mean "zombie"?'],
    ["web missing.ts", "missing.ts"],
  ];
  for (const [words, cause] of cases) {
    expect(fairfight(words)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  }
});

describeInBrowser("a served file", (open) => {
  test("is followed as it and its imports are saved, through faults", async () => {
    const game = (toss) => `import { HEADS } from "./coin.js"; ${coinGame({ heads: "HEADS", toss })}`;
    const cwd = scratchFolder({ "my game.ts": game(), "coin.ts": "export const HEADS = 0.5;" });
    const { url, server } = await serve(["my game.ts"], cwd);
    const page = await open(url);
    await expectOdds(page, "25% win Exact");
    await page.getByRole("heading", { name: "my game.ts" }).waitFor();

    writeFileSync(join(cwd, "my game.ts"), game("this.isLost = ) ;"));
    await expectOdds(page, new RegExp(`^my game.ts:${TOSS_LINE}: Unexpected`));
    await page.locator(".cm-lintRange-error").first().waitFor();
    writeFileSync(join(cwd, "my game.ts"), game("dice.chance(60);"));
    await expectOdds(page, new RegExp(`^my game.ts:${TOSS_LINE}: .*60`));
    writeFileSync(join(cwd, "my game.ts"), game());
    await expectOdds(page, "25% win Exact");

    await page.getByRole("link", { name: "Balance it" }).click();
    await page.getByRole("slider", { name: "tosses" }).fill("3");
    // Many editors save by renaming a new file over the old.
    writeFileSync(join(cwd, "coin.new"), "export const HEADS = 0.1;");
    renameSync(join(cwd, "coin.new"), join(cwd, "coin.ts"));
    await expectOdds(page, "0.1% win Exact");

    writeFileSync(join(cwd, "coin.ts"), `${SLOW_TOSS} export const HEADS = 0.9;`);
    await page.getByText("The game is slow to load").waitFor();
    expect(await page.getByText("Exact", { exact: true }).count()).toBe(0);
    writeFileSync(join(cwd, "coin.ts"), "export const HEADS = 0.2;");
    await expectOdds(page, "0.8% win Exact");

    server.kill();
    await page.getByText("The server has stopped").waitFor();
  });

  test("is followed when a folder is swapped or a link is repointed, though no file changes", async () => {
    const game = `import { HEADS } from "./lib/coin.js"; ${coinGame({ heads: "HEADS" })}`;
    const cwd = scratchFolder({
      "one.ts": game,
      "two.ts": coinGame({ heads: 0.3 }),
      "lib/coin.ts": "export const HEADS = 0.5;",
      "lib-v2/coin.ts": "export const HEADS = 0.1;",
    });
    const move = (from, to) => renameSync(join(cwd, from), join(cwd, to));
    symlinkSync("one.ts", join(cwd, "game.ts"));
    symlinkSync("two.ts", join(cwd, "next.ts"));
    const page = await open((await serve(["game.ts"], cwd)).url);
    await expectOdds(page, "25% win Exact");
    move("lib", "lib-v1");
    move("lib-v2", "lib");
    await expectOdds(page, "1% win Exact");
    move("next.ts", "game.ts");
    await expectOdds(page, "9% win Exact");
  });
});

test("--out refuses what it can't do, and overwrites nothing", () => {
  const cwd = scratchFolder({ "my.ts": coinGame(), "bad.ts": coinGame({ toss: ")" }), "old.html": "mine" });
  const cases = [
    ["web --out page.html", "--out needs a game"],
    ["web my.ts --out old.html", "already exists"],
    ["web my.ts --out my.ts --force", "End its name in .html"],
    ["web my.ts --out page.html --port 0", "--port"],
    ["web bad.ts --out page.html", `bad.ts:${TOSS_LINE}`],
  ];
  for (const [words, cause] of cases) {
    expect(fairfight(words, { cwd })).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  }
  expect(readdirSync(cwd).sort()).toEqual(["bad.ts", "my.ts", "old.html"]);
  expect(readFileSync(join(cwd, "old.html"), "utf8")).toBe("mine");
});

describeInBrowser("a page from --out", (open) => {
  test("keeps the game's text as text, and holds no comment, path or advice of its author's", async () => {
    const name = "</title></script><!--<script><i>&amp;";
    const toss = "/* Ask Sam about this. */ this.isLost = Math.random() > HEADS;";
    const cwd = scratchFolder({
      "games/my.ts": `import { HEADS } from "../coin.js"; ${coinGame({ toss }).replace('"coins"', JSON.stringify(name))}`,
      "coin.ts": "// Sam likes it fair.\nexport const HEADS = 0.5;",
    });
    expect(fairfight(["web", join(cwd, "games/my.ts"), "--out", "my.html"], { cwd }).status).toBe(0);
    const html = readFileSync(join(cwd, "my.html"), "utf8");
    for (const secret of ["Ask Sam", "Sam likes", basename(cwd), ROOT])
      expect(html.includes(secret), secret).toBe(false);

    const page = await open(pathToFileURL(join(cwd, "my.html")).href);
    await expectText(page, "[aria-busy=false] .headline", /^2[45](\.\d+)?% win Simulated$/);
    expect(await page.title()).toBe(`${name} · fairfight`);
    expect(await textOf(page, "#rules-title")).toContain(name);
    expect(await textOf(page, "main")).not.toContain("Math.random");
    expect(await page.getByRole("link").allTextContents()).toEqual(["Balance", "Play", "Play these rules"]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("can hold a built-in game, with its scene", async () => {
    const cwd = scratchFolder();
    expect(fairfight("web barrel --out barrel.html", { cwd }).status).toBe(0);
    const page = await open(pathToFileURL(join(cwd, "barrel.html")).href);
    await expectOdds(page, "75% win Exact");
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await page.getByRole("button", { name: "Start the chase" }).click();
    await page.getByRole("log").getByText("STARTING GAME").waitFor();
  });
});

const textOf = (page, selector) => page.locator(selector).textContent();

async function serve(words, cwd) {
  const server = spawn(process.execPath, [CLI, "web", ...words, "--port", "0"], { cwd });
  onTestFinished(() => void server.kill());
  const [line] = await once(server.stdout, "data");
  return { url: String(line).trim(), server };
}

/** Unlike fetch, this sends the path and the Host header just as they are given. */
async function request(url, path, host = new URL(url).host) {
  const [response] = await once(get(url, { path, headers: { host } }), "response");
  return { status: response.statusCode, body: await text(response) };
}
