import { isGame } from "../game/define-game.js";
import { importSheet } from "../rules/roster.js";
import { Watcher } from "../state/watcher.js";
import { Meeting } from "./meeting/runtime.js";
import { Guards } from "./slips/guards.js";

/** What rewritten code calls. Each name is a constant in every file, and is made anew for each copy of a game. */
export const RUNTIMES = {
  $$checks: (): Guards => new Guards(),
  $$meeting: (): Meeting => new Meeting(),
  $$watcher: (): Watcher => new Watcher(isGame),
  $$sheet: (): typeof importSheet => importSheet,
};

export type Runtimes = { readonly [Name in keyof typeof RUNTIMES]: ReturnType<(typeof RUNTIMES)[Name]> };

export function createRuntimes(): Runtimes {
  return Object.fromEntries(Object.entries(RUNTIMES).map(([name, create]) => [name, create()])) as Runtimes;
}
