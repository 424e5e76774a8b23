// What `check` and `balance` share: the targets, and the scenarios that they must hold in.
import { dirname, isAbsolute, join } from "node:path";
import type { Command } from "commander";
import { FairfightError, quote } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import { isSaved, strategiesIn } from "../game/players.js";
import { baseOf } from "../game/skill.js";
import { splitNamedTarget } from "../game/target-text.js";
import { readPlayerFile } from "../node/player-file.js";
import type { ScenarioOptions } from "../studies/scenarios.js";
import type { StudyOptions } from "../studies/study.js";
import { collect } from "./flags.js";
import { byName } from "./study-flags.js";

export interface TargetFlags {
  target?: string[];
  for?: string[];
  scenario?: string[];
}

export function addTargetFlags(command: Command): void {
  command
    .optionsGroup("Targets:")
    .option(
      "--target <name=value>",
      `win=50%, steps=8-12, "win>90%", steps.over8=..10%, seats=even; repeats (default: the game's targets)`,
      collect,
    )
    .option("--for <rule=values>", "a scenario for each value, as in level=1..5; repeats", collect)
    .option("--scenario <name>", "only this one of the game's scenarios; repeats", collect)
    .optionsGroup("Options:");
}

/** What those flags set, as the library's options. */
export function readTargetFlags(flags: TargetFlags): Pick<ScenarioOptions, "targets" | "for" | "scenarios"> {
  return {
    targets: flags.target && readTargets(flags.target),
    for: byName("--for", flags.for),
    scenarios: flags.scenario,
  };
}

/** The options, with the saved players that the game's scenarios name. Their paths start at the game's file. */
export function withScenarioPlayers(game: Game, gamePath: string, options: StudyOptions): StudyOptions {
  const names = Object.values(game.scenarios ?? {}).flatMap(strategiesIn);
  const files = new Set(names.filter((name) => isSaved(game, name)).map(baseOf));
  const players = [...files].map((file) => [
    file,
    readPlayerFile(isAbsolute(file) ? file : join(dirname(gamePath), file)),
  ]);
  return { ...options, savedPlayers: { ...options.savedPlayers, ...Object.fromEntries(players) } };
}

function readTargets(typed: string[]): Record<string, string> {
  const targets = new Map<string, string>();
  for (const [name, wanted] of typed.map(splitNamedTarget)) {
    if (targets.has(name)) throw new FairfightError(`--target names ${quote(name)} twice. Keep one.`);
    targets.set(name, wanted);
  }
  return Object.fromEntries(targets);
}
