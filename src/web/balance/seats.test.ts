import { expect, test } from "vitest";
import { accessibilityFaults, describeInBrowser } from "../testing/browser.js";
import { expectOdds, expectText } from "../testing/odds.js";

// Each seat in turn may cast once, and the first catch wins.
const GAME = `import { defineGame, rule } from "fairfight";

const SEATS = ["ann", "bo", "cy"];

export default defineGame({
  name: "anglers",
  rules: { late: rule.chance(0.5), last: rule.chance(0.5) },
  outcomes: [...SEATS, "nobody"],
  faceUp: true,
  start: ({ late, last }) => ({
    turn: 0,
    isCaught: false,
    toMove() { return SEATS[this.turn]; },
    choices: () => ["cast", "nap"],
    step({ dice, choice }) {
      if (choice === "cast" && dice.chance([0.25, late, last][this.turn])) this.isCaught = true;
      else this.turn++;
    },
    outcome() { return this.isCaught ? SEATS[this.turn] : this.turn === 3 ? "nobody" : undefined; },
  }),
});`;

describeInBrowser("Balance with seats", (open) => {
  test("each seat has its own strategy, which the link keeps, and the seats can be evened", async () => {
    const page = await open("#balance/draft", { draft: GAME });
    await expectOdds(page, "25% ann Equilibrium");
    await expectText(page, ".verdict", /The favorite is bo.*No seat could do better/s);
    await page.getByRole("combobox", { name: "ann", exact: true }).selectOption("random");
    await page.waitForURL(/strategy\.ann=random/);
    await page.reload();
    await expectOdds(page, "12.5% ann Equilibrium");
    expect(await page.locator(".command code").textContent()).toContain("--strategy ann=random");
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole("button", { name: "Set a target" }).click();
    await page.getByRole("checkbox", { name: "last" }).check();
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await expectText(page, ".judgment", "A fair table");
  });
});
