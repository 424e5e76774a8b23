// A link reads #balance/zombie?preset=campaign&seed=7&set.gunHit=0.8, and holds names and values alone, never
// code. Links outlive releases: add keys, but never change what one means. Unknown keys are passed over.

import { FairfightError } from "../../base/error.js";
import { findName } from "../../base/names.js";
import { resolveSeed } from "../../dice/seed.js";
import { findStrategy } from "../../game/skill.js";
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
  /** Which of the editor's drafts, unless it is the first. */
  draft?: string;
  preset?: string;
  rules: Readonly<Record<string, RuleValue>>;
  seed?: number | string;
  strategy?: string;
  rival?: string;
  /** By seat, as in strategy.red=random. */
  strategies?: Readonly<Record<string, string>>;
  seat?: string;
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
  strategies?: Readonly<Record<string, string>>;
  /** Where the person sits in the Play view. */
  seat?: string;
}

/** A setting that the game doesn't have or allow. It stays in the address, as the game's next version may. */
export interface Misfit {
  key: "preset" | "seed" | "strategy" | "rival" | "seat" | "rules" | "strategies";
  /** The key, or the name of the rule or the seat. */
  name: string;
  typed: RuleValue;
  reason: string;
}

const KEYS = ["draft", "preset", "seed", "strategy", "rival", "seat"] as const;
const RULE_PREFIX = "set.";
const SEAT_PREFIX = "strategy.";

/** Throws a FairfightError for a damaged link. `home` fills in what the link leaves out. */
export function parseAddress(hash: string, home: Address): Address {
  const [, typedView, typedGame, query] = /^#?\/?([^/?]*)\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) ?? [];
  const keys = new URLSearchParams(query);
  const under = (prefix: string): Record<string, string> =>
    Object.fromEntries(
      [...keys].flatMap(([key, value]) => (key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [])),
    );
  const strategies = under(SEAT_PREFIX);
  const view = typedView ? findName(typedView, VIEWS, "view") : home.view;
  const game = typedGame ? findName(typedGame, GAME_IDS, "game") : home.game;
  return {
    view,
    // A built-in game has no code to write.
    game: view === "write" && game !== "file" ? "draft" : game,
    ...Object.fromEntries(KEYS.map((key) => [key, keys.get(key) ?? undefined])),
    ...(Object.keys(strategies).length > 0 && { strategies }),
    rules: under(RULE_PREFIX),
  };
}

export function formatAddress(address: Address): string {
  const { view, game, rules } = address;
  const keys = new URLSearchParams();
  for (const key of KEYS) if (address[key] !== undefined) keys.set(key, String(address[key]));
  for (const [seat, name] of Object.entries(address.strategies ?? {})) keys.set(SEAT_PREFIX + seat, name);
  for (const [name, value] of Object.entries(rules)) keys.set(RULE_PREFIX + name, String(value));
  return `#${view}/${game}${keys.size > 0 ? `?${keys}` : ""}`;
}

/** Each setting is checked alone, so that one that doesn't fit costs none of the others. */
export function checkSettings(address: Address, game: GameDescription): { settings: Settings; misfits: Misfit[] } {
  const misfits: Misfit[] = [];
  function fit<Value>(key: Misfit["key"], parse: (typed: string) => Value, name: string = key): Value | undefined {
    const typed = key === "rules" || key === "strategies" ? address[key]?.[name] : address[key];
    try {
      return typed === undefined ? undefined : parse(String(typed));
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      misfits.push({ key, name, typed: typed as RuleValue, reason: error.message });
    }
  }
  let rules: RuleValues = {};
  for (const [name, value] of Object.entries(address.rules)) {
    rules = { ...rules, ...fit("rules", () => parseRuleValues(game.rules, { [name]: value }), name) };
  }
  const strategyNamed = (typed: string): string => findStrategy(typed, game.strategies);
  let strategies: Settings["strategies"];
  for (const seat of Object.keys(address.strategies ?? {})) {
    const one = fit("strategies", (typed) => ({ [findName(seat, game.seats, "seat")]: strategyNamed(typed) }), seat);
    if (one !== undefined) strategies = { ...strategies, ...one };
  }
  const settings = {
    preset: fit("preset", (typed) => findName(typed, Object.keys(game.presets), "preset")),
    rules,
    seed: fit("seed", resolveSeed),
    strategy: fit("strategy", strategyNamed),
    rival: fit("rival", strategyNamed),
    strategies,
    seat: fit("seat", (typed) => findName(typed, game.seats, "seat")),
  };
  return { settings, misfits };
}
