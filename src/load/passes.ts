import { exposeVariables } from "./expose-variables.js";
import { addMeetingPoints } from "./meeting/pass.js";
import type { Pass } from "./parsed-file.js";
import { guardSlips } from "./slips/pass.js";

/** What is done to each of the user's files, in order. Where two wrap the same range, the later is outside. */
export const PASSES: readonly Pass[] = [exposeVariables, addMeetingPoints, guardSlips];
