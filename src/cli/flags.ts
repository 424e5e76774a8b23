// The arguments and flags that several commands share. Each `add…` declares some, beside the type they arrive as.
import type { Command } from "commander";
import { FairfightError, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { findName } from "../base/names.js";
import { parseCount, requireWithin } from "../base/values.js";
import { resolveSeed } from "../dice/seed.js";
import type { Game } from "../game/define-game.js";
import type { PlayerOptions } from "../game/players.js";
import { baseOf } from "../game/skill.js";
import { readPlayerFile } from "../node/player-file.js";
import type { RuleValue, RuleValues } from "../rules/rule.js";
import { parseRuleValues } from "../rules/rule-values.js";
import { printNotice } from "./messages.js";

export const ROSTER_HELP = "use this sheet in place of the game's own";
export const GAME_HELP = "zombie, barrel, duel, or the path of a game file";

export interface RuleFlags {
  /** For `loadGame`. */
  roster?: string;
  preset?: string;
  rules?: string[];
  set?: string[];
}

/** Adds the GAME argument, and the flags that change its rules. */
export function addGame(command: Command): void {
  command.argument("<game>", GAME_HELP).optionsGroup(RULE_FLAGS).option("--roster <file>", ROSTER_HELP);
  addRuleFlags(command);
}

const RULE_FLAGS = "Rule values (each wins over those above it):";

export function addRuleFlags(command: Command): void {
  command
    .optionsGroup(RULE_FLAGS)
    .option("--preset <name>", "start from one of the game's presets")
    .option("--rules <file>", "read values from a YAML or JSON file", collect)
    .option("--set <rule=value>", "set one rule, as in gunHit=80%; repeats", collect)
    .optionsGroup("Options:");
}

/** What those flags set, checked and under the declared names. It fits the library's options as it is. */
export async function readRuleFlags(game: Game, flags: RuleFlags): Promise<{ preset?: string; rules: RuleValues }> {
  const preset = flags.preset === undefined ? undefined : findName(flags.preset, Object.keys(game.presets), "preset");
  const rules: Record<string, RuleValue> = {};
  for (const path of flags.rules ?? []) {
    const { readRulesFile } = await import("../node/rules-file.js");
    const values = readRulesFile(path, game.rules);
    if (Object.keys(values).length === 0) printNotice({ message: `${path} sets no rule.` });
    Object.assign(rules, values);
  }
  for (const setting of flags.set ?? []) {
    const [, name, value] = /^([^=]*)=(.*)$/s.exec(setting) ?? [];
    if (name === undefined) throw new FairfightError(`--set needs rule=value, not ${quote(setting)}.`);
    Object.assign(rules, parseRuleValues(game.rules, { [name]: value }));
  }
  return { preset, rules };
}

export interface StrategyFlags extends Omit<PlayerOptions, "strategy" | "strategies" | "savedPlayers"> {
  /** Each is a name, or `seat=name`. */
  strategy?: string[];
  /** `explain` has this too. */
  against?: string;
}

export function addStrategyFlags(
  command: Command,
  about = "who decides: best (the default), learned, random, one of the game's or a saved FILE.json, with any skill as in best:80%",
): void {
  command
    .optionsGroup("Decisions:")
    .option("--strategy <name>", `${about}; seat=name for one seat`, collect)
    .option("--rival <name>", "the same, for the opponent")
    .option("--maximize <name>", "the outcome or measure that best aims for")
    .option("--minimize <name>", "the outcome or measure that best avoids")
    .optionsGroup("Options:");
}

/** What those flags set, as the library's options. Of two strategies for one seat, the later holds. */
export function readStrategyFlags(flags: StrategyFlags): PlayerOptions {
  const { strategy: typed = [], rival, against, maximize, minimize } = flags;
  const bySeat = typed.map((one) => SEAT_AND_NAME.exec(one)?.slice(1)).filter((pair) => pair !== undefined);
  const names = [...strategiesForAll(typed), ...bySeat.map(([, name]) => name), rival ?? "", against ?? ""];
  const files = [...new Set(names.map(baseOf))].filter((name) => /\.json$/i.test(name));
  return {
    savedPlayers: Object.fromEntries(files.map((path) => [path, readPlayerFile(path)])),
    strategy: strategiesForAll(typed).at(-1),
    strategies: bySeat.length > 0 ? Object.fromEntries(bySeat) : undefined,
    rival,
    maximize,
    minimize,
  };
}

/** The values of `--strategy` that name no seat. */
export function strategiesForAll(typed: readonly string[]): string[] {
  return typed.filter((one) => !SEAT_AND_NAME.test(one));
}

/** An equals sign after a slash is part of a path. */
const SEAT_AND_NAME = /^([^=/\\]+)=(.*)$/s;

export interface EngineFlags {
  games?: number;
  seed?: number;
  threads?: number;
  maxStates?: number;
}

export function addEngineFlags(command: Command): void {
  command
    .optionsGroup("Effort:")
    .option("--games <n>", "games to play when simulating (default: 100,000)", count("--games", LIMITS.games))
    .option("--threads <n>", "threads to work on (default: one a core)", count("--threads", LIMITS.threads));
  addMaxStatesFlag(command);
  addSeedFlag(command);
  command.optionsGroup("Options:");
}

export function addMaxStatesFlag(command: Command): void {
  const about = "the most positions to work out exactly (default: what fits in memory)";
  command.option("--max-states <n>", about, count("--max-states", LIMITS.mostStates));
}

export function addSeedFlag(command: Command): void {
  command.option("--seed <n>", "the same seed gives the same dice", (typed) => resolveSeed(typed));
}

export interface JsonFlag {
  json?: boolean;
}

export function addJsonFlag(command: Command): void {
  command.option("--json", "print one JSON value, for programs");
}

export interface ForceFlag {
  force?: boolean;
}

export function addForceFlag(command: Command): void {
  command.option("--force", "overwrite a file that exists");
}

/** Ends the command's help with examples: the words after `fairfight`, and what they do. */
export function addExamples(command: Command, examples: Readonly<Record<string, string>>): void {
  const lines = Object.entries(examples).map(([words, about]) => `  # ${about}\n  fairfight ${words}`);
  command.addHelpText("after", `\nExamples:\n${lines.join("\n\n")}`);
}

/** The parser of a flag that repeats. */
export function collect(typed: string, earlier: string[] = []): string[] {
  return [...earlier, typed];
}

function count(flag: string, max: number): (typed: string) => number {
  return (typed) => requireWithin(parseCount(typed, flag), { min: 1, max }, flag);
}
