import { addMeetingPoints } from "./meeting/pass.js";
import type { Pass } from "./parsed-file.js";

/** What is done to each of the user's files, in order. A later pass wraps outside an earlier one. */
export const PASSES: readonly Pass[] = [addMeetingPoints];
