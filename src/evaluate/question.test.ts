import { expect, test } from "vitest";
import { barrel } from "../games/index.js";
import { balance } from "../studies/balance.js";
import { sweep } from "../studies/sweep.js";
import { odds } from "./odds.js";

test("a rule given as an option is refused, not ignored", async () => {
  await expect(odds(barrel, { jumpChance: 0.1 })).rejects.toThrow("Write { rules: { jumpChance: … } }");
});

test.each([sweep, balance])("a study with no options says what it needs", async (study) => {
  await expect(study(barrel)).rejects.toThrow("Say what to vary");
});
