// Moves that roll for their choice, for where the rival would punish a player who could be predicted.
import type { Choice } from "../game/fight.js";
import { literal } from "./fields.js";
import { commonest, type Move } from "./moves.js";
import { type Position, total } from "./positions.js";

const MOST_MIXES = 20;
/** In percent. */
const SHIFTS = [1, 4, 16];

/** The mixes that good play uses most. */
export function mixesFor(weights: ReadonlyMap<Position, number>): Move[] {
  const uses = new Map<string, number>();
  for (const [{ options, shares, replies, isWatched }, weight] of weights) {
    if (replies.length === 1 && !isWatched) continue;
    const percents = shares.map((share) => Math.round(100 * share));
    percents[percents.indexOf(Math.max(...percents))] += 100 - total(percents);
    const parts = options.map((choice, option) => [choice, percents[option]] as const).filter(([, part]) => part > 0);
    if (parts.length > 1) uses.set(JSON.stringify(parts), (uses.get(JSON.stringify(parts)) ?? 0) + weight);
  }
  return commonest(uses, MOST_MIXES).map((parts) => mixing(new Map(JSON.parse(parts))));
}

/** The mixes that differ from this one by one shift to one of `choices`. */
export function nearMixes(mix: ReadonlyMap<Choice, number>, choices: readonly Choice[]): Move[] {
  const near: Move[] = [];
  for (const [from, has] of mix) {
    for (const to of choices) {
      for (const amount of SHIFTS.filter((amount) => amount <= has && to !== from)) {
        const changed = new Map(mix).set(from, has - amount).set(to, (mix.get(to) ?? 0) + amount);
        near.push(mixing(new Map([...changed].filter(([, percent]) => percent > 0))));
      }
    }
  }
  return near.filter((move) => (move.mix?.size ?? 0) > 1);
}

/** The chances of the choices that aren't open go to those that are. */
function mixing(mix: ReadonlyMap<Choice, number>): Move {
  const parts = [...mix].sort(([, a], [, b]) => b - a);
  const list = `[${parts.map(([choice]) => literal(choice)).join(", ")}]`;
  const weights = parts.map(([choice, percent]) => `choices.includes(${literal(choice)}) ? ${percent} : 0`);
  return {
    mix,
    text: `a mix of ${parts.map(([choice, percent]) => `${choice} (${percent}%)`).join(", ")}`,
    code: {
      isOpen: `${list}.some((choice) => choices.includes(choice))`,
      choice: `dice.pick(${list}, [${weights.join(", ")}])`,
    },
    sharesAt({ options }) {
      const percents = options.map((choice) => mix.get(choice) ?? 0);
      const sum = total(percents);
      return sum === 0 ? undefined : percents.map((percent) => percent / sum);
    },
  };
}
