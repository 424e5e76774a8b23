import { expect, test } from "vitest";
import { csvText } from "./csv.js";

test("text stays text in a spreadsheet, and a negative number stays a number", () => {
  const rows = [
    ["=1+1", "-2d6", "@a\nb", "＝1", 'a,"b"'],
    [-1.5, 0, true, undefined, ""],
  ];
  expect(csvText(rows)).toBe(`'=1+1,'-2d6,"'@a\nb",'＝1,"a,""b"""\n-1.5,0,true,,\n`);
});
