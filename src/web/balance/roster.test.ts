import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { fairfight, scratchFolder } from "../../cli/test-runner.js";
import { accessibilityFaults, describeInBrowser, scrollsSideways } from "../testing/browser.js";
import { expectOdds, expectText } from "../testing/odds.js";

// Each side wins in proportion to its might, so a unit's score against another is its share of their sum.
const GAME = `import { defineGame, rule } from "fairfight";
import units from "./units.csv";

export default defineGame({
  name: "tug",
  rules: { a: rule.unit(units), b: rule.unit(units, "Elf") },
  outcomes: ["left", "right"],
  start: ({ a, b }) => ({
    end: undefined,
    step({ dice }) {
      this.end = dice.chance(a.might / (a.might + b.might)) ? "left" : "right";
    },
    outcome() {
      return this.end;
    },
  }),
});`;
const SHEET = "name;might;motto\r\nOgre;60;Smash\r\nElf;20;Hush\r\n<b>Imp</b>;20;Boo\r\n";

describeInBrowser("a roster, in a page from disk", (open) => {
  async function openRoster(options) {
    const cwd = scratchFolder({ "tug.ts": GAME, "units.csv": SHEET });
    expect(fairfight("web tug.ts --out tug.html", { cwd }).stderr).toBe("");
    const page = await open(pathToFileURL(join(cwd, "tug.html")).href, options);
    await expectOdds(page, "75% left Exact");
    return page;
  }

  async function downloadedSheet(page) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the sheet").click()]);
    expect(file.suggestedFilename()).toBe("units.csv");
    return readFileSync(await file.path(), "utf8");
  }

  test("has a box for each cell and no sliders, and its matchups and its sheet follow an edit", async () => {
    const page = await openRoster({ viewport: { width: 375, height: 700 } });
    await page.getByRole("tab", { name: "Matchups" }).click();
    await expectText(page, ".findings h2", /^Ogre is too strong: it scores 75\.0%/);
    await page.getByRole("textbox", { name: "Elf.might" }).fill("180");
    await page.keyboard.press("Enter");
    await expectText(page, ".findings:not([data-old]) tr", "Elf82.5%100%75%90%");
    await page.getByTitle("<b>Imp</b> against Elf").click();
    await expectOdds(page, "10% left Exact");
    await expectText(page, ".subject", "<b>Imp</b> (a) against Elf (b)");
    expect((await page.locator(".headline").boundingBox()).y).toBeGreaterThan(0);

    expect(await downloadedSheet(page)).toBe(SHEET.replace("Elf;20", "Elf;180"));
    expect(await page.getByRole("slider").count()).toBe(0);
    expect(await scrollsSideways(page)).toBe(false);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("takes --roster, and hands Excel's file back as it came, with what it can't hold", async () => {
    const save = (might) => Buffer.from(`name;might\r\nGuerrière;${might}\r\nElf;20\r\nOx;10\r\n`, "latin1");
    const cwd = scratchFolder({ "tug.ts": GAME, "units.csv": SHEET, "excel.csv": save(80) });
    expect(fairfight("web tug.ts --roster excel.csv --out tug.html", { cwd }).status).toBe(0);
    const page = await open(pathToFileURL(join(cwd, "tug.html")).href);
    await expectOdds(page, "80% left Exact");
    await page.getByText(/^excel\.csv was read as .*, which gives "Guerrière"/).waitFor();
    await page.getByRole("textbox", { name: "Guerrière.might" }).fill("90");
    await page.keyboard.press("Enter");
    await page.getByRole("combobox", { name: "b", exact: true }).selectOption("Ox");
    await expectOdds(page, "90% left Exact");

    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the sheet").click()]);
    expect(readFileSync(await file.path())).toEqual(save(90));
    await page.getByText("These figures also need b=Ox.").waitFor();
  });

  test("comes back from the editor in the encoding that it went in with", async () => {
    const buffer = Buffer.from("\ufeffname\tmight\r\nÉpée\t80\r\nElf\t20\r\n", "utf16le");
    const page = await open("#write", { draft: GAME });
    await page.getByLabel("Choose or drop a file").setInputFiles({ name: "units.csv", mimeType: "", buffer });
    await expectOdds(page, "80% left Exact");
    const downloaded = async () => {
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the sheet").click()]);
      return readFileSync(await file.path());
    };
    expect(await downloaded()).toEqual(buffer);
    await page.getByRole("link", { name: "Balance it" }).click();
    await page.getByRole("textbox", { name: "Elf.might" }).waitFor();
    expect(await downloaded()).toEqual(buffer);
  });

  test("is balanced in only some of its rows", async () => {
    const page = await openRoster();
    await page.getByRole("tab", { name: "Target" }).click();
    await page.getByRole("combobox", { name: "Make" }).selectOption("left");
    await page.getByRole("textbox", { name: "Come to" }).fill("50%");
    await page.getByRole("textbox", { name: "Only in the rows" }).fill("e*");
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await page.getByRole("button", { name: "In use" }).waitFor();
    expect(await downloadedSheet(page)).toBe(SHEET.replace("Elf;20", "Elf;60"));
  });

  test("is balanced by the column, and Go back restores it", async () => {
    const page = await openRoster();
    await page.getByRole("tab", { name: "Target" }).click();
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await page.getByRole("button", { name: "In use" }).waitFor();
    await expectText(page, ".solutions li", /averages [45]\d\.\d% to [45]\d\.\d%/);

    const mights = [...(await downloadedSheet(page)).matchAll(/;(\d+);/g)].map(([, might]) => Number(might));
    expect(mights).toHaveLength(3);
    for (const [unit, might] of mights.entries()) {
      const [one, other] = mights.toSpliced(unit, 1).map((theirs) => might / (might + theirs));
      expect(Math.abs((one + other) / 2 - 0.5)).toBeLessThanOrEqual(0.05 + 1e-9);
    }
    await page.getByRole("button", { name: "Go back" }).click();
    await expectOdds(page, "75% left Exact");
    expect(await downloadedSheet(page)).toBe(SHEET);
  });

  test("an edit after a search dates its verdict, and outlasts Go back and Use these", async () => {
    const page = await openRoster();
    const box = (unit) => page.getByRole("textbox", { name: `${unit}.might` });
    await box("Ogre").fill("25");
    await page.keyboard.press("Enter");
    await page.getByRole("tab", { name: "Target" }).click();
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await page.getByRole("button", { name: "In use" }).waitFor();
    await expectText(page, ".target-result h2", /^With 1 change, the units meet/);
    await box("Elf").fill("975");
    await page.keyboard.press("Enter");
    await expectText(page, ".old-note", /Elf\.might was 20/);
    expect(await page.getByText("meet the target").count()).toBe(0);

    await page.getByRole("button", { name: "Go back" }).click();
    await expectOdds(page, "2.5% left Exact");
    await page.getByRole("button", { name: "Use these" }).click();
    await page.getByRole("button", { name: "In use" }).waitFor();
    expect(await box("Elf").inputValue()).toBe("975");
  });
});
