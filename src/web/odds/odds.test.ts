import { expect, test } from "vitest";
import { describeInBrowser } from "../testing/browser.js";
import { coinGame } from "../testing/coin-game.js";
import { eventually } from "../testing/host.js";
import { expectOdds, expectText } from "../testing/odds.js";
import { PENNIES } from "../testing/pennies-game.js";

const withPart = (part, code = coinGame()) => code.replace("outcomes:", `${part}, outcomes:`);

describeInBrowser("the odds", (open) => {
  test("the verdict follows the game's targets, which a search starts from", async () => {
    const draft = withPart('targets: { win: "80%..90%", "steps > 1": "90%.." }');
    const page = await open("#balance/draft", { draft });
    await expectText(page, ".judgment", "Off target");
    await expectText(page, ".finding", /It is 25%, too low/);
    await page.getByRole("button", { name: "Set a target" }).click();
    await page.getByRole("button", { name: "Balance to the target" }).click();
    await expectText(page, ".judgment", "On target");
    // A second toss comes with the chance of heads, and a win with its square.
    const heads = Number.parseFloat(await page.getByRole("textbox", { name: "heads" }).inputValue()) / 100;
    expect(heads >= 0.9 && heads ** 2 <= 0.9).toBe(true);
  });

  test("steps have an exact distribution, a boolean is a chance, and a tail can be swept", async () => {
    const draft = coinGame().replace("outcome() {", "measures() { return { atOnce: this.left === 2 }; }, outcome() {");
    const page = await open("#balance/draft?set.tosses=3", { draft });
    await page.getByRole("img", { name: "1: 50%, 2: 25%, 3: 25%" }).waitFor();
    await expectText(page, ".distribution figcaption", /^atOncechance 50%/m);
    await expectText(page, ".distribution .note", /median 1, 75th 2, 90th 3/);

    await page.getByRole("tab", { name: "Sweep" }).click();
    await page.getByLabel("Chart").first().selectOption("steps");
    await page.getByLabel("Its").selectOption("chance of over");
    await page.getByLabel("Amount").fill("2");
    // At a chance h of heads, a third toss comes with h², and the mean is 1 + h + h².
    await expectText(page, ".findings:not([data-old]) tr", "30%9%1.39");
    await expectText(page, ".chart", /21 points, all exact/);
  });

  test("a text has its chances, and Fights shows how those with one outcome go", async () => {
    const measures = 'measures() { return { ending: this.left === 2 ? "at once" : "later" }; }, outcome() {';
    const page = await open("#balance/draft?set.tosses=3", { draft: coinGame().replace("outcome() {", measures) });
    await expectText(page, ".distribution .texts div", "at once50%");

    await page.getByRole("tab", { name: "Fights" }).click();
    await page.getByRole("combobox", { name: "Fights" }).selectOption("win");
    await page.getByRole("combobox", { name: "Track" }).selectOption("left");
    await expectText(page, ".findings:not([data-old]) h2", /end in win, which are 12\.5% of all/);
    await expectText(page, ".findings:not([data-old]) tr", "2100%1.001");
    await expectText(page, ".chart", /left in the fights that end in win/);
  });

  test("a fight that never ends is summed up by its rate", async () => {
    const toss = 'this.left = 4 - this.left; if (dice.chance(0.25)) arguments[0].tally("gold", 2);';
    const page = await open("#balance/draft", { draft: coinGame({ toss }) });
    await expectOdds(page, "0.5 a step gold Exact");
  });

  test("a stand-in's figure is a floor, which misses no target", async () => {
    const toss = 'this.isLost = dice.random() > (arguments[0].choice === "good" ? 0.5 : 0.1);';
    const game = coinGame({ toss }).replace("outcome() {", 'choices: () => ["bad", "good"], outcome() {');
    const page = await open("#balance/draft", { draft: withPart('targets: { win: "80%..90%" }', game) });
    await expectText(page, "[aria-busy=false] .judgment", /^Best play wins at least 2[45]%$/);
    await expectText(page, ".finding", /^Target not settled/);
  });

  test("a simulation that is stopped keeps the games that it has played", async () => {
    // A game takes a millisecond, so the whole simulation takes minutes and the first glance has under 2,000.
    const toss =
      "for (const end = performance.now() + 1; performance.now() < end; ); this.isLost = dice.random() < 0.5;";
    const page = await open("#balance/draft?set.tosses=1", { draft: coinGame({ toss }) });
    const games = async (selector) =>
      Number(/[\d,]+(?= (of|games))/.exec(await page.locator(selector).textContent())?.[0].replaceAll(",", ""));
    await eventually(() => games(".work-line")).toBeGreaterThan(2000);
    const played = await games(".work-line");
    await page.getByRole("button", { name: "Stop" }).click();
    await page.getByRole("button", { name: "Start again" }).waitFor();
    expect(await games(".verdict-basis p")).toBeGreaterThanOrEqual(played);
  });

  test("a mirror match is even whatever its third ending is called, and its outcomes have no hues of their own", async () => {
    for (const [third, verdict] of [
      ["draw", "A fair fight"],
      ["stalemate", "About even: red and blue"],
    ]) {
      const draft = coinGame({ toss: `this.end = dice.pick(["red", "red", "blue", "blue", "${third}"]);` })
        .replace('"win", "lose"]', `"red", "blue", "${third}"]`)
        .replace("isLost: false", "end: undefined")
        .replace(/return this.isLost.*/, "return this.end;");
      const page = await open("#balance/draft", { draft });
      await expectOdds(page, "40% red Exact");
      await expectText(page, ".judgment", verdict);
      const colors = await page
        .locator(".outcome-bar span")
        .evaluateAll((parts) => parts.map((part) => getComputedStyle(part).backgroundColor));
      expect(new Set(colors).size).toBe(3);
      // All are violet, which has less green than either red or blue.
      for (const [red, green, blue] of colors.map((color) => color.match(/[\d.]+/g).map(Number)))
        expect(green).toBeLessThan(Math.min(red, blue));
    }
  });

  test("the learned player can be the strategy", async () => {
    const toss = 'this.isLost = !dice.chance(arguments[0].choice === "good" ? 1 : 0.1);';
    const draft = coinGame({ toss }).replace("outcome() {", 'choices: () => ["bad", "good"], outcome() {');
    const page = await open("#balance/draft", { draft });
    await page.getByLabel("Strategy").selectOption("learned");
    await expectText(page, "[aria-busy=false] .verdict-basis p:not([data-old])", /Strategy: learned/);
    await expectOdds(page, /^(100|>99\.\d+)% win/);
  });

  test("a field that may be a secret is asked about, and best is said to see every field", async () => {
    const choosing = (fields) => coinGame().replace("outcome() {", `${fields} choices: () => [1, 2], outcome() {`);
    const page = await open("#balance/draft", { draft: choosing("") });
    await expectText(page, ".verdict-basis p", /everyone sees every field/);
    const draft = choosing("door: dice.between(1, 2),").replace(/start: \(\w*\)/, "start: (rules, dice)");
    await expectText(await open("#balance/draft", { draft }), "main", /Who can see door\?/);
  });

  test("secret picks have a score and an opening mix, and Play tells the rival's pick afterwards", async () => {
    const page = await open("#balance/draft?seed=1", { draft: PENNIES, reducedMotion: "reduce" });
    await expectText(page, ".finding", /score is 0\.333333\. The player opens with left 33\.3%, right 66\.7%/);

    await page.getByRole("link", { name: "Play these rules" }).click();
    await page.getByLabel("Show each choice's odds").check();
    await page.getByRole("button", { name: "Start the game" }).click();
    await expectText(page, ".choice-odds", /take it 33% of the time/);
    expect(await page.getByRole("log").textContent()).not.toMatch(/rival/i);
    await page.getByRole("button", { name: /^left/ }).click();
    await expectText(page, "[role=log] p", /rival.*(left|right)/i);
  });
});
