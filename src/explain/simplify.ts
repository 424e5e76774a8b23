// Good play as a few plain rules.

import type { Field } from "./fields.js";
import type { Fitting } from "./fitting.js";
import { mixesFor } from "./mixes.js";
import { firstOpen, movesFor } from "./moves.js";
import { codeOf, holds, type PlainRules } from "./plain-rules.js";
import { type Position, type Positions, total } from "./positions.js";
import { lengthOf, RuleSearch } from "./rule-search.js";

const MOST_CASES = 5000;
/** What a condition must save, as a share of what random play gives away in a game. */
const PRICE = 0.002;

export function simplify(positions: Positions, fitting: Fitting, hasView: boolean): PlainRules {
  const fields = new Map(positions.fields.map((field, place) => [field, place]));
  for (const field of fields.keys()) if (field.kind === "contents" || positions.unsafe.has(field)) fields.delete(field);
  const moves = [...movesFor(thinned(fitting.weights), fields), ...mixesFor(fitting.weights)];
  const price = PRICE * fitting.scale;
  let latest: PlainRules | undefined;
  return fitting.best((weights) => {
    const search = new RuleSearch(thinned(weights), fields, moves, fitting.regret, price);
    latest = search.improve(latest);
    const plain = search.trimmed(latest);
    const sharesAt = (position: Position): number[] => sharesUnder(plain, position, fields);
    return { plain, code: codeOf(plain, hasView), price: price * lengthOf(plain), sharesAt };
  }).plain;
}

function sharesUnder({ rules, otherwise }: PlainRules, position: Position, fields: Map<Field, number>): number[] {
  const held = rules.filter(({ when }) =>
    when.every((one) => holds(one, position.values[fields.get(one.field) as number])),
  );
  return firstOpen([...held.map(({ move }) => move), ...otherwise], position);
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
