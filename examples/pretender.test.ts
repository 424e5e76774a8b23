import { odds } from "fairfight";
import { expect, test } from "vitest";
import pretender from "./pretender.js";

/**
 * The chance of the house about to draw. Each card is drawn afresh, so a turn is a game of its own: the other house
 * picks how often to doubt, and the least of the holder's best replies lies at 0, at 1, or where a card is torn.
 */
function chanceOf(mine, theirs, crown) {
  if (theirs >= crown) return 0;
  const after = (gained, lost) => 1 - chanceOf(theirs + lost, mine + gained, crown);
  const [works, taxes, proves, isCaught] = [
    after(1, 0),
    after(3, 0),
    after(5, 0),
    theirs + 2 >= crown ? 0 : after(0, 2),
  ];
  const reply = (doubts) =>
    Math.max(works, taxes + doubts * (proves - taxes)) / 3 +
    (2 * Math.max(works, taxes + doubts * (isCaught - taxes))) / 3;
  const torn = (taxes - works) / (taxes - isCaught);
  return Math.min(reply(0), reply(1), torn >= 0 && torn <= 1 ? reply(torn) : 1);
}

test.each([2, 5])("with a crown of %d, the bounds hold the value worked out turn by turn", async (crown) => {
  const { low, high } = (await odds(pretender, { rules: { crown } })).outcomes.york;
  expect(low).toBeLessThanOrEqual(chanceOf(0, 0, crown) + 1e-9);
  expect(high).toBeGreaterThanOrEqual(chanceOf(0, 0, crown) - 1e-9);
  expect(high - low).toBeLessThan(1e-3);
});
