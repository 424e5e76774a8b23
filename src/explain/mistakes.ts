import type { Choice } from "../game/fight.js";
import type { Field, Value } from "./fields.js";
import type { Visits } from "./positions.js";

/** Taking one choice where another is better. Amounts are in the goal's units: 0.01 of a chance is one point. */
export interface Mistake {
  choice: Choice;
  better: Choice;
  /** The mean number of times in a game that it is made, anywhere, and what they lose between them. */
  times: number;
  cost: number;
  /** The fields of the position where it costs most over many games, and what it loses there each time. */
  position: Record<string, Value>;
  lost: number;
}

const MOST_MISTAKES = 8;
/** Smaller losses, against the worth of the position, are rounding. */
const NEGLIGIBLE = 1e-9;

/** The costliest first. */
export function mistakesIn({ taken }: Visits, fields: readonly Field[]): Mistake[] {
  const kinds = new Map<string, { mistake: Mistake; worst: number }>();
  for (const [{ options, losses, shares, worth, values }, times] of taken) {
    const better = options[shares.indexOf(Math.max(...shares))];
    options.forEach((choice, option) => {
      const [lost, cost] = [losses[option], losses[option] * times[option]];
      if (cost === 0 || shares[option] > 0 || lost <= NEGLIGIBLE * Math.abs(worth)) return;
      const key = JSON.stringify([choice, better]);
      const kind = kinds.get(key) ?? { mistake: { choice, better, times: 0, cost: 0, position: {}, lost }, worst: 0 };
      kinds.set(key, kind);
      kind.mistake.times += times[option];
      kind.mistake.cost += cost;
      if (cost <= kind.worst) return;
      const shown = fields.flatMap(({ name, kind }, place) =>
        kind === "derived" || values[place] === undefined ? [] : [[name, values[place]]],
      );
      kind.worst = cost;
      Object.assign(kind.mistake, { position: Object.fromEntries(shown), lost });
    });
  }
  return [...kinds.values()]
    .map(({ mistake }) => mistake)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_MISTAKES);
}
