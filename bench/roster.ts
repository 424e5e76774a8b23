// How long a table of matchups takes, and balancing it.
import { readFileSync, writeFileSync } from "node:fs";
import { printTable, ratioRow, timeFairfight, timeSiegeByHand } from "./measure.js";

const GAME = "bench/roster/fleets.ts";
const THIRTY = ".bench/thirty-ships.csv";

export function benchRoster(): void {
  const [headings, ...ships] = readFileSync("bench/roster/fleets.csv", "utf8").trim().split("\n");
  // Five marks of each ship, each with one more point of hull.
  const marks = [0, 1, 2, 3, 4].flatMap((mark) =>
    ships.map((ship) => {
      const [name, price, hull, ...rest] = ship.split(",");
      return [mark === 0 ? name : `${name} ${mark + 1}`, price, Number(hull) + mark, ...rest].join(",");
    }),
  );
  writeFileSync(THIRTY, [headings, ...marks].join("\n"));

  const byHand = timeSiegeByHand();
  const six = timeFairfight(`matchups ${GAME}`, 5);
  const thirty = timeFairfight(`matchups ${GAME} --roster ${THIRTY}`, 1);
  // A search that finds no solution exits with 1, which fails the bench.
  const balanced = timeFairfight(`balance ${GAME} --target averages=45%..55% --vary *.hull --vary *.aim --seed 1`, 3);
  printTable(
    ["Work", "Time", "Baseline", "Its time", "Ratio", "Target"],
    [
      [...ratioRow("Matchups of 6 units", six, "The siege by hand", byHand), "15×"],
      [...ratioRow("Balancing them, by two columns", balanced, "The siege by hand", byHand), "200×"],
      [...ratioRow("Matchups of 30 units", thirty, "Matchups of 6 units", six), "35×"],
    ],
  );
}
