import fc from "fast-check";
import { expect, test } from "vitest";
import { readSheet } from "./read-sheet.js";
import { writeSheet } from "./write-sheet.js";

const read = (text) => readSheet("units.csv", text);
const tableOf = (text) => {
  const { columns, rows } = read(text);
  return [columns.map(({ name, kind }) => `${name}:${kind}`), ...rows];
};
const column = (separator, ...cells) =>
  read([`name${separator}x`, ...cells.map((cell, row) => `u${row}${separator}"${cell}"`)].join("\n")).rows.map(
    ([, x]) => x,
  );

const CLEAN = [
  ["name:text", "hp:integer", "hit:chance", "prey:text"],
  ["Épée", 1200, 0.7, "Ox"],
  ["Ox", 9, 0.65, ""],
];

const SPELLINGS = {
  plain: "name,hp,hit,prey\nÉpée,1200,0.7,Ox\nOx,9,0.65,\n",
  "a BOM and Windows line ends": "\ufeffname,hp,hit,prey\r\nÉpée,1200,0.7,Ox\r\nOx,9,0.65,\r\n",
  "semicolons and decimal commas": "name;hp;hit;prey\nÉpée;1.200;0,7;Ox\nOx;9;0,65;",
  "decimal commas in quotes": 'name,hp,hit,prey\nÉpée,1.200,"0,7",Ox\nOx,9,"0,65",',
  "percents and thousands": 'name,hp,hit,prey\nÉpée,"1,200",70%,Ox\nOx,9,65.00%,',
  "French spaces": "name;hp;hit;prey\nÉpée;1\u202f200;70\u00a0%;Ox\nOx;9;65,0 %;",
  tabs: "name\thp\thit\tprey\nÉpée\t1200\t.7\tOx\nOx\t9\t.65\n",
  "a stated separator": "sep=|\nname|hp|hit|prey\nÉpée|1200|0.7|Ox\nOx|9|0.65|",
  "a title and empty rows":
    "Units, spring;;;\nby Ana;v3;;\n;;;\nname;hp;hit;prey\n\nÉpée;1200;0,7;Ox\n;;;\nOx;9;0,65;\n;;;",
  "subtitles, a margin and notes": ",name,hp,hit,prey,,\n,Foot,,,,,\n,Épée,1200,0.7,Ox,,nerf?\n,Ox,9,0.65,,,ok\n",
  "an empty corner": ",hp,hit,prey\nÉpée,1200,0.7,Ox\nOx,9,0.65,",
  "quotes, spaces and loose accents":
    '"name","hp","hit", prey \r"E\u0301pe\u0301e ","1200","0.7","Ox"\r Ox, 9 ,0.65,""',
  "a row of totals": "name,hp,hit,prey\nÉpée,1200,0.7,Ox\nOx,９,０．６５,\nTotal,1209,1.35,",
  "the names in a later column": "hp,hit,name,prey\n1200,0.7,Épée,Ox\n9,0.65,Ox,",
  currency: "name,hp,hit,prey\nÉpée,$1200.00,0.7,Ox\nOx,$9.00,0.65,",
};

test.each(Object.entries(SPELLINGS))("a sheet with %s reads as the clean one, and is written as it was", (_, text) => {
  expect(tableOf(text)).toEqual(CLEAN);
  expect(writeSheet(read(text), read(text).rows)).toBe(text);
});

