import type { Game } from "../game/define-game.js";
import type { Players } from "../game/players.js";
import type { RuleValues } from "../rules/rule.js";
import { Graph } from "./graph.js";
import type { SpeedUp } from "./out-of-reach.js";
import { Stepper } from "./replay/stepper.js";
import { Codec } from "./states/codec.js";
import { Endings } from "./states/endings.js";
import { StateIndex } from "./states/state-index.js";

/** One game under one set of rules and players, as far as the engine has come to know it. */
export interface Model {
  readonly game: Game;
  readonly stepper: Stepper;
  readonly codec: Codec;
  readonly index: StateIndex;
  readonly endings: Endings;
  readonly graph: Graph;
}

/** How much the engine may use. */
export interface Budget {
  maxStates: number;
  /** In bytes. */
  memory: number;
  /** For a search: solve only if the whole graph takes no more work than this, and give up at once otherwise. */
  quickWork?: number;
  /** For a search, which confirms what it finds. The audit is most of what a small game costs. */
  skipsAudit?: boolean;
}

/** What the engine relies on to be quick, until it is caught changing the game. */
export type Shortcut = SpeedUp | "quick codec";

export function emptyModel(game: Game, rules: RuleValues, players: Players, trusted: ReadonlySet<Shortcut>): Model {
  const codec = new Codec(!trusted.has("quick codec"));
  return {
    game,
    stepper: new Stepper(game, rules, players, trusted.has("defineRoll")),
    codec,
    index: new StateIndex(codec, trusted.has("key")),
    endings: new Endings(game),
    graph: new Graph(),
  };
}
