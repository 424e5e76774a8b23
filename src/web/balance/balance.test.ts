import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fairfightJson, scratchFolder } from "../../cli/test-runner.js";
import { describeInBrowser } from "../testing/browser.js";
import { coinGame, TOSS_LINE } from "../testing/coin-game.js";
import { eventually } from "../testing/host.js";
import { expectOdds, expectText } from "../testing/odds.js";

// Mario gets two jumps, so he wins with the chance 1 − (1 − jumpChance)².
describeInBrowser("Balance", (open) => {
  test("odds follow a slider, and the address and the rules file bring them back", async () => {
    const page = await open("#balance/barrel?seed=7");
    await expectOdds(page, "75% win Exact");
    await page.getByRole("slider", { name: "jumpChance" }).fill("0.2");
    await expectOdds(page, "36% win Exact");
    await page.waitForURL(/#balance\/barrel\?seed=7&set\.jumpChance=0\.2$/);
    await page.reload();
    await expectOdds(page, "36% win Exact");

    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Rules file").click()]);
    expect(JSON.parse(readFileSync(await file.path(), "utf8")).jumpChance).toBe(0.2);
    expect(fairfightJson(["odds", "barrel", "--rules", await file.path()]).outcomes.win.probability).toBeCloseTo(
      0.36,
      9,
    );

    await page.getByRole("link", { name: "Play these rules" }).click();
    await page.waitForURL(/#play\/barrel\?seed=7&set\.jumpChance=0\.2$/);
  });

  test("values are read as people type them, and a bad one changes nothing", async () => {
    const page = await open("#balance/barrel");
    const enter = async (name, text) => {
      await page.getByRole("textbox", { name }).fill(text);
      await page.keyboard.press("Enter");
    };
    await enter("jumpChance", "1 in 10");
    await expectOdds(page, "19% win Exact");
    await enter("jumpChance", "20");
    await expectOdds(page, /Did you mean 20%\?/);
    await expectOdds(page, "19% win Exact");
    await enter("jumpChance", "0,3");
    await expectOdds(page, "51% win Exact");

    await enter("mario", "9");
    await page.getByRole("region", { name: "Odds" }).getByRole("alert").waitFor();
    await page.getByRole("button", { name: "Reset all" }).click();
    await expectOdds(page, "75% win Exact");
  });

  test("a large game shows a simulated figure first, and then the exact one", async () => {
    const siege = "set.people=8&set.gunHit=0.8&set.gunMissDeath=0.05";
    const page = await open(`#balance/zombie?${siege}`);
    await expectOdds(page, /^\d+(\.\d)?% win Simulated$/);
    await expectOdds(page, "49.4276% win Exact");
  });

  test("chances that must sum to 100% slide together", async () => {
    const page = await open("#balance/duel");
    await page.getByRole("slider", { name: "high" }).fill("1");
    // After the warm-up the defender blocks all of the last seven strikes.
    await expectOdds(page, "0% attacker Exact");
    expect(await page.getByRole("textbox", { name: "low" }).inputValue()).toBe("0%");
  });

  test("chances that were set by hand stay as they were set, and a reset keeps the sum", async () => {
    const page = await open("#balance/duel");
    const mix = () =>
      Promise.all(["high", "medium", "low"].map((name) => page.getByRole("textbox", { name }).inputValue()));
    await page.getByRole("slider", { name: "high" }).fill("0.6");
    await page.getByRole("textbox", { name: "medium" }).fill("30%");
    await page.keyboard.press("Enter");
    await eventually(mix).toEqual(["60%", "30%", "10%"]);
    await page.getByRole("button", { name: "Reset high" }).click();
    await eventually(mix).toEqual(["1/3", "30%", "11/30"]);
    await page.getByRole("button", { name: "Reset medium" }).click();
    await eventually(mix).toEqual(["1/3", "1/3", "1/3"]);
  });

  test("the command on the page repeats its odds, with and without the rules file", async () => {
    const rules = "set.people=2&set.nights=2&set.hordeMin=2&set.hordeMax=3";
    const page = await open(`#balance/zombie?preset=campaign&strategy=random&${rules}`);
    await expectOdds(page, /win Exact/);
    const shown = Number.parseFloat(await page.locator(".headline").textContent()) / 100;
    const repeated = async (cwd) => {
      const words = (await page.locator(".command code").textContent()).split(" ").slice(1);
      return fairfightJson(words, { cwd }).outcomes.win.probability;
    };
    expect(await repeated()).toBeCloseTo(shown, 5);

    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Rules file").click()]);
    await page.getByText("--rules zombie-rules.json --strategy random").waitFor();
    expect(await repeated(scratchFolder({ [file.suggestedFilename()]: readFileSync(await file.path()) }))).toBeCloseTo(
      shown,
      5,
    );
  });

  test("a fight that is certain to stall says so", async () => {
    const page = await open("#balance/draft", { draft: coinGame({ toss: "this.left = dice.chance(0.5) ? 2 : 3;" }) });
    await expectText(page, ".outcomes div", /^never ends100%/m);
  });

  test("a sweep, the levers and a target give the known figures, by keyboard alone", async () => {
    const page = await open("#balance/barrel");
    await expectOdds(page, "75% win Exact");
    const rows = async () => {
      await page.getByRole("img", { name: /^barrel: / }).waitFor();
      return page.getByRole("tabpanel").locator("tbody tr").allTextContents();
    };
    await tabTo(page, page.getByRole("slider", { name: "jumpChance" }));
    await page.keyboard.press("ArrowRight");
    await expectOdds(page, "75.99% win Exact");
    await page.keyboard.press("ArrowLeft");

    await tabTo(page, page.getByRole("tab", { name: "Measures" }));
    await page.keyboard.press("ArrowRight");
    // The second jump is needed 7 times in 10.
    expect(await rows()).toContain("30%51%3.7");
    await expectText(page, ".chart", /21 points, all exact/);
    await page.keyboard.press("ArrowRight");
    // A second life gives four more jumps: 1 − 2⁻⁶, and the odds go from 3 to 63.
    await eventually(rows).toContain("health1 → 298.4375%×21");

    await page.keyboard.press("ArrowRight");
    await tabTo(page, page.getByRole("button", { name: "Balance to the target" }));
    await page.keyboard.press("Enter");
    await expectOdds(page, /^(49|50)(\.\d+)?% win Exact$|^51% win Exact$/);
    const found = Number.parseFloat(await page.getByRole("textbox", { name: "jumpChance" }).inputValue());
    expect(Math.abs(found - 100 * (1 - Math.SQRT1_2))).toBeLessThan(0.75);

    await tabTo(page, page.getByRole("button", { name: "Go back" }));
    await page.keyboard.press("Enter");
    await expectOdds(page, "75% win Exact");
  });

  test("a click on a sweep's line sets the rule", async () => {
    const page = await open("#balance/barrel");
    await page.getByRole("tab", { name: "Sweep" }).click();
    await page.locator(".chart circle").nth(4).click();
    await expectOdds(page, "36% win Exact");
  });

  test("a target out of reach is said to be, and leaves the rules alone", async () => {
    const page = await open("#balance/draft", { draft: coinGame() });
    await page.getByRole("button", { name: "Set a target" }).click();
    await page.getByLabel("Come to").fill("90%");
    await page.getByRole("checkbox", { name: "heads" }).uncheck();
    await page.getByRole("checkbox", { name: "tosses" }).check();
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await page.getByRole("heading", { name: "No solution" }).waitFor();
    expect(await page.getByRole("listitem").first().textContent()).toContain("tosses 1");
    await expectOdds(page, "25% win Exact");
  });

  test("a fault that only a sweep's worker meets still has its line", async () => {
    const toss = "this.isLost = !dice.chance(2 * rules.heads);";
    const page = await open("#balance/draft", { draft: coinGame({ toss }) });
    await page.getByRole("tab", { name: "Sweep" }).click();
    await expectOdds(page, new RegExp(`^Line ${TOSS_LINE}: `, "m"));
  });
});

async function tabTo(page, control) {
  await control.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reached ${control}`);
}
