import type { Command } from "commander";

export interface CommandEntry {
  name: string;
  /** Its line in `fairfight --help`. */
  summary: string;
  /** Loads the command's file, whose `declare` adds its description, arguments, flags and action. */
  load(): Promise<{ declare(command: Command): void }>;
}

/** Every command, in the order that help lists them. To add one, write its file in commands/ and list it here. */
export const COMMANDS: readonly CommandEntry[] = [
  { name: "play", summary: "play a game, with narration", load: () => import("./commands/play.js") },
  { name: "odds", summary: "find the chance of each outcome", load: () => import("./commands/odds.js") },
  { name: "simulate", summary: "estimate it by playing many games", load: () => import("./commands/simulate.js") },
  { name: "levers", summary: "rank the rules by their effect", load: () => import("./commands/levers.js") },
  { name: "sweep", summary: "chart the odds along a rule or two", load: () => import("./commands/sweep.js") },
  { name: "balance", summary: "find rule values that meet a target", load: () => import("./commands/balance.js") },
  { name: "check", summary: "see that the targets are met, for CI", load: () => import("./commands/check.js") },
  { name: "explain", summary: "show what good play is", load: () => import("./commands/explain.js") },
  { name: "compare", summary: "show what a patch does", load: () => import("./commands/compare.js") },
  { name: "matchups", summary: "find which unit is too strong", load: () => import("./commands/matchups.js") },
  { name: "train", summary: "train a player, to keep and to ship", load: () => import("./commands/train.js") },
  { name: "roll", summary: "show the chances of some dice", load: () => import("./commands/roll.js") },
  { name: "list", summary: "list the built-in games", load: () => import("./commands/list.js") },
  { name: "rules", summary: "show what can be changed in a game", load: () => import("./commands/rules.js") },
  { name: "init", summary: "write a starter game of your own", load: () => import("./commands/init.js") },
  { name: "web", summary: "open the browser app", load: () => import("./commands/web.js") },
];
