import { odds } from "fairfight";
import { expect, test } from "vitest";
import smugglers from "./smugglers.js";

const chances = ({ outcomes }) => ["red", "green", "blue"].map((crew) => outcomes[crew].probability);
const closeTo = (figures) => figures.map((figure) => expect.closeTo(figure, 11));

// Sailing wins at once half the time. One time in six it lands 3, and then the others have one throw each:
// r = 1/2 + 1/24 + b/3, g = 1/12 + r/3, b = 1/24 + g/3.
test("with a cellar of 4, everyone sails", async () => {
  expect(chances(await odds(smugglers, { rules: { cellar: 4 } }))).toEqual(closeTo([61 / 104, 29 / 104, 14 / 104]));
});

test("with a head start of 1, green rows home unless red wins at once", async () => {
  expect(chances(await odds(smugglers, { rules: { cellar: 4, greenStart: 1 } }))).toEqual(closeTo([0.5, 0.5, 0]));
});

test("raids take from the crew that goes first", async () => {
  const [plain, raided] = [
    await odds(smugglers, { rules: { cellar: 9 } }),
    await odds(smugglers, { rules: { cellar: 9, raids: true } }),
  ];
  expect(chances(raided)[0]).toBeLessThan(chances(plain)[0]);
  expect(chances(raided).reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
});

test("a skill level says that the play it slips from is one of perhaps several", async () => {
  const { notices } = await odds(smugglers, { rules: { cellar: 4 }, strategy: "best:80%" });
  expect(notices.join()).toMatch(/Others may be as stable/);
});
