import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { loaded } from "../../checks/test-games.js";
import { ROOT } from "../../cli/test-runner.js";
import * as library from "../../index.js";
import { SKIRMISH } from "../../learn/saved/test-games.js";
import { accessibilityFaults, describeInBrowser, scrollsSideways } from "../testing/browser.js";
import { coinGame } from "../testing/coin-game.js";
import { expectText } from "../testing/odds.js";

const toss = 'this.isLost = !dice.chance(arguments[0].choice === "careful" ? 1 : 0);';
const draft = coinGame({ toss }).replace("outcome() {", 'choices: () => ["rash", "careful"], outcome() {');

describeInBrowser("players", (open) => {
  test("one is trained, downloaded and taken back, and any strategy takes a skill level", async () => {
    const page = await open("#balance/draft", { draft, viewport: { width: 375, height: 700 } });
    // Two tosses, each of which is careful 9 times in 10.
    await page.getByLabel("Skill").selectOption("80%");
    await expectText(page, ".verdict", /81%/);
    await page.getByRole("tab", { name: "Train" }).click();
    await page.getByRole("button", { name: "Train a player" }).click();
    await expectText(page, ".verdict", /Strategy: \S+-player\.json\./);
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: /^Download/ }).click(),
    ]);
    expect(await scrollsSideways(page)).toBe(false);
    expect(await accessibilityFaults(page)).toEqual([]);

    const other = await open("#balance/draft", { draft });
    await other.getByRole("tab", { name: "Train" }).click();
    const buffer = readFileSync(await file.path());
    const give = (bytes) =>
      other.getByLabel("Open a saved player").setInputFiles({ name: "mine.json", mimeType: "", buffer: bytes });
    await give(buffer.subarray(0, 500));
    await expectText(other, "[role=alert]", /mine.json is damaged/);
    await give(buffer);
    await expectText(other, ".verdict", /Strategy: mine\.json\./);
    await other.reload();
    await expectText(other, ".verdict", /Strategy: mine\.json\./);
  });

  test("one that ships, bundled and minified with its game, chooses as it does in play", async () => {
    const game = await loaded(library, SKIRMISH);
    const saved = readFileSync(new URL("../../learn/saved/skirmish-player.json", import.meta.url), "utf8");
    const shipped = `${SKIRMISH.replace("export default", "const game =")}
      import { SeededDice } from "fairfight";
      import { createPlayer } from "fairfight/player";
      globalThis.choicesOf = (saved, seed) => {
        const [dice, player, choices] = [new SeededDice(seed), createPlayer(game, saved), []];
        Math.random = () => dice.random();
        const fight = game.start({ ogre: 12 }, dice);
        while (!fight.outcome()) fight.step({ dice, choice: (choices[choices.length] = player(fight)) });
        return choices.join("");
      };`;
    const options = { bundle: true, minify: true, write: false, tsconfigRaw: {} };
    const [{ text }] = buildSync({ stdin: { contents: shipped, resolveDir: ROOT }, ...options }).outputFiles;
    expect(text).not.toContain("Swing");
    const page = await open();
    await page.evaluate(text);
    for (const seed of [1, 2, 3, 4, 5]) {
      const lines = [];
      const screen = { say: (line) => lines.push(line) };
      await library.play(game, { strategy: "a.json", savedPlayers: { "a.json": saved }, seed, screen });
      const played = lines.flatMap((line) => /chooses (\d)/.exec(line)?.[1] ?? []).join("");
      expect(await page.evaluate((given) => choicesOf(...given), [saved, seed])).toBe(played);
    }
  });
});
