import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { accessibilityFaults, describeInBrowser, scrollsSideways } from "../testing/browser.js";
import { coinGame, SLOW_TOSS } from "../testing/coin-game.js";
import { eventually } from "../testing/host.js";
import { expectOdds, expectText } from "../testing/odds.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const tab = (page, name) => page.getByRole("tab", { name }).click();
const boxOf = (page, name) => page.getByRole("textbox", { name }).inputValue();
const slide = (page, name, value) => page.getByRole("slider", { name }).fill(value);
const TOSS = "this.isLost = !dice.chance(rules.heads);";

/** A game of coins whose tosses take days under some rules, so that a test needn't race the work. */
const slowWhen = (condition) => coinGame({ toss: `if (${condition}) ${SLOW_TOSS} ${TOSS}` });

/** Holds back what the page tells its workers until the function that this gives is called. */
async function holdWorkers(page) {
  await page.evaluate(() => {
    const post = MessagePort.prototype.postMessage;
    const held = [];
    MessagePort.prototype.postMessage = function (message) {
      held.push([this, message]);
    };
    window.release = () => {
      MessagePort.prototype.postMessage = post;
      for (const [port, message] of held) port.postMessage(message);
    };
  });
  return () => page.evaluate("release()");
}

describeInBrowser("the studies", (open) => {
  test("odds, histograms and charts are marked from the moment that a rule changes", async () => {
    const page = await open("#balance/barrel");
    await tab(page, "Levers");
    await page.locator(".levers").waitFor();
    const release = await holdWorkers(page);
    // In one turn of the page, so that no answer and no timer can come between.
    const marked = await page.getByRole("slider", { name: "health" }).evaluate(async (slider) => {
      slider.value = "2";
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise(requestAnimationFrame);
      const seen = [".headline", ".old-note"].map((selector) => document.querySelector(selector).textContent);
      document.getElementById("tab-Measures").click();
      await new Promise(requestAnimationFrame);
      return [...seen, document.querySelector(".distributions:not([data-old])")];
    });
    expect(marked).toEqual(["75% win Out of date", expect.stringContaining("health was 1"), null]);
    await release();
    await tab(page, "Levers");
    await expectText(page, ".findings:not([data-old]) h2", /from 98\.4375%/);
  });

  test("a search is marked when the strategy changes", async () => {
    const page = await open("#balance/zombie?preset=campaign&set.people=1&set.nights=1&set.hordeMin=2&set.hordeMax=2");
    await tab(page, "Target");
    await page.getByLabel("Come to").fill("0%..100%");
    await button(page, "Balance to the target").click();
    await page.getByRole("heading", { name: /already meet/ }).waitFor();
    await page.getByLabel("Strategy").selectOption("random");
    await expectText(page, ".old-note", /the strategy was best/);
    expect(await page.getByText("already meet").count()).toBe(0);
  });

  test("a search goes on when a rule changes, says so, and leaves the rules alone", async () => {
    const page = await open("#balance/draft", { draft: coinGame() });
    await tab(page, "Target");
    await expectOdds(page, "25% win Exact");
    const release = await holdWorkers(page);
    await button(page, "Balance to the target").click();
    await slide(page, "tosses", "3");
    await page.getByText("The work goes on for earlier settings: tosses was 2").waitFor();
    await release();
    await expectText(page, ".old-note", /tosses was 2/);
    await expectOdds(page, "12.5% win Exact");

    await button(page, "Use these").click();
    await button(page, "In use").waitFor();
    expect(await boxOf(page, "tosses")).toBe("3");
    expect(Number.parseFloat(await boxOf(page, "heads"))).toBeCloseTo(100 * Math.SQRT1_2, -0.5);
  });

  test("Go back outlasts a second search, another view and a reload", async () => {
    const page = await open("#balance/barrel");
    await tab(page, "Target");
    await button(page, "Balance to the target").click();
    await button(page, "In use").waitFor();
    const first = await boxOf(page, "jumpChance");
    await button(page, "Balance to the target").click();
    await page.getByRole("heading", { name: /already meet/ }).waitFor();
    await page.getByLabel("Come to").fill("19%");
    await button(page, "Balance to the target").click();
    await expectOdds(page, "19% win Exact");

    await page.getByRole("link", { name: "Play these rules" }).click();
    await page.getByRole("link", { name: "Balance", exact: true }).click();
    await button(page, "In use").waitFor();
    await button(page, "Go back").click();
    await eventually(() => boxOf(page, "jumpChance")).toBe(first);
    await page.waitForURL(new RegExp(`jumpChance=${Number.parseFloat(first) / 100}`));
    await page.reload();
    await button(page, "Go back").click();
    await expectOdds(page, "75% win Exact");
  });

  test.each([
    ["Reset all", (page) => button(page, "Reset all").click()],
    ["another preset", (page) => page.getByLabel("Preset").selectOption("long")],
    ["a value set by hand", (page) => slide(page, "tosses", "5")],
  ])("Go back ends with %s", async (_, act) => {
    const draft = coinGame().replace("outcomes", "presets: { long: { heads: 0.9 } }, outcomes");
    const page = await open("#balance/draft?set.tosses=4&set.heads=0.6", { draft });
    await tab(page, "Target");
    await page.getByLabel("Come to").fill("36%");
    await page.getByRole("checkbox", { name: "heads" }).uncheck();
    await page.getByRole("checkbox", { name: "tosses" }).check();
    await button(page, "Balance to the target").click();
    await button(page, "Go back").waitFor();
    await act(page);
    await button(page, "Go back").waitFor({ state: "detached" });
  });

  test("stopped odds stay stopped in other views, and a study that is left running stays in sight", async () => {
    const page = await open("#balance/draft", { draft: slowWhen("rules.heads === 0.5") });
    await button(page, "Stop").click();
    await tab(page, "Levers");
    await button(page, "Work it out in full").click();
    await page.getByRole("link", { name: "Play", exact: true }).click();
    const unseen = page.getByRole("region", { name: "Still working" });
    await unseen.getByText("Levers for coins").waitFor();
    await button(page, "Start the game").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await unseen.getByRole("button", { name: "Stop" }).click();
    await unseen.waitFor({ state: "detached" });

    await page.getByRole("link", { name: "Balance", exact: true }).click();
    await button(page, "Start again").waitFor();
    await page.getByText("Stopped early").waitFor();
    await slide(page, "heads", "0.1");
    await expectOdds(page, "1% win Exact");
  });

  test("a sketch stays when the full sweep is stopped", async () => {
    const page = await open("#balance/draft", { draft: slowWhen("rules.heads === 0.5") });
    await button(page, "Stop").click();
    await tab(page, "Sweep");
    await page.getByLabel("Values (optional)").fill("70%, 80%, 90%");
    await button(page, "Sketch it by simulation").click();
    await page.locator(".chart circle").nth(2).waitFor();
    const release = await holdWorkers(page);
    await button(page, "Work it out in full").click();
    await page.getByRole("tabpanel").getByRole("button", { name: "Stop" }).click();
    await release();
    await page.getByText("Stopped early").waitFor();
    expect(await page.locator(".findings:not([data-old]) tbody tr").count()).toBe(3);
  });

  test("rules that make a game slow start no sweep unasked, and Reset all empties a refused box", async () => {
    const page = await open("#balance/draft?set.tosses=1", { draft: slowWhen("rules.tosses === 2") });
    await tab(page, "Sweep");
    await page.locator(".chart circle").first().waitFor();
    await page.getByRole("textbox", { name: "heads" }).fill("lots");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").waitFor();
    await button(page, "Reset all").click();

    await page.getByText("No game has ended yet").waitFor();
    await button(page, "Work it out in full").waitFor();
    expect(await page.getByRole("tabpanel").getByRole("button", { name: "Stop" }).count()).toBe(0);
    expect(await boxOf(page, "heads")).toBe("50%");
  });

  test("a click on a sweep's title, or on a value that was skipped, sets nothing", async () => {
    const check = 'check: (rules) => (rules.heads > 0.7 ? "Too lucky." : undefined), outcomes';
    const page = await open("#balance/draft", { draft: coinGame().replace("outcomes", check) });
    await tab(page, "Sweep");
    const dots = page.locator(".chart circle");
    await dots.nth(14).scrollIntoViewIfNeeded();
    const [first, last] = [await dots.first().boundingBox(), await dots.last().boundingBox()];
    await page.locator(".chart").getByText("coins: chance of win").click();
    await page.mouse.click(last.x + (last.x - first.x) / 4, last.y);
    expect(await boxOf(page, "heads")).toBe("50%");
    await dots.nth(2).click();
    await expectOdds(page, "1% win Exact");
  });

  test("Compare gives what a changed rule did, and what changed code did since a mark", async () => {
    const page = await open("#balance/draft?set.tosses=3", { draft: coinGame() });
    await tab(page, "Compare");
    await expectText(page, ".findings tr", "win25%12.5%-12.5 points");
    await page.getByRole("button", { name: "Mark this" }).click();

    await page.getByRole("link", { name: "Write" }).click();
    await page
      .getByRole("textbox", { name: "The game's code" })
      .fill(coinGame({ toss: "this.isLost = !dice.chance(0.1);" }));
    await expectOdds(page, "1% win Exact");
    await page.getByRole("link", { name: "Balance it" }).click();
    await expectText(page, ".findings:not([data-old]) tr", "win12.5%0.1%-12.4 points");
  });

  test("Explain tells what each choice is worth, with a table and a strategy's mistakes", async () => {
    const toss = 'this.isLost = !dice.chance(arguments[0].choice === "careful" ? 0.9 : 0.1);';
    const draft = coinGame({ toss }).replace("outcome() {", 'choices: () => ["rash", "careful"], outcome() {');
    const page = await open("#balance/draft", { draft, viewport: { width: 375, height: 700 } });
    await tab(page, "Explain");
    // Two tosses at 90%, or at an even mix of 90% and 10%.
    await expectText(page, ".findings tr", /^best81%/m);
    await expectText(page, ".findings tr", /^random25%/m);
    await expectText(page, ".findings h2", /"rash" is useless/);

    await page.getByLabel("Mistakes of").selectOption("random");
    await page.getByLabel("Table by").selectOption("left");
    await expectText(page, ".findings:not([data-old]) tr", /^2careful/m);
    await expectText(page, ".findings h3", /mistakes/i);
    expect(await scrollsSideways(page)).toBe(false);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("Explain shows the bluffs of a game with a view, for either seat", async () => {
    const draft = readFileSync(new URL("../../../examples/pretender.ts", import.meta.url), "utf8");
    const page = await open("#balance/draft", {
      draft: draft.replace("crown: rule.integer(5", "crown: rule.integer(3"),
    });
    await tab(page, "Explain");
    await expectText(page, ".findings h3", /What york does with what it sees/);
    await expectText(page, ".findings tr", /card Peasant.*claim \d/);
    await page.getByLabel(/^Seat/).selectOption("lancaster");
    await expectText(page, ".findings:not([data-old]) h2", /In the seat of lancaster/);
  });

  test("on a phone, every lever's bar and figure is in sight", async () => {
    const page = await open("#balance/barrel", { viewport: { width: 375, height: 700 } });
    await tab(page, "Levers");
    await page.locator(".levers").waitFor();
    const rights = await page
      .locator(".levers *")
      .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().right));
    expect(Math.max(...rights)).toBeLessThan(375);
    expect(await scrollsSideways(page)).toBe(false);
  });
});
