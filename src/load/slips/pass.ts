import type { Pass } from "../parsed-file.js";
import { traceAt } from "../place.js";
import { countLaps } from "./endless-loops.js";
import { guardMisspeltReads } from "./misspelt-reads.js";
import { guardNanWrites } from "./nan-writes.js";
import { rejectBusyNarration } from "./narration.js";

/** Guards the places where a slip would pass unseen, or be seen without its line. The guards call `$$checks`. */
export const guardSlips: Pass = (file, files) => {
  rejectBusyNarration(file, files);
  guardMisspeltReads(file, files);
  guardNanWrites(file);
  countLaps(file);
  for (const node of file.nodes) {
    if (node.type !== "ThrowStatement") continue;
    file.wrap(node.argument, " $$checks.thrown((", `), ${JSON.stringify(traceAt(file, file.lineOf(node)).stack)})`);
  }
};
