// Good play as a few plain rules. What a way of playing falls short by is exactly the sum of what it gives away at the
// decisions that it meets. So the rules are fitted to those losses, then played, and fitted again where they went.

import type { Seats } from "../game/decision.js";
import { atRandom } from "../game/players.js";
import type { Field } from "./fields.js";
import { mixesFor } from "./mixes.js";
import { movesFor } from "./moves.js";
import { codeOf, holds, type PlainRules } from "./plain-rules.js";
import { type Position, type Positions, total, type Visits } from "./positions.js";
import { lengthOf, type Regret, RuleSearch } from "./rule-search.js";

const ROUNDS = 8;
/** The share of a round's weights that goes to the latest rules' own positions. */
const FRESHNESS = 0.4;
const MOST_CASES = 5000;
/** As shares of what random play gives away in a game: what a condition must save, and what dawdling costs. */
const PRICE = 0.002;
const DAWDLING = 1e-4;
/** The same, for always taking what good play never does, where others would learn from that. */
const TELL = 0.3;

/** `good` are good play's visits. `seat` gives the choosers for a game in which the player follows some rules. */
export function simplify(positions: Positions, good: Visits, seat: (plain: PlainRules) => Seats): PlainRules {
  const random = positions.visit(atRandom, 0.25);
  const scale = lossIn(random, regretWith(0), ({ options }) => options.map(() => 1 / options.length)) || 1;
  const regret = regretWith(scale);
  const fields = new Map(positions.fields.map((field, place) => [field, place]));
  for (const field of fields.keys()) if (field.kind === "contents" || positions.unsafe.has(field)) fields.delete(field);
  let weights = blended(weightsOf(good), weightsOf(random), 0.1);
  const moves = [...movesFor(thinned(weights), fields), ...mixesFor(weights)];

  let latest: PlainRules | undefined;
  const tried = new Map<string, { plain: PlainRules; cost: number; visits: Visits }>();
  for (let round = 0; round < ROUNDS; round++) {
    const search = new RuleSearch(thinned(weights), fields, moves, regret, PRICE * scale);
    latest = search.improve(latest);
    const plain = search.trimmed(latest);
    const code = codeOf(plain);
    const visits = tried.get(code)?.visits ?? positions.visit(seat(plain));
    const loss = lossIn(visits, regret, (position) => sharesUnder(plain, position, fields));
    const cost = loss + scale * (visits.unfinished / visits.games + PRICE * lengthOf(plain));
    tried.set(code, { plain, cost, visits });
    weights = blended(weights, weightsOf(visits), FRESHNESS);
  }
  return [...tried.values()].reduce((best, next) => (next.cost < best.cost ? next : best)).plain;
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

function lossIn(visits: Visits, regret: Regret, sharesAt: (position: Position) => number[]): number {
  return total([...weightsOf(visits)].map(([position, weight]) => weight * regret(position, sharesAt(position))));
}

function sharesUnder({ rules, otherwise }: PlainRules, position: Position, fields: Map<Field, number>): number[] {
  const { options, first, values } = position;
  const held = rules.filter(({ when }) => when.every((one) => holds(one, values[fields.get(one.field) as number])));
  const made = [...held.map(({ move }) => move), ...otherwise].find((move) => move.sharesAt(position));
  return made?.sharesAt(position) ?? options.map((_, option) => Number(option === first));
}

function weightsOf({ taken }: Visits): Map<Position, number> {
  return new Map([...taken].filter(([{ options }]) => options.length > 1).map(([at, times]) => [at, total(times)]));
}

function blended(old: Map<Position, number>, fresh: Map<Position, number>, share: number): Map<Position, number> {
  const weights = new Map([...old].map(([position, weight]) => [position, (1 - share) * weight]));
  for (const [position, weight] of fresh) weights.set(position, (weights.get(position) ?? 0) + share * weight);
  return weights;
}

/** Keeps the positions that matter most, and of the rest an even sample, whose weights make up for those left out. */
function thinned(weights: Map<Position, number>): Map<Position, number> {
  if (weights.size <= MOST_CASES) return weights;
  const importanceOf = ({ replies }: Position): number => Math.sqrt(Math.max(...replies.flat())) + 1e-3;
  const stride = total([...weights].map(([position, weight]) => weight * importanceOf(position))) / MOST_CASES;
  const kept = new Map<Position, number>();
  let passed = 0;
  for (const [position, weight] of weights) {
    const chance = Math.min(1, (weight * importanceOf(position)) / stride);
    passed += chance;
    if (passed < 1) continue;
    passed--;
    kept.set(position, weight / chance);
  }
  return kept;
}
