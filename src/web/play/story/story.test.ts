import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../cli/test-runner.js";
import { describeInBrowser, scrollsSideways } from "../../testing/browser.js";

describeInBrowser("A game with no scene of its own", (open) => {
  test("says what it is, and shows the table, before its first decision", async () => {
    const draft = readFileSync(join(ROOT, "examples/deckbuilder.ts"), "utf8");
    const page = await open("#play/draft?seed=1", { draft, viewport: { width: 1280, height: 720 } });
    await page.getByRole("button", { name: "Start the game" }).click();
    const table = page.getByLabel("What you can see");
    await table.getByText("33 health, about to jab").waitFor();
    expect(await table.innerText()).toContain("Slash costs 1: 5 damage");
    expect(await page.locator(".page").innerText()).toMatch(/^Spend each turn's two energy/);
    const slash = page.getByRole("button", { name: "Slash" });
    const { y, height } = await slash.boundingBox();
    expect(y + height).toBeLessThan(720);

    await slash.click();
    await table.getByText("28 health, about to jab").waitFor();
    await page.setViewportSize({ width: 375, height: 700 });
    expect(await scrollsSideways(page)).toBe(false);
  });
});
