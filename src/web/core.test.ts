// One test of each kind, in both browsers. The tests beside each view have the other cases.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { fairfight, ROOT, scratchFolder } from "../cli/test-runner.js";
import { describeInBothBrowsers } from "./testing/browser.js";
import { coinGame, TOSS_LINE } from "./testing/coin-game.js";
import { expectText } from "./testing/odds.js";

const RELEASED_DRAFT = "fairfight.draft";

const textOf = async (page, selector) => (await page.locator(selector).allTextContents()).join("\n");
const press = (page, text) => page.click(`(//button|//a)[normalize-space()="${text}"][not(@aria-disabled="true")]`);

async function setRule(page, name, value) {
  await page.locator(`//label[.="${name}"]/../input[@type="text"]`).selectText();
  await page.keyboard.type(value);
  await page.keyboard.press("Enter");
}

describeInBothBrowsers("the app", (open) => {
  test("a search's figures are marked once a rule changes, and Go back spares that rule", async () => {
    const page = await open("#balance/barrel");
    await expectText(page, ".headline", "75% win Exact");
    await press(page, "Target");
    await press(page, "Balance to the target");
    await expectText(page, ".solutions li", /gives.*Exact.*In use/);

    await setRule(page, "health", "2");
    await expectText(page, ".old-note", /health was 1/);
    expect(await textOf(page, ".target-result")).not.toMatch(/Exact|gives|solution/);
    await press(page, "Go back");
    // Six jumps at a half.
    await expectText(page, ".headline", "98.4375% win Exact");
  });

  test("the draft and a link of version 0.1 open whole, and an example leaves the draft alone", async () => {
    const page = await open("#balance/draft?set.tosses=3", { draft: coinGame({ heads: 0.3 }) });
    await expectText(page, ".headline", "2.7% win Exact");
    await press(page, "Write");
    await expectText(page, ".headline", "9% win Exact");
    await page.selectOption("[aria-label='Start from an example']", "roll-and-keep");
    await expectText(page, "[aria-label=Draft] option", /^coins\nroll-and-keep$/);

    await page.reload();
    await expectText(page, ".headline", /^9\.78176% /);
    await page.selectOption("[aria-label=Draft]", "");
    await expectText(page, ".headline", "9% win Exact");
    await press(page, "Balance it");
    await expectText(page, ".headline", "2.7% win Exact");
    expect(await page.evaluate((key) => localStorage[key], RELEASED_DRAFT)).toBe(coinGame({ heads: 0.3 }));
  });

  test("a fault in a draft has its line", async () => {
    const page = await open("#write", { draft: coinGame({ toss: "this.nothing.here = 1;" }) });
    await expectText(page, "[role=alert]", new RegExp(`^Line ${TOSS_LINE}: .*TypeError`));
  });

  test("no strike is dropped, and a duel outlasts another view and a reload", async () => {
    const page = await open("#play/duel?seed=5&set.rounds=12");
    await press(page, "Fight it yourself");
    await expectText(page, ".strikes", /high/);
    await page.keyboard.type("hhmlml");
    await expectText(page, ".gauges", /Round 6 of 12/);
    await press(page, "Balance");
    await page.waitForSelector(".verdict");
    await press(page, "Play");
    await expectText(page, ".gauges", /Round 6 of 12/);
    await page.reload();
    await expectText(page, ".gauges", /Round 6 of 12/);
    await page.keyboard.type("llhmhhh");

    const input = [..."hhmlmlllhmhh"].map((key) => `${{ h: "high", m: "medium", l: "low" }[key]}\n`).join("");
    const words = "play duel --seed 5 --set rounds=12 --set attacker=human --set defender=adaptive --no-log";
    await expectText(page, ".choices legend", "Game over");
    expect(`${await textOf(page, "[role=log] p")}\n`).toBe(fairfight(words, { input }).stdout);
  });

  test("Space makes Mario jump after a click on a control", async () => {
    const page = await open("#play/barrel?seed=1");
    await page.locator(".controls select").selectOption("16");
    await press(page, "Run");
    await page.waitForSelector(".jump[aria-disabled=false]");
    await page.keyboard.press(" ");
    await expectText(page, "[role=log]", /Random movement/);
    expect(await textOf(page, ".controls button")).toContain("Pause");
  });

  test("a page from `web --out` has the odds, the studies and Play, from disk", async () => {
    const cwd = scratchFolder({ "coins.ts": coinGame() });
    expect(fairfight("web coins.ts --out coins.html", { cwd }).stderr).toBe("");
    const page = await open(pathToFileURL(join(cwd, "coins.html")).href);
    await expectText(page, ".headline", "25% win Exact");
    await setRule(page, "tosses", "3");
    await expectText(page, ".headline", "12.5% win Exact");

    await press(page, "Sweep");
    await expectText(page, ".figure-table tr", /^20%0\.8%1\.24$/m);
    await page.waitForSelector(".chart circle");
    await setRule(page, "heads", "100%");
    await press(page, "Play these rules");
    await press(page, "Start the game");
    await expectText(page, "[role=log]", /Outcome: win, after 3 steps\./);
  });

  test("such a page speaks of no command line and no code", async () => {
    const cwd = scratchFolder({ "stuck.ts": coinGame({ toss: "this.left = 2 + dice.random();" }) });
    expect(fairfight("web stuck.ts --out stuck.html", { cwd }).status).toBe(0);
    const page = await open(pathToFileURL(join(cwd, "stuck.html")).href);
    await expectText(page, "[role=alert]", /^A game passed [\d,]+ steps without ending\.$/);
    await press(page, "Rules file");
    await expectText(page, ".command", /^coins-rules.json holds these rules/);
    expect(await textOf(page, "main")).not.toMatch(/fairfight|outcome\(/);
  });

  test("such a page seats you against the best play in a game of bluff", async () => {
    const cwd = scratchFolder();
    const game = join(ROOT, "examples/pretender.ts");
    expect(fairfight(["web", game, "--out", "bluff.html"], { cwd }).status).toBe(0);
    const page = await open(
      `${pathToFileURL(join(cwd, "bluff.html")).href}#play/file?seed=1&seat=lancaster&set.crown=4`,
    );
    await press(page, "Start the game");
    await expectText(page, ".in-sight", /^coinsyork \d, lancaster 0card(face down|Duke|Peasant)$/);
    expect(await textOf(page, "[role=log]")).toContain("You are lancaster.");
    expect(await textOf(page, "[role=log]")).not.toContain("chooses");
  });
});
