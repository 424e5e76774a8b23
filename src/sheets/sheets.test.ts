import fc from "fast-check";
import { expect, test } from "vitest";
import { parseNotation } from "../dice/notation.js";
import { forgetImports, importSheet } from "../rules/roster.js";
import { decodeSheet } from "./encoding.js";
import { readSheet } from "./read-sheet.js";
import { writeSheet } from "./write-sheet.js";

const read = (text) => readSheet("units.csv", text);
const write = async (sheet, rows, file) => Buffer.from(await writeSheet(sheet, rows, file)).toString();
const open = async (bytes, file = "units.csv") => {
  const { text, encoding } = await decodeSheet(file, bytes);
  return readSheet(file, text, encoding);
};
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
  "mixed line ends": 'name,hp,hit,prey\r\n"a note\r\nof\nlines"\nÉpée,1200,0.7,Ox\rOx,9,0.65,\r\n',
  "the least and the greatest":
    "name,hp,hit,prey\nÉpée,1200,0.7,Ox\nOx,9,0.65,\nMin,9,0.65,\nMax,1200,0.7,\nAverage,604.5,0.675,",
  currency: "name,hp,hit,prey\nÉpée,$1200.00,0.7,Ox\nOx,$9.00,0.65,",
};

test.each(Object.entries(SPELLINGS))(
  "a sheet with %s reads as the clean one, and is written as it was",
  async (_, text) => {
    expect(tableOf(text)).toEqual(CLEAN);
    expect(await write(read(text), read(text).rows)).toBe(text);
  },
);

test("whatever is written reads back the same, and every other cell keeps its bytes", async () => {
  const cell = (arbitrary) => fc.option(arbitrary, { freq: 2 });
  const edit = fc.tuple(
    fc.constant(null),
    cell(fc.integer({ min: -5, max: 20_000 })),
    cell(
      fc.oneof(
        fc.nat(1000).map((count) => count / 1000),
        fc.nat(7).map((count) => count / 7),
      ),
    ),
    cell(fc.constantFrom("1d4-1", "-1+d6", "{1d4,1d6}kh1")),
    cell(fc.boolean()),
    cell(fc.constantFrom("=1+1", "'=x", "@a", "+1 Sword", 'a "b"; c, d', "'tis", "two\nlines", "")),
  );
  const style = fc.record({
    separator: fc.constantFrom(",", ";", "\t"),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    storage: fc.constantFrom(["utf8", ""], ["utf8", "\ufeff"], ["utf16le", "\ufeff"], ["latin1", ""]),
    flags: fc.constantFrom(["TRUE", "FALSE"], ["ja", "nein"], ["oui", ""]),
    hit: fc.constantFrom("0.5", "50.0%"),
  });
  const law = fc.asyncProperty(
    style,
    fc.tuple(edit, edit),
    async ({ separator, lineEnd, storage, flags, hit }, edits) => {
      const local = (number) =>
        separator === ";" ? number.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : number;
      const kept = ["Guerrière de la tour", `"${local("1,125")}"`, "1", " 2D6 + 1", flags[0], "=A1"];
      const others = [
        ["Orc", "900", local(hit), "1d4", flags[1], "x"],
        ["Ox", `"${local("2,500")}"`, "0", "1d8", flags[0], ""],
      ];
      const lines = [["name", "hp", "hit", "damage", "flies", "note"], kept, ...others].map((line) =>
        line.join(separator),
      );
      const sheet = await open(Buffer.from(storage[1] + lines.join(lineEnd), storage[0]));
      const rows = sheet.rows.map((cells, row) => cells.map((old, at) => edits[row - 1]?.[at] ?? old));
      const bytes = Buffer.from(await writeSheet(sheet, rows));

      expect(rows[0]).toEqual(["Guerrière de la tour", 1125, 1, "2d6+1", true, "=A1"]);
      expect((await open(bytes)).rows).toEqual(rows);
      const start = Buffer.from(storage[1] + lines.slice(0, 2).join(lineEnd) + lineEnd, storage[0]);
      expect(bytes.subarray(0, start.length)).toEqual(start);
      expect(bytes.subarray(start.length).toString(storage[0])).not.toMatch(new RegExp(`${separator}"?([=+@]|-1\\+)`));
    },
  );
  await fc.assert(law, { seed: 1, numRuns: 300 });
});

