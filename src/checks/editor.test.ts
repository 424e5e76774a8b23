import { test } from "vitest";
import { describeInBothBrowsers } from "../web/testing/browser.js";
import { expectText } from "../web/testing/odds.js";
import { gameSource } from "./test-games.js";

const toss = (top, step) =>
  gameSource({
    top,
    fight: `side: 0, step({ dice }) { ${step} this.side = dice.chance(0.5) ? 1 : 2; },
      outcome() { return [undefined, "win", "lose"][this.side]; },`,
  });

describeInBothBrowsers("the editor gives a slip its line", (open) => {
  test.each([
    ["a NaN", toss("", "this.gold += 1;"), /Line 8: The field gold became NaN/],
    ["a leak", toss("let luck = 0;", "dice.chance(luck++ ? 0.1 : 0.2);"), /Line 2: luck keeps/],
    ["a stack overflow", toss("const again = () => 1 + again();", "again();"), /Line 2: .*calls itself without end/s],
  ])("%s", async (_, draft, problem) => {
    await expectText(await open("#write", { draft }), "main", problem);
  });
});
