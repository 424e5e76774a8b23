import type { Dice } from "../dice/dice.js";
import type { Advice } from "../game/advice.js";
import { type Chooser, type Decision, type FixedSeats, RIVAL, type Seat } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import { fingerprinterFor } from "../game/fingerprint.js";
import { runGameCode } from "../game/game-fault.js";
import { wordsOfPast } from "../game/memory.js";
import { fixedSeats, isSlippingBest, type Players, strategiesOf } from "../game/players.js";
import { skillOf, slipping } from "../game/skill.js";
import type { RuleValues } from "../rules/rule.js";
import { isForBoth } from "./chain.js";
import { type Entry, lookUp, type Policy } from "./policy.js";

/** Why a solved policy can lack a decision. */
export const UNSOLVED =
  "a position that wasn't solved: it is too unlikely, or can't be told from another by the values in its fields";

/** Gives nothing for a decision that its policy doesn't have. */
export type Advisor = (fight: Fight, decision: Decision, seat: Seat) => Advice | undefined;

export function advisorFor(game: Game, rules: RuleValues, policy: Policy): Advisor {
  const fingerprint = runGameCode(() => fingerprinterFor(game, rules));
  return (fight, decision, seat) => {
    const { areOf } = policy;
    const words =
      areOf === "memories"
        ? decision.memories && wordsOfPast(decision.memories[seat])
        : fingerprint(fight, decision, areOf === "keys");
    return words && adviceFor(policy, words, seat);
  };
}

/** `words` are of whatever the policy knows its decisions by. */
export function adviceFor(policy: Policy, words: Int32Array, seat: Seat): Advice | undefined {
  const entry = lookUp(policy, words);
  return entry && adviceIn(policy, entry, seat);
}

/** Follows a policy, and asks `otherwise` where that has nothing. */
export function follower(game: Game, rules: RuleValues, policy: Policy, otherwise: Chooser): Chooser {
  const advisor = advisorFor(game, rules, policy);
  return (fight, decision, seat, rolls) => {
    const advice = advisor(fight, decision, seat);
    return advice === undefined ? otherwise(fight, decision, seat, rolls) : follow(advice, rolls.ownDice);
  };
}

/** The `fixedSeats`, and also those of a `best` that slips, once the play that it follows is known. */
export function knownSeats(game: Game, rules: RuleValues, players: Players, otherwise: Chooser): FixedSeats {
  const { bestPlay, restriction } = players;
  const best = bestPlay && follower(game, rules, bestPlay, otherwise);
  const names = strategiesOf(game, players);
  return fixedSeats(game, players).map((choose, seat) =>
    best && isSlippingBest(names[seat]) ? slipping(best, skillOf(names[seat]), restriction) : choose,
  );
}

export function follow({ options, shares }: Advice, ownDice: Dice): Choice {
  const certain = shares.indexOf(1);
  return certain >= 0 ? options[certain] : ownDice.pick(options, shares);
}

function adviceIn(policy: Policy, { menu, first }: Entry, seat: Seat): Advice {
  const from = seat === RIVAL ? first + menu.player.length : first;
  const options = seat === RIVAL ? menu.rival : menu.player;
  const pairsFrom = first + menu.player.length + menu.rival.length;
  return {
    options,
    shares: options.map((_, option) => policy.shares[from + option]),
    worths: options.map((_, option) => policy.worths[from + option]),
    doubts: options.map((_, option) => policy.doubts[from + option]),
    pairs: isForBoth(menu) ? policy.worths.subarray(pairsFrom, pairsFrom + menu.actions) : undefined,
  };
}
