// The targets that are about a whole table of matchups, and about no one report.
import { matchName } from "../base/names.js";
import { contendersIn } from "./contenders.js";
import type { Rules } from "./rule.js";

export type RosterTarget = "averages" | "matchups";

/** Which of them a name means, in a game with units to cross. */
export function rosterTarget(declared: Rules, typed: string): RosterTarget | undefined {
  if (contendersIn(declared) === undefined) return undefined;
  const names: RosterTarget[] = ["averages", "matchups"];
  return matchName(typed, names) ?? matchName(`${typed}s`, names);
}
