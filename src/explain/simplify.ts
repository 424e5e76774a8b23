// Good play as a few plain rules. What a way of playing falls short by is exactly the sum of what it gives away at the
// decisions that it meets. So the rules are fitted to those losses, then played, and fitted again where they went.
import type { Chooser } from "../game/decision.js";
import { AT_RANDOM } from "../game/players.js";
import { Fit, lengthOf, type Regret } from "./fit.js";
import { movesFor } from "./moves.js";
import { codeOf, type PlainRules } from "./plain-rules.js";
import { type Position, type Positions, total, type Visits } from "./positions.js";

const ROUNDS = 8;
/** The share of a round's weights that goes to the latest rules' own positions. */
const FRESHNESS = 0.4;
const MOST_CASES = 5000;
/** As shares of what random play gives away in a game: what a condition must save, and what dawdling costs. */
const PRICE = 0.002;
const DAWDLING = 1e-4;

/** `good` are good play's visits. `seat` gives the chooser that runs some code. */
export function simplify(positions: Positions, good: Visits, seat: (code: string) => Chooser): PlainRules {
  const random = positions.visit(AT_RANDOM.player, 0.25);
  const { regret, scale } = regretFor(good, random);
  let weights = blended(weightsOf(good), weightsOf(random), 0.1);
  const safeFields = () =>
    new Map(
      positions.fields.flatMap((field, place) =>
        field.kind === "contents" || positions.unsafe.has(field) ? [] : [[field, place] as const],
      ),
    );
  let [fields, moves] = [safeFields(), movesFor(thinned(weights), safeFields())];

  let latest: PlainRules | undefined;
  const tried = new Map<string, { plain: PlainRules; cost: number; visits: Visits }>();
  for (let round = 0; round < ROUNDS; round++) {
    if (safeFields().size < fields.size)
      [fields, moves, latest] = [safeFields(), movesFor(thinned(weights), safeFields()), undefined];
    const fit = new Fit(thinned(weights), fields, moves, regret, PRICE * scale);
    latest = fit.improve(latest);
    const plain = fit.trimmed(latest);
    const code = codeOf(plain);
    const visits = tried.get(code)?.visits ?? positions.visit(seat(code));
    const cost = lossIn(visits, regret) + scale * (visits.unfinished / visits.games + PRICE * lengthOf(plain));
    tried.set(code, { plain, cost, visits });
    weights = blended(weights, weightsOf(visits), FRESHNESS);
  }
  return [...tried.values()].reduce((best, next) => (next.cost < best.cost ? next : best)).plain;
}

/**
 * Two faults cost nothing at any one decision. A choice that good play shuns though it loses nothing may put off the
 * end for ever. And a rival would soon see through the wrong mix: that is charged by how much worths differ in the game.
 */
function regretFor(good: Visits, random: Visits): { regret: Regret; scale: number } {
  const weights = [...weightsOf(good), ...weightsOf(random)];
  const meanOf = (amount: (position: Position) => number): number =>
    total(weights.map(([position, weight]) => weight * amount(position))) / total(weights.map(([, weight]) => weight));
  const middle = meanOf(({ worth }) => worth);
  const stakes = meanOf(({ worth }) => Math.abs(worth - middle)) || Math.abs(middle) || 1;
  const regretWith =
    (dawdling: number): Regret =>
    ({ losses, shares: best, needsMixing }, shares) =>
      shares.reduce((sum, share, option) => {
        const excess = needsMixing ? stakes * Math.max(0, share - best[option]) : 0;
        return sum + excess + share * (losses[option] + (best[option] === 0 ? dawdling : 0));
      }, 0);
  const scale = lossIn(random, regretWith(0)) || stakes;
  return { regret: regretWith(DAWDLING * scale), scale };
}

function lossIn({ taken }: Visits, regret: Regret): number {
  let loss = 0;
  for (const [position, times] of taken) {
    const all = total(times);
    loss +=
      all *
      regret(
        position,
        times.map((time) => time / all),
      );
  }
  return loss;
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
  const importanceOf = ({ losses, needsMixing }: Position): number =>
    needsMixing ? 1 : Math.sqrt(Math.max(...losses)) + 1e-3;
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
