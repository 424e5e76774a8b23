import { PLAYER, RIVAL, SIDES } from "../../game/decision.js";
import { BEST } from "../../game/players.js";
import { without } from "../answers/asked.js";
import type { ViewProps } from "../shell/view-props.js";
import type { Opponents } from "./playback/batch.js";

/** Of the strategies that Balance or a link has picked, those that bear on a game with a person in `seat`. */
export function opponentsOf({ description: { seats }, seat, strategy, rival, strategies = {} }: ViewProps): Opponents {
  if (seats.length < 2) return { rival };
  if (seats[0] === SIDES[PLAYER]) return seat === SIDES[RIVAL] ? { strategy } : { rival };
  const others = without(strategies, seat === undefined ? [] : [seat]);
  return { strategy, rival, ...(Object.keys(others).length > 0 && { strategies: others }) };
}

/** Nothing where they all play best. */
export function describeOpponents({ strategy, rival, strategies = {} }: Opponents): string | undefined {
  const usual = rival ?? strategy;
  const named = Object.entries(strategies).map(([seat, name]) => `${name} as ${seat}`);
  if (named.length === 0) return usual && `The computer plays ${usual}.`;
  return `In the seats that you leave it, the computer plays ${named.join(", ")}, and otherwise ${usual ?? BEST}.`;
}
