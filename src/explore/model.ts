import type { Chain } from "../chain/chain.js";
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
  /** For `levers`: note which rules the game reads. */
  notesReads?: boolean;
  /** Nothing but an exact answer will do, so take as long as that needs. */
  isPatient?: boolean;
  /** The part of the usual effort that this may take, where it is one of several for one answer. By default 1. */
  share?: number;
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

/** The chain as far as it has been explored. It shares the graph's arrays, so it holds until exploring goes on. */
export function chainOf({ game, graph, endings, stepper }: Model): Chain {
  const { states, actions, edges, menus, menuOf, firstAction, firstEdge, firstChance, targets, chances } = graph;
  const { names, rises, falls } = stepper.tallies;
  const tallies = names.map((name, tally) => {
    return { name, means: graph.tallies[tally] ?? new Float64Array(actions), rises: rises[tally], falls: falls[tally] };
  });
  const links = { menus, menuOf, firstAction, firstEdge, firstChance, targets, chances };
  return { nodes: states, actions, edges, ...links, tallies, outcomes: game.outcomes, ...endings.columns() };
}