test.each(Object.entries(SPELLINGS))("any values written to a sheet with %s read back", (_, text) => {
  const row = fc.tuple(
    fc.integer({ min: -5, max: 200_000 }),
    fc.integer({ min: 0, max: 1000 }).map((count) => count / 1000),
    fc.constantFrom("=1+1", "'=x", "@a", "+1 Sword", 'a "b"; c, d', "'tis", ""),
  );
  const property = fc.property(row, row, (...cells) => {
    const rows = cells.map((own, at) => [CLEAN[at + 1][0], ...own]);
    expect(read(writeSheet(read(text), rows)).rows).toEqual(rows);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a changed cell is spelt as the old one was", () => {
  const sheet = read('\ufeffArmy;;;;\r\nname;hp;hit;cost;flies\r\nA;"10";70,0%;2,50 €;NO\r\nB;12;0,5;3,00 €;YES\r\n');
  const rows = [
    ["A", 11, 0.65, 4, true],
    ["B", 12, 0.125, 3, true],
  ];
  expect(writeSheet(sheet, rows)).toBe(
    '\ufeffArmy;;;;\r\nname;hp;hit;cost;flies\r\nA;"11";65,0%;4,00 €;YES\r\nB;12;0,125;3,00 €;YES\r\n',
  );
});

test("text that would run as a formula is written as text, and reads back the same", () => {
  const sheet = read('=title\nname,bonus\n=SUM(A1),-2\n"@a,b",+3\n-2+3+cmd,0\n');
  const written = writeSheet(sheet, sheet.rows);
  expect(written).toBe(`'=title\nname,bonus\n'=SUM(A1),-2\n"'@a,b",+3\n'-2+3+cmd,0\n`);
  expect(read(written).rows.map(([name]) => name)).toEqual(["=SUM(A1)", "@a,b", "-2+3+cmd"]);
});

test("each column has a kind", () => {
  expect(tableOf("level,a,b,c,d,e,f\n1,100%,150%,1.5,2D6 + 1,WAHR,yes\n2,0%,50%,1,3,FALSCH,")).toEqual([
    ["level:integer", "a:chance", "b:number", "c:number", "d:dice", "e:flag", "f:flag"],
    [1, 1, 1.5, 1.5, "2d6+1", true, true],
    [2, 0, 0.5, 1, "3", false, false],
  ]);
});

test.each([
  [",", ["1,250", "900"], [1250, 900]],
  [",", ["1,125", "0,5"], [1.125, 0.5]],
  [",", ["1,125", "2,000,000"], [1125, 2e6]],
  [",", ["1.125", "2"], [1.125, 2]],
  [";", ["1.125", "1.234,5"], [1125, 1234.5]],
  [";", ["33,333%", "50%"], [0.33333, 0.5]],
])("a column settles its cells: %s %j", (separator, cells, values) => {
  expect(column(separator, ...cells)).toEqual(values);
});

test.each(
  [
    ["Title\n\nname,hp,hit\nA,1,0.5\nB,2O,0.5", 'units.csv, row 5, column B (hp) must be a number, not "2O".'],
    ["name,hp,hit\nA,1,0.5\nB,,0.5", "row 3, column B (hp) is empty, but its column holds numbers"],
    [
      "name,hit\nA,70%\nB,65",
      'row 3, column B (hit) must be a chance from 0 to 1 (0% to 100%), not "65". Did you mean 65%?',
    ],
    ["name;hp\nA;1.125\nB;2", 'row 2, column B (hp) is unclear: "1.125" could be 1125 or 1.1250'],
    ["name,hp\nA,#DIV/0!", "row 2, column B (hp) is #DIV/0!"],
    ["name,dice\nA,1d6\nB,2d", "row 3, column B (dice)"],
    ["name,hp\nA,1\nA,2", 'row 3, column A (name): "A" is there twice'],
    ["name,hp,hp\nA,1,2", 'row 1, column C (hp): "hp" is there twice'],
    ["name,hp,cost\nA,1,2\n,1,2", "row 3, column A (name) is empty"],
    ["name,hit,hp\nA,0,7,5\nB,1,5\nC,1,5", "row 2, has more cells than row 1 has headings"],
    ['name,hp\n"A,1\nB,2', "row 2: a cell opens with a quote"],
    ["A,1,2\nB,3,4", "has no headings"],
    ["name,hp\n", "no rows under it"],
    ["\n,,\n", "is empty"],
    ["name,hp\n\ufffdp\ufffde,1", "row 2: this is not UTF-8"],
    ["PK\u0003\u0004\ufffd", "Save the sheet as CSV"],
    [`name,hp\n${Array.from({ length: 2001 }, (_, row) => `u${row},1\n`).join("")}`, "2,001 rows. The limit is 2,000"],
  ].map(([text, message]) => [message, text]),
)("a fault is named: %s", (message, text) => {
  expect(() => read(text)).toThrow(message);
});
