import { FairfightError } from "../base/error.js";
import { matchName } from "../base/names.js";
import { readSheet } from "./read-sheet.js";
import { isSheetFile, mayBeSheet, type Sheet } from "./sheet.js";

interface SheetFile {
  name: string;
  text: string;
}

/** Which of a game's files a new sheet takes the place of: the sheet with most of its columns, and then of its rows. */
export function sheetReplacedBy<File extends SheetFile>(roster: SheetFile, files: readonly File[]): File {
  const fresh = readSheet(roster.name, roster.text);
  if (!mayBeSheet(roster.name))
    throw new FairfightError(`${roster.name} must end in .csv, .tsv or .txt, to be a roster.`);
  const [first, second] = files
    .filter(({ name }) => isSheetFile(name))
    .map((file) => ({ file, likeness: likeness(readSheet(file.name, file.text), fresh) }))
    .sort((a, b) => b.likeness - a.likeness);
  if (first === undefined) throw noSheetToReplace(roster.name);
  if (first.likeness !== second?.likeness) return first.file;
  throw new FairfightError(
    `${roster.name} is as like ${first.file.name} as ${second.file.name}, so it isn't clear which it replaces.\n` +
      "Change the game's import instead.",
  );
}

function noSheetToReplace(name: string): FairfightError {
  return new FairfightError(
    `The game imports no sheet for ${name} to replace.\nGive it one, as in: import units from "./units.csv";`,
  );
}

function likeness(old: Sheet, fresh: Sheet): number {
  const headings = fresh.columns.map(({ name }) => name);
  const names = new Set(fresh.rows.map(([name]) => name));
  const sharedRows = old.rows.filter(([name]) => names.has(name)).length;
  return old.columns.filter(({ name }) => matchName(name, headings)).length + sharedRows / (names.size + 1);
}
