// "fairfight/player": a saved player, for a game that ships. It must bring in no Node, no loader and no solver.
import { FairfightError, quote } from "./base/error.js";
import { findName } from "./base/names.js";
import type { Dice } from "./dice/dice.js";
import { SeededDice } from "./dice/seeded-dice.js";
import { type Game, requireGame } from "./game/define-game.js";
import type { Fight } from "./game/fight.js";
import { Memories } from "./game/memory.js";
import { decisionAt, outcomeIndex } from "./game/referee.js";
import { checkPlayer } from "./game/saved-player.js";
import { slipping } from "./game/skill.js";
import { GameRolls } from "./game/streams.js";
import { openPlayer, trainedRules } from "./learn/saved/saving.js";
import { keepingCells } from "./rules/fight-rules.js";
import type { Rules, RuleValues } from "./rules/rule.js";

export type { SavedPlayer } from "./game/saved-player.js";

export interface CreatePlayerOptions {
  /** The one seat that it plays. By default, whichever is to move. */
  seat?: string;
  /** The share of its decisions in which it doesn't choose at random, as 0.8 or "80%". */
  skill?: number | string;
  /** For its slips, and for mixing its secret moves. */
  seed?: number;
  /** Dice that `start` was given and the fight keeps, unless they are `SeededDice`. Thinking then doesn't roll them. */
  dice?: Dice;
  /** The values that its fights are started with, where those differ from the ones that it was trained on. */
  rules?: RuleValues;
}

type OptionOf<List> = List extends () => readonly (infer Option)[] ? Option : never;
type ChoiceIn<F extends Fight> = OptionOf<F["choices"] | F["rivalChoices"]>;

/**
 * Gives a function that chooses in a fight as `--strategy FILE.json` does, and leaves the fight as it was. That gives
 * `undefined` where its seat has nothing to decide. In a game with a `view`, call it before every step, so that it sees
 * all that its seat does. `saved` is the file's text, or the same parsed.
 */
export function createPlayer<R extends Rules, F extends Fight>(
  game: Game<R, string, F>,
  saved: unknown,
  options: CreatePlayerOptions = {},
): (fight: F) => ChoiceIn<F> | undefined {
  requireGame(game);
  const player = checkPlayer(saved, LABEL);
  const { seat: name, skill = 1, seed = Math.floor(Math.random() * 1e9) } = options;
  const share = typeof skill === "string" ? Number(/^(.+)%$/.exec(skill)?.[1]) / 100 : skill;
  if (!(share >= 0 && share <= 1))
    throw new FairfightError(`The skill must be from 0 to 1, or as in "80%", not ${quote(skill)}.`);
  if (!Number.isSafeInteger(seed)) throw new FairfightError(`The seed must be a whole number, not ${quote(seed)}.`);
  const rules = { ...trainedRules(game, player), ...options.rules };
  const flawless = keepingCells(game.rules, () => openPlayer(game, rules, player, LABEL));
  const choose = slipping(flawless, share);
  const ownSeat = name === undefined ? undefined : game.seatNames.indexOf(findName(name, game.seatNames, "seat"));
  // Whichever `SeededDice` a fight keeps, these are their methods.
  const dice = options.dice ?? SeededDice.prototype;
  const sittings = new WeakMap<F, { rolls: GameRolls; memories?: Memories }>();
  let fights = 0;

  return (fight) => {
    if (typeof fight?.step !== "function" || typeof fight.outcome !== "function")
      throw new FairfightError(`Pass the fight that the game's start returned, not ${quote(fight)}.`);
    if (outcomeIndex(game, fight) >= 0) return undefined;
    const sitting = sittings.get(fight) ?? { rolls: new GameRolls(seed, fights++), memories: Memories.of(game, fight) };
    sittings.set(fight, sitting);
    const { rolls, memories } = sitting;
    const open = decisionAt(game, fight);
    const decision = memories ? memories.see(fight, open) : open;
    const seat = ownSeat ?? decision?.options.findIndex(({ length }) => length > 0) ?? -1;
    if (!decision?.options[seat]?.length) return undefined;
    const choice = choose(fight, decision, seat, { dice, ownDice: rolls.ownDice });
    decision.memories?.[seat].choose(choice);
    return choice as ChoiceIn<F>;
  };
}

const LABEL = "The player's file";
