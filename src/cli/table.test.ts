import { expect, test } from "vitest";
import { table } from "./table.js";

test("columns line up on the screen, whatever the script", () => {
  // Each of these fills four columns.
  const names = ["hero", "勇者", "용사", "🎲🎲", "cafe\u0301", "⚔️ok", "👩‍🚒ok", "игра"];
  const cells = ["monster", ...names];
  const lines = table([{ cells }, { cells: cells.map(() => "1") }]);
  expect(lines).toEqual(["monster  1", ...names.map((name) => `${name}     1`)]);
});

test("an empty column takes no room, and a short one leaves a gap", () => {
  const columns = [{ cells: ["7"], heading: "short", kind: "figures" }, { cells: ["", ""] }, { cells: ["a", "b"] }];
  expect(table(columns)).toEqual(["short", "    7  a", "       b"]);
});
