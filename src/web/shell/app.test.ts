import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { accessibilityFaults, describeInBrowser, scrollsSideways } from "../testing/browser.js";
import { coinGame } from "../testing/coin-game.js";
import { expectOdds } from "../testing/odds.js";

// Every page that a test opens also fails it by throwing, or by asking another site for anything.
describeInBrowser("the app", (open) => {
  test("the first view loads under 150 kB gzipped, its workers included", async () => {
    const page = await open();
    const urls = new Set();
    page.context().on("request", (request) => urls.add(request.url()));
    await page.reload();
    await page.locator(".theater").waitFor();
    await page.waitForLoadState("networkidle");
    const bodies = await Promise.all([...urls].map(async (url) => (await fetch(url)).arrayBuffer()));
    expect([...urls].filter((url) => url.includes("worker"))).not.toEqual([]);
    expect(bodies.reduce((bytes, body) => bytes + gzipSync(body).length, 0)).toBeLessThan(150_000);
  });

  test.each([1280, 375])("at %i px, in light and dark, axe-core finds nothing and nothing overflows", async (width) => {
    const page = await open("#write", { viewport: { width, height: 800 }, reducedMotion: "reduce" });
    const check = async (view) => {
      for (const scheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme: scheme });
        expect.soft(await accessibilityFaults(page), `${view}, ${scheme}`).toEqual([]);
      }
      expect.soft(await scrollsSideways(page), view).toBe(false);
    };
    await expectOdds(page, /Exact/);
    await check("Write");

    await page.getByRole("link", { name: "Balance it" }).click();
    await page.getByRole("slider", { name: "heroHit" }).fill("0.8");
    await expectOdds(page, /Exact/);
    await check("Measures");
    for (const name of ["Sweep", "Levers"]) {
      await page.getByRole("tab", { name }).click();
      await page.getByRole("img", { name: /^brawl: / }).waitFor();
      await page.getByRole("tabpanel").getByText("The figures").click();
      await check(name);
    }
    await page.getByRole("tab", { name: "Target" }).click();
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await page.getByRole("button", { name: "Go back" }).waitFor();
    await check("Target");

    await page.getByRole("tab", { name: "Compare" }).click();
    await page.getByRole("slider", { name: "potions" }).fill("2");
    await page.locator(".findings:not([data-old]) table").waitFor();
    await check("Compare");
    await page.getByRole("tab", { name: "Target" }).click();
    await page.locator(".old-note").waitFor();
    await check("An earlier search");

    await page.getByRole("link", { name: "Play", exact: true }).click();
    await page.locator(".theater").waitFor();
    await check("Play");
  });

  test("a link's bad setting gets a message and is set aside, and the rest stay in force", async () => {
    const page = await open();
    const links = [
      ["#balance/barrel?set.jumpChance=7", "Did you mean 7%?", "75%"],
      ["#balance/barrel?set.jumpChanse=0.1&set.health=2", 'Did you mean "jumpChance"?', "98.4375%"],
      ["#balance/barrel?seed=%E0%A4%A", "The seed must be a number", "75%"],
      ["#balance/barrel?preset=hard", 'Unknown preset "hard"', "75%"],
    ];
    for (const [link, cause, chance] of links) {
      await page.goto(new URL(link, page.url()).href);
      await page.getByRole("alert").getByText(cause).waitFor();
      await expectOdds(page, `${chance} win Exact`);
      await page.getByRole("button", { name: "Drop it" }).click();
      await page.waitForURL(/#balance\/barrel(\?set\.health=2)?$/);
    }

    await page.goto(new URL("#balance/barre", page.url()).href);
    await page.getByRole("alert").getByText('Did you mean "barrel"?').waitFor();
    await page.waitForURL(/#play\/zombie$/);
    await page.goto(new URL("#write/file", page.url()).href);
    await page.getByRole("alert").getByText("none is being served").waitFor();
  });

  test("names are shown as text, and a link carries no code", async () => {
    const name = "<i>slanted</i>";
    const draft = coinGame().replaceAll(/"(coins|win)"/g, JSON.stringify(name));
    const page = await open(`#balance/draft?code=${encodeURIComponent(coinGame({ heads: 1 }))}`, { draft });
    await expectOdds(page, `25% ${name} Exact`);
    await page.getByRole("tab", { name: "Sweep" }).click();
    await page.locator(".chart").getByText(`${name}: chance of ${name}`).waitFor();
    expect(await page.locator("i").count()).toBe(0);
    await page.waitForURL(/#balance\/draft$/);
  });

  test("the browser's Back undoes a link, and no edit", async () => {
    const page = await open("#play/barrel");
    const chance = page.getByRole("textbox", { name: "jumpChance" });
    await page.getByRole("link", { name: "Balance" }).click();
    await chance.fill("10%");
    await page.getByRole("link", { name: "Play these rules" }).click();
    await page.getByText("House rules").waitFor();
    await page.goBack();
    await expectOdds(page, "19% win Exact");

    await page.goto(new URL("#balance/barrel?set.jumpChance=0.2", page.url()).href);
    await expectOdds(page, "36% win Exact");
    await page.goBack();
    await expectOdds(page, "19% win Exact");
    await page.goBack();
    await page.getByText("jumpChance=10%").waitFor();
  });

  test("each game keeps its rules while another is on show", async () => {
    const page = await open("#balance/barrel?set.jumpChance=10%25");
    await expectOdds(page, "19% win Exact");
    await page.getByRole("link", { name: "Duel" }).click();
    await expectOdds(page, /attacker Exact/);
    await page.getByRole("link", { name: "Barrel" }).click();
    await expectOdds(page, "19% win Exact");
  });
});
