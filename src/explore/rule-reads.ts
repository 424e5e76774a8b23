import type { Game } from "../game/define-game.js";
import { takeCellReads } from "../rules/cells.js";
import type { RuleValues } from "../rules/rule.js";
import { type KeyReader, readKey } from "./states/keys.js";

/** A game that notes which rules it reads. */
export interface RuleReads {
  readonly game: Game;
  /** Reads a key with no notes taken. A rule that only the key reads can't change the odds. */
  readonly keyOf: KeyReader;
  rulesRead(): string[];
}

export function noteRuleReads(game: Game): RuleReads {
  const reads: Record<string, boolean> = Object.fromEntries(Object.keys(game.rules).map((name) => [name, false]));
  // Those of earlier work don't count.
  takeCellReads(game.rules);
  let isInKey = false;
  // Getters, as a Proxy would make a step several times slower.
  const watch = (rules: RuleValues): RuleValues => {
    const watched = Object.create(Object.getPrototypeOf(rules));
    for (const [name, value] of Object.entries(rules)) {
      const note = { isRead: false };
      const get = (): unknown => {
        if (!note.isRead && !isInKey) note.isRead = reads[name] = true;
        return value;
      };
      Object.defineProperty(watched, name, { get, enumerable: true });
    }
    return Object.freeze(watched);
  };

  let watched: RuleValues | undefined;
  return {
    game: {
      ...game,
      start(rules, ...rest) {
        watched ??= watch(rules);
        return game.start(watched, ...rest);
      },
    },
    keyOf(fight) {
      isInKey = true;
      const key = readKey(fight);
      isInKey = false;
      return key;
    },
    rulesRead() {
      for (const name of takeCellReads(game.rules)) reads[name] = true;
      return Object.keys(reads).filter((name) => reads[name]);
    },
  };
}
