// A link reads #balance/zombie?preset=campaign&seed=7&set.gunHit=0.8, and holds names and values alone, never
// code. Links outlive releases: add keys, but never change what one means. Unknown keys are passed over.

import { findName } from "../../base/names.js";
import { resolveSeed } from "../../dice/seed.js";
import type { RuleValue, RuleValues } from "../../rules/rule.js";
import { parseRuleValues } from "../../rules/rule-values.js";
import type { GameDescription } from "../source/description.js";
import { BUILT_IN_GAMES } from "../source/game-source.js";

export const VIEWS = ["play", "balance", "write"] as const;
export const GAME_IDS = [...BUILT_IN_GAMES, "file", "draft"] as const;

export type View = (typeof VIEWS)[number];
export type GameId = (typeof GAME_IDS)[number];

/** What a link says. Its settings can be checked only once the game has loaded. */
export interface Address {
  view: View;
  game: GameId;
  preset?: string;
  rules: Readonly<Record<string, RuleValue>>;
  seed?: number | string;
  strategy?: string;
  rival?: string;
}

/** An address's settings, checked against its game. */
export interface Settings {
  preset?: string;
  /** Only the rules that were set, which win over the preset. */
  rules: RuleValues;
  seed?: number;
  /** Who decides when the odds are worked out. */
  strategy?: string;
  rival?: string;
}

const KEYS = ["preset", "seed", "strategy", "rival"] as const;
const RULE_PREFIX = "set.";

/** Throws a FairfightError for a damaged link. `home` fills in what the link leaves out. */
export function parseAddress(hash: string, home: Address): Address {
  const [, typedView, typedGame, query] = /^#?\/?([^/?]*)\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) ?? [];
  const keys = new URLSearchParams(query);
  const rules = [...keys].filter(([key]) => key.startsWith(RULE_PREFIX));
  const view = typedView ? findName(typedView, VIEWS, "view") : home.view;
  const game = typedGame ? findName(typedGame, GAME_IDS, "game") : home.game;
  return {
    view,
    // A built-in game has no code to write.
    game: view === "write" && game !== "file" ? "draft" : game,
    ...Object.fromEntries(KEYS.map((key) => [key, keys.get(key) ?? undefined])),
    rules: Object.fromEntries(rules.map(([key, value]) => [key.slice(RULE_PREFIX.length), value])),
  };
}

export function formatAddress(address: Address): string {
  const { view, game, rules } = address;
  const keys = new URLSearchParams();
  for (const key of KEYS) if (address[key] !== undefined) keys.set(key, String(address[key]));
  for (const [name, value] of Object.entries(rules)) keys.set(RULE_PREFIX + name, String(value));
  return `#${view}/${game}${keys.size > 0 ? `?${keys}` : ""}`;
}

/** Throws a FairfightError for a setting that the game doesn't have or allow. */
export function checkSettings({ preset, rules, seed, strategy, rival }: Address, game: GameDescription): Settings {
  return {
    preset: preset === undefined ? undefined : findName(preset, Object.keys(game.presets), "preset"),
    rules: parseRuleValues(game.rules, rules),
    seed: seed === undefined ? undefined : resolveSeed(seed),
    strategy: strategy === undefined ? undefined : findName(strategy, game.strategies, "strategy"),
    rival: rival === undefined ? undefined : findName(rival, game.strategies, "strategy"),
  };
}
