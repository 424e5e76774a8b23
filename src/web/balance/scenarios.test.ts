import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { fairfight, scratchFolder } from "../../cli/test-runner.js";
import { accessibilityFaults, describeInBrowser, scrollsSideways } from "../testing/browser.js";
import { expectText } from "../testing/odds.js";

// A gate of strength s falls `force` times in `force` + s.
const GAME = `import { defineGame, rule } from "fairfight";
import gates from "./gates.csv";

export default defineGame({
  name: "gates",
  rules: { level: rule.integer(1, { min: 1, max: 2 }), force: rule.integer(100) },
  outcomes: ["falls", "holds"],
  targets: { falls: "50-80%" },
  scenarios: { strong: {}, weak: { rules: { force: 50 }, targets: { falls: ">=40%" } } },
  start: ({ level, force }) => ({
    end: undefined,
    step({ dice }) {
      this.end = dice.chance(force / (force + gates[level - 1].strength)) ? "falls" : "holds";
    },
    outcome() {
      return this.end;
    },
  }),
});`;

describeInBrowser("scenarios", (open) => {
  test("are checked, and balanced all at once", async () => {
    const cwd = scratchFolder({ "gates.ts": GAME, "gates.csv": "name,strength\nGate 1,50\nGate 2,150\n" });
    expect(fairfight("web gates.ts --out gates.html", { cwd }).stderr).toBe("");
    const page = await open(pathToFileURL(join(cwd, "gates.html")).href, { viewport: { width: 375, height: 700 } });
    await page.getByRole("tab", { name: "Check" }).click();
    await expectText(page, ".findings h2", "Met: all 2 targets.");
    await page.getByLabel("For each").selectOption("level");
    await expectText(page, ".findings h2", "Not met: 2 of 4 targets.");
    await expectText(page, ".findings tr", "weak level=2falls at least 40%25%too lowexact");

    await page.getByRole("tab", { name: "Target" }).click();
    await page.getByRole("checkbox", { name: "force" }).uncheck();
    await page.getByRole("checkbox", { name: "*.strength" }).check();
    await page.getByLabel("Keep the order of size").check();
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await page.getByRole("button", { name: "In use" }).waitFor();
    await expectText(page, ".findings tr", "weak level=150%at least 40%exact");
    const strength = Number(await page.getByRole("textbox", { name: "Gate 2.strength" }).inputValue());
    expect([strength >= 50, strength <= 75]).toEqual([true, true]);
    expect(await scrollsSideways(page)).toBe(false);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole("tab", { name: "Check" }).click();
    await expectText(page, ".findings h2", "Met: all 4 targets.");
  });
});
