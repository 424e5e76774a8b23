import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { fairfightJson, scratchFolder } from "../../cli/test-runner.js";
import { accessibilityFaults, describeInBrowser } from "../testing/browser.js";
import { coinGame, SLOW_TOSS, TOSS_LINE } from "../testing/coin-game.js";
import { eventually } from "../testing/host.js";
import { expectOdds } from "../testing/odds.js";

const SHEET_GAME = `import coins from "./coins.csv"; ${coinGame({ heads: "coins[0].heads" })}`;

describeInBrowser("Write", (open) => {
  test("odds follow the code, and the draft survives a reload and gets Balance", async () => {
    const page = await open("#write");
    await expectOdds(page, /win Exact/);
    await write(page, coinGame({ heads: 0.3 }));
    await expectOdds(page, "9% win Exact");

    await page.reload();
    await expectOdds(page, "9% win Exact");
    await page.waitForURL(/#write\/draft$/);
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
    expect(file.suggestedFilename()).toBe("coins.ts");
    expect(readFileSync(await file.path(), "utf8")).toBe(coinGame({ heads: 0.3 }));

    await page.getByRole("link", { name: "Balance it" }).click();
    await page.getByRole("slider", { name: "tosses" }).fill("3");
    await expectOdds(page, "2.7% win Exact");
  });

  test("each kind of fault shows at its line", async () => {
    const page = await open("#write", { draft: coinGame() });
    const faults = [
      ["this.isLost = ) ;", "Unexpected token"],
      ["const twice = 1; const twice = 2;", "'twice' has already been declared"],
      ["this.nothing.here = 1;", "The game threw TypeError"],
      ["dice.chance(60);", "60"],
      ['this.name = "unclosed;', "Unterminated string"],
      ['throw "Out of cheese";', "Out of cheese"],
      ['import("left-pad");', 'not "left-pad"'],
    ];
    for (const [toss, cause] of faults) {
      await write(page, coinGame({ toss }));
      await expectOdds(page, new RegExp(`^Line ${TOSS_LINE}: .*${cause}`));
      await eventually(() => page.locator(".cm-line:has(.cm-lintRange-error)").textContent()).toContain(toss);
    }
    await write(page, `${coinGame().replace("defineGame, rule", "defineGame, rule, roll")}roll();`);
    await expectOdds(page, /^Line 1: .*"fairfight" has no export "roll"/);
    await write(page, coinGame().replace("default defineGame", "default definGame"));
    await expectOdds(page, /^Line 5: .*definGame/);
    await write(page, "const game = 1;");
    await expectOdds(page, /no default export/);
  });

  test("a loop that takes days can be stopped, and mended", async () => {
    const page = await open("#write", { draft: coinGame({ toss: SLOW_TOSS }) });
    await page.getByText("A loop in the code may never end").waitFor();
    expect(page.workers().length).toBeGreaterThan(0);
    await page.getByRole("button", { name: "Stop" }).click();
    await page.getByRole("heading", { name: "Stopped" }).waitFor();
    await eventually(() => page.workers().length).toBe(0);

    await write(page, coinGame());
    await expectOdds(page, "25% win Exact");
  });

  test("code that crashed the page waits to be run again", async () => {
    const page = await open("#write", { draft: coinGame({ toss: SLOW_TOSS }) });
    await page.getByRole("button", { name: "Stop" }).waitFor();
    // What a crash leaves behind is what the storage holds while the code runs.
    await page.waitForFunction(() => localStorage["fairfight.running"]);
    const { origins } = await page.context().storageState();
    await page.reload();
    await page.getByRole("button", { name: "Stop" }).waitFor();
    await page.close();

    const after = await open("#write", { storageState: { cookies: [], origins } });
    await after.getByText("The page closed suddenly").waitFor();
    expect(after.workers()).toEqual([]);
    await write(after, coinGame());
    await expectOdds(after, "25% win Exact");
  });

  test("a second tab, opened while the code runs, doesn't take that for a crash", async () => {
    const page = await open("#write", { draft: coinGame({ toss: SLOW_TOSS }) });
    await page.waitForFunction(() => localStorage["fairfight.running"]);
    const second = await page.context().newPage();
    await second.goto(page.url());
    await second.getByRole("button", { name: "Stop" }).waitFor();
    expect(await second.getByText("The page closed suddenly").count()).toBe(0);
  });

  test("drafts are added, named and deleted, and none replaces another", async () => {
    const page = await open("#write");
    const names = () => draftNames(page);
    for (const example of ["roll-and-keep", "brawl", "roll-and-keep"]) {
      await page.getByLabel("Start from an example").selectOption(example);
      // The published chance that ten exploding d10s, keeping five, reach 60 is 0.097817578427.
      await expectOdds(page, example === "brawl" ? /win Exact/ : /^9\.78176% .* (Exact|Bounded)/);
    }
    await write(page, coinGame());
    page.once("dialog", (dialog) => dialog.accept("Tosses"));
    await page.getByRole("button", { name: "Rename" }).click();
    await page.getByRole("button", { name: "Copy" }).click();
    await eventually(names).toEqual(["brawl", "Tosses", "Tosses 2"]);

    page.once("dialog", (dialog) => dialog.accept());
    await page.waitForFunction(() => document.querySelector("[aria-label=Draft]").selectedIndex === 2);
    await page.getByRole("button", { name: "Delete" }).click();
    await page.reload();
    await eventually(names).toEqual(["brawl", "Tosses"]);
    await page.getByLabel("Draft", { exact: true }).selectOption("Tosses");
    await expectOdds(page, "25% win Exact");
  });

  test("the cursor and the undo history outlast another view", async () => {
    const page = await open("#write", { draft: coinGame() });
    await page.getByRole("textbox", { name: "The game's code" }).click();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText("// one");
    await page.getByRole("link", { name: "Balance it" }).click();
    await page.getByRole("slider", { name: "tosses" }).waitFor();
    await page.getByRole("link", { name: "Write" }).click();
    await page.locator(".cm-focused").waitFor();

    const code = () => page.evaluate(() => localStorage["fairfight.draft"]);
    await page.keyboard.insertText(" two");
    await eventually(code).toBe(`${coinGame()}// one two`);
    for (const _ of [1, 2]) await page.keyboard.press("ControlOrMeta+z");
    await eventually(code).toBe(coinGame());
  });

  test("tuned values outlast an edit, and a renamed rule's value can be handed on", async () => {
    const page = await open("#balance/draft?set.tosses=3&set.heads=0.1", { draft: coinGame() });
    await expectOdds(page, "0.1% win Exact");
    await page.getByRole("link", { name: "Write" }).click();
    await write(page, coinGame().replaceAll("heads", "luck"));
    await expectOdds(page, "25% win Exact");
    await page.getByRole("link", { name: "Balance it" }).click();
    await expectOdds(page, "12.5% win Exact");
    await page.getByLabel("Give the value of heads to").selectOption("luck");
    await expectOdds(page, "0.1% win Exact");
  });

  test("a sheet can be pasted, dropped or chosen, and is kept", async () => {
    const draft = SHEET_GAME;
    const page = await open("#write", { draft });
    await expectOdds(page, /^Line 1: .*coins\.csv/);
    const give = (kind, text, fileName) =>
      page.locator(".cm-content").evaluate(
        (editor, [kind, text, fileName]) => {
          const data = new DataTransfer();
          if (fileName) data.items.add(new File([text], fileName));
          else data.setData("text/plain", text);
          const details = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
          editor.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, details));
        },
        [kind, text, fileName],
      );
    await give("paste", "name\theads\r\nPenny\t30%\r\n");
    await expectOdds(page, "9% win Exact");

    page.on("dialog", (dialog) => dialog.accept());
    await give("drop", "\ufeffname;heads\nPenny;0,2\n", "coins.csv");
    await expectOdds(page, "4% win Exact");
    await page
      .getByLabel("Choose or drop a file")
      .setInputFiles({ name: "coins.xlsx", mimeType: "", buffer: Buffer.from("PK") });
    await page.getByRole("alert").getByText("CSV").waitFor();
    await page.reload();
    await expectOdds(page, "4% win Exact");
    expect(await page.evaluate(() => localStorage["fairfight.draft"])).toBe(draft);
  });

  test("a download holds the sheets, works on the command line, and opens again as a draft of its own", async () => {
    const page = await open("#write", { draft: SHEET_GAME.replace('"coins"', `"Dragon's Lair"`) });
    await drop(page, ".cm-content", { "coins.csv": "name,heads\nÉcu,30%\n" });
    await expectOdds(page, "9% win Exact");
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download", { exact: true }).click(),
    ]);
    expect(file.suggestedFilename()).toBe("Dragon's Lair.zip");
    const zip = readFileSync(await file.path());
    const cwd = scratchFolder(unzipSync(zip));
    expect(fairfightJson(["odds", "Dragon's Lair.ts"], { cwd }).outcomes.win.probability).toBeCloseTo(0.3 ** 2, 12);

    await write(page, coinGame());
    await expectOdds(page, "25% win Exact");
    await drop(page, ".cm-content", { "Dragon's Lair.zip": zip });
    await expectOdds(page, "9% win Exact");
    await drop(page, "header", { "lucky.ts": `\ufeff${coinGame({ heads: 0.9 })}` });
    await expectOdds(page, "81% win Exact");
    // Unzipped, it is the same draft.
    await page
      .getByLabel("Choose or drop a file")
      .setInputFiles(["Dragon's Lair.ts", "coins.csv"].map((name) => join(cwd, name)));
    await expectOdds(page, "9% win Exact");
    expect(await draftNames(page)).toEqual(["Dragon's Lair", "Dragon's Lair 2", "lucky"]);
    expect(await page.evaluate(() => localStorage["fairfight.draft"])).toBe(coinGame());
  });

  test("a zipped folder opens, and a file that can't is refused and changes nothing", async () => {
    const page = await open("#write", { draft: coinGame() });
    await expectOdds(page, "25% win Exact");
    for (const [name, content, cause] of [
      ["game.zip", "Not a zip", "damaged"],
      ["photos.zip", zipSync({ "a.png": strToU8("") }), "holds no game"],
      ["rules.pdf", "%PDF", "Can't open rules.pdf"],
    ]) {
      await drop(page, ".cm-content", { [name]: content });
      await page.getByRole("alert").getByText(cause).waitFor();
    }
    const folder = { "my/game.ts": SHEET_GAME, "my/coins.csv": "name,heads\nPenny,0.2", "__MACOSX/my/._game.ts": "\0" };
    const zip = zipSync(Object.fromEntries(Object.entries(folder).map(([path, text]) => [path, strToU8(text)])));
    await drop(page, ".cm-content", { "my.zip": zip });
    await expectOdds(page, "4% win Exact");
    expect(await draftNames(page)).toEqual(["coins", "game"]);
    expect(await page.evaluate(() => localStorage["fairfight.draft"])).toBe(coinGame());
  });

  test("the open sheet's box takes a paste at once, and a dropped file in any of Excel's encodings", async () => {
    const page = await open("#write", { draft: SHEET_GAME, permissions: ["clipboard-write"] });
    const paste = async (text) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.keyboard.press("ControlOrMeta+v");
    };
    const box = page.getByLabel("The sheet coins.csv");
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Paste a sheet" }).click();
    await box.waitFor();
    await paste("name,heads\nPenny,30%");
    await expectOdds(page, "9% win Exact");

    await page.getByRole("button", { name: "coins.csv" }).click();
    await box.waitFor({ state: "detached" });
    await page.getByRole("textbox", { name: "The game's code" }).click();
    await page.getByRole("button", { name: "coins.csv" }).click();
    await box.waitFor();
    await paste("name,heads\nPenny,40%");
    await expectOdds(page, "16% win Exact");

    await drop(page, "textarea", { "coins (1).csv": "name,heads\nPenny,10%" });
    await expectOdds(page, "1% win Exact");
    await drop(page, "textarea", { "unicode.txt": Buffer.from("\ufeffname\theads\r\nÉcu\t20%\r\n", "utf16le") });
    await expectOdds(page, "4% win Exact");
    expect(await box.inputValue()).toContain("Écu");
    expect(await page.evaluate(() => localStorage["fairfight.draft"])).toBe(SHEET_GAME);
  });

  test("drafts that were stored open whole, and keys typed in their list stay there", async () => {
    const page = await open("#write", { draft: coinGame() });
    await expectOdds(page, "25% win Exact");
    const stored = {
      "fairfight.draftm1": SHEET_GAME,
      "fairfight.detailsm1": JSON.stringify({ name: "Penny", sheets: { "coins.csv": "name,heads\nPenny,30%" } }),
      "fairfight.draftm2": coinGame({ heads: 0.9 }),
      "fairfight.detailsm2": JSON.stringify({ name: "Lucky", sheets: {} }),
    };
    await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
    await page.reload();
    const list = page.getByLabel("Draft", { exact: true });
    await list.focus();
    for (const [key, odds] of [
      ["ArrowDown", 9],
      ["ArrowUp", 25],
      ["ArrowDown", 9],
      ["l", 81],
    ]) {
      await page.keyboard.press(key);
      await expectOdds(page, `${odds}% win Exact`);
    }
    expect(await list.evaluate((select) => select === document.activeElement)).toBe(true);
    expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject({
      ...stored,
      "fairfight.draft": coinGame(),
    });
  });

  test("a misspelt name in narration is marked, and the odds stand", async () => {
    const toss = 'this.isLost = !dice.chance(rules.heads); say?.("Left: " + lfet);';
    const page = await open("#write", { draft: coinGame({ toss }).replace("{ dice }", "{ dice, say }") });
    await expectOdds(page, "25% win Exact");
    await eventually(() => page.locator(".cm-line:has(.cm-lintRange)").textContent()).toContain(toss);
    await page
      .getByLabel("Odds", { exact: true })
      .getByText(/Play will stop.*lfet is not defined/)
      .waitFor();
  });

  test("a new draft works, examples say what they are, and completions come with help", async () => {
    const page = await open("#write", { draft: coinGame() });
    await page.getByRole("option", { name: /^death-saves – \w+ / }).waitFor({ state: "attached" });
    await page.getByRole("button", { name: "New draft" }).click();
    // Three hits before two misses: at least three of four fair tosses.
    await expectOdds(page, `${(100 * 5) / 16}% win Exact`);
    expect(await draftNames(page)).toEqual(["coins", "my-game"]);

    const offer = (name) => page.getByRole("listbox").getByRole("option", { name });
    await page.getByRole("textbox", { name: "The game's code" }).click();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.type("const pile = new Dec");
    await offer(/^Deck.*needs no shuffling/).click();
    await page.keyboard.type("([1, 2]); const take = () => pile.");
    await offer(/^draw.*at random/).waitFor();
    await expectOdds(page, /^Line \d+: /);
    expect(await accessibilityFaults(page)).toEqual([]);
    await offer(/^size.*How many cards/).click();
    await eventually(() => page.locator(".cm-content").innerText()).toMatch(/=> pile\.size\s*$/);
    const codes = () => page.evaluate(() => Object.values(localStorage).join("\n"));
    await eventually(codes).toContain('import { Deck, defineGame, rule } from "fairfight";');
  });

  test("on a phone, a fault is in sight of the editor", async () => {
    const draft = coinGame({ toss: "this.isLost = ) ;" });
    const page = await open("#write", { draft, viewport: { width: 375, height: 667 } });
    const { y, height } = await page.locator(".code-fault").boundingBox();
    expect(y + height).toBeLessThan(667);
  });
});

async function write(page, code) {
  await page.getByRole("textbox", { name: "The game's code" }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

function draftNames(page) {
  return page.getByLabel("Draft", { exact: true }).locator("option").allTextContents();
}

async function drop(page, selector, files) {
  const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  await page.locator(".cm-content").waitFor();
  await page.locator(selector).evaluate((target, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    target.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
  }, contents);
}
