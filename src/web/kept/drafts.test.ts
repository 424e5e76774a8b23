import { expect, test } from "vitest";
import { codeFileName } from "./drafts.js";

test.each([
  [`name: "Dragon's Lair"`, "Dragon's Lair.ts"],
  [String.raw`name: 'Dragon\'s Lair'`, "Dragon's Lair.ts"],
  ["// Mine.\n about: 'x',\n name: `Épée`", "Épée.ts"],
  [`name: '--Orcs: "Us/Them"?'`, "Orcs Us Them.ts"],
  ['name: "???"', "game.ts"],
  ["name: TITLE", "game.ts"],
])("a game with %j is downloaded as %s", (parts, file) => {
  expect(codeFileName(`export default defineGame({ ${parts}, outcomes: ["win"] });`)).toBe(file);
});