test("a changed cell is spelt as the old one was", async () => {
  const sheet = read('\ufeffArmy;;;;\r\nname;hp;hit;cost;flies\r\nA;"10";70,0%;2,50 €;NEIN\r\nB;1.200;0,5;3,00 €;\r\n');
  const rows = [
    ["A", 11, 0.65, 4, true],
    ["B", 12_345, 0.125, 3, false],
  ];
  expect(await write(sheet, rows)).toBe(
    '\ufeffArmy;;;;\r\nname;hp;hit;cost;flies\r\nA;"11";65,0%;4,00 €;JA\r\nB;12.345;0,125;3,00 €;\r\n',
  );
});

test("a sheet that would read back otherwise is not written", async () => {
  await expect(write(read("name,damage\nA,1d6"), [["A", "3"]])).rejects.toThrow('"3" would be 3');
  const western = await open(Buffer.from("name,note\nGuerrière,x", "latin1"));
  await expect(write(western, [["Guerrière", "戦"]])).rejects.toThrow("would not read back the same");
});

test("English prose in UTF-8 is not taken for another encoding", async () => {
  const note = "the king’s men in the hall of the king and the queen";
  expect((await open(Buffer.from(`name,note\nthe king,${note}`))).rows).toEqual([["the king", note]]);
});

test("a FALSE whose letters were misjudged is refused, and not taken for text", () => {
  const text = "name;flies\nA;DOÐRU\nB;YANLIÞ";
  expect(() => readSheet("units.csv", text, "ISO-8859-1")).toThrow("or one of DOĞRU and YANLIŞ");
});

test.each([
  ["Dragon,25,3\nOrc,9,4\nAverage,0,0\nMin,0,0\nMax,0,0", 2],
  ["Dragon,25,3\nOrc,9,4\nMIN,9,3\nMAX,25,4", 2],
  ["Dragon,25,3\nOrc,9,4\nMax,25,4", 2],
  ["Dragon,25,3\nOrc,9,4\nMin,8,3\nMax,25,5", 4],
  ["Dragon,25,3\nOrc,9,4\nMax,30,4\nTotal,64,11", 3],
  ["Minimum,1,1\nAverage,2,2\nMaximum,3,3", 3],
])("%j has %i units", (rows, count) => {
  expect(read(`name,hp,cost\n${rows}`).rows).toHaveLength(count);
});

test("a column of ranges or dates is text, until the game rolls it", () => {
  const [row] = importSheet(read("name,damage,changed\nImp,2-7,03.01.2026"));
  forgetImports();
  expect({ ...row }).toEqual({ name: "Imp", damage: "2-7", changed: "03.01.2026" });
  expect(() => parseNotation(`${row.damage}+1`)).toThrow(/Imp.damage in units.csv is unclear.*Write 1d6\+1/s);
  expect(() => parseNotation(row.changed)).toThrow("is a date");
  expect(parseNotation("2-8").term.value).toBe(-6);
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
  [",", ["1,500%", "900%"], [15, 9]],
  [";", ["ja", "Nein", ""], [true, false, false]],
  [",", ["yes", "-", "-"], [true, false, false]],
  [";", ["SAND", "FALSK"], [true, false]],
  [";", ["sand", "sand", "grass"], ["sand", "sand", "grass"]],
  [";", ["EPÄTOSI", "EPÄTOSI"], [false, false]],
  [";", ["DOĞRU", "yanlış"], [true, false]],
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
    ["name\thp\nA\t1.125\nB\t900", '"1.125" could be 1125 or 1.1250'],
    ["name,hp\nA,1.250\nB,2", '"1.250" could be 1250 or 1.2500'],
    ["name;hp\nA;1,250\nB;2", '"1,250" could be 1250 or 1,2500'],
    ["name,damage\nA,1-3\nB,1d4", "could be a range, or a subtraction.\nWrite 1d3, or -2."],
    ["name,damage\nA,0 – 5\nB,4", "Write 1d6-1,"],
    ["name,damage\nA,2026-01-03\nB,1d4", 'row 2, column B (damage) is a date, "2026-01-03". A spreadsheet makes'],
    ["name,damage\nA,3-Jan\nB,1d4", 'is a date, "3-Jan"'],
    ["name;hp\nA;03.01.2026\nB;4", 'is a date, "03.01.2026"'],
    ["name,hp\nA,25\nB,9\nMax,25", 'row 4, is unclear: "Max" could be a unit, or sum up'],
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
    ["name,hp\n\ufffdp\ufffde,1", "row 2: some letters can't be told"],
    ["PK\u0003\u0004\ufffd", "Save the sheet as CSV"],
    [`name,hp\n${Array.from({ length: 2001 }, (_, row) => `u${row},1\n`).join("")}`, "2,001 rows. The limit is 2,000"],
  ].map(([text, message]) => [message, text]),
)("a fault is named: %s", (message, text) => {
  expect(() => read(text)).toThrow(message);
});
