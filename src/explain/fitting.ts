// What a way of playing falls short by is exactly the sum of what it gives away at the decisions that it meets. So a
// simple one is fitted to those losses, then played, and fitted again where it went.

import type { Seats } from "../game/decision.js";
import { atRandom } from "../game/players.js";
import { type Position, type Positions, total, type Visits } from "./positions.js";
import type { Regret } from "./rule-search.js";

/** By position with a choice to make: how much it counts. */
export type Weights = Map<Position, number>;

/** A way of playing. */
export interface Draft {
  /** As one of a game's `strategies`. */
  code: string;
  /** What its length costs, in the goal's units. */
  price: number;
  /** By option, the chance that it takes each. */
  sharesAt(position: Position): number[];
}

const ROUNDS = 8;
/** The share of a round's weights that goes to the latest draft's own positions. */
const FRESHNESS = 0.4;
/** What dawdling costs, as a share of what random play gives away in a game. */
const DAWDLING = 1e-4;
/** The same, for always taking what good play never does, where others would learn from that. */
const TELL = 0.3;

export class Fitting {
  /** What random play gives away in a game. */
  readonly scale: number;
  readonly regret: Regret;
  /** Those of the first round: mostly where good play goes. */
  readonly weights: Weights;

  /** `good` are good play's visits. `seat` gives the choosers for a game in which the player follows some code. */
  constructor(
    private readonly positions: Positions,
    good: Visits,
    private readonly seat: (code: string) => Seats,
  ) {
    const random = positions.visit(atRandom, 0.25);
    this.scale = lossIn(random, regretWith(0), ({ options }) => options.map(() => 1 / options.length)) || 1;
    this.regret = regretWith(this.scale);
    this.weights = blended(weightsOf(good), weightsOf(random), 0.1);
  }

  /** Of the drafts that `fit` makes round after round, the one that gives away least when it is played. */
  best<Fitted extends Draft>(fit: (weights: Weights) => Fitted, weights = this.weights): Fitted {
    const tried = new Map<string, { draft: Fitted; cost: number; visits: Visits }>();
    for (let round = 0; round < ROUNDS; round++) {
      const draft = fit(weights);
      const visits = tried.get(draft.code)?.visits ?? this.positions.visit(this.seat(draft.code));
      const loss = lossIn(visits, this.regret, draft.sharesAt);
      tried.set(draft.code, {
        draft,
        visits,
        cost: loss + (this.scale * visits.unfinished) / visits.games + draft.price,
      });
      weights = blended(weights, weightsOf(visits), FRESHNESS);
    }
    return [...tried.values()].reduce((best, next) => (next.cost < best.cost ? next : best)).draft;
  }
}

export function weightsOf({ taken }: Visits): Weights {
  return new Map([...taken].filter(([{ options }]) => options.length > 1).map(([at, times]) => [at, total(times)]));
}

export function blended(old: Weights, fresh: Weights, share: number): Weights {
  const weights = new Map([...old].map(([position, weight]) => [position, (1 - share) * weight]));
  for (const [position, weight] of fresh) weights.set(position, (weights.get(position) ?? 0) + share * weight);
  return weights;
}

/** A choice that good play shuns though it loses nothing may put off the end for ever, so it is charged a little. */
function regretWith(scale: number): Regret {
  const dawdling = DAWDLING * scale;
  return ({ replies, shares: best, isWatched }, shares) => {
    let worst = 0;
    for (const losses of replies) {
      const loss = shares.reduce((sum, share, option) => sum + share * losses[option], 0);
      worst = Math.max(worst, loss);
    }
    if (isWatched) worst += TELL * scale * Math.max(...shares.map((share, option) => share - best[option]));
    return shares.reduce((sum, share, option) => sum + (best[option] === 0 ? share * dawdling : 0), worst);
  };
}

function lossIn(visits: Visits, regret: Regret, sharesAt: Draft["sharesAt"]): number {
  return total([...weightsOf(visits)].map(([position, weight]) => weight * regret(position, sharesAt(position))));
}
