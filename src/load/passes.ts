import { exposeVariables } from "./expose-variables.js";
import { markLines } from "./mark-lines.js";
import { addMeetingPoints } from "./meeting/pass.js";
import type { Pass } from "./parsed-file.js";
import { guardSlips } from "./slips/pass.js";

/**
 * What is done to each of the user's files, in order. Where two wrap the same range, the later is outside. A meeting
 * point drops the value of a statement, so the guards that look at that value go first.
 */
export const PASSES: readonly Pass[] = [exposeVariables, guardSlips, markLines, addMeetingPoints];
