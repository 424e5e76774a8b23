import { sum } from "../distribution.js";
import { isWithin, keptOf, operate, overlap, type Pool, type Span, sizeOf, type Term, worth } from "./term.js";

/** Bounds on a term's total, found without its chances. An end is infinite only where explosions leave it open. */
export function rangeOf(term: Term): Span {
  if (term.kind === "number") return { min: term.value, max: term.value };
  if (term.kind === "pool") return poolRange(term);
  if (term.kind === "group") {
    const ranges = term.members.map(rangeOf);
    const end = (side: keyof Span): number =>
      sum(
        keptOf(
          ranges.map((range) => range[side]),
          term.kept,
        ),
      );
    return { min: end("min"), max: end("max") };
  }
  const [left, right] = [rangeOf(term.left), rangeOf(term.right)];
  const corners = [left.min, left.max].flatMap((a) => [right.min, right.max].map((b) => operate(term.kind, a, b)));
  // An open end times 0, or against another open end, gives NaN. Some other corner then says as much, or it is 0.
  const known = corners.filter((corner) => !Number.isNaN(corner));
  return known.length === 0 ? { min: 0, max: 0 } : { min: Math.min(...known), max: Math.max(...known) };
}

function poolRange(pool: Pool): Span {
  const { count, faces, reroll, explosion, kept } = pool;
  const values = { ...faces };
  if (reroll?.isOnce === false) {
    if (isWithin(faces.min, reroll.on)) values.min = reroll.on.max + 1;
    if (isWithin(faces.max, reroll.on)) values.max = reroll.on.min - 1;
  }
  if (explosion?.compounds) values.max = Number.POSITIVE_INFINITY;
  const die = worthRange(pool, values);
  const grows = count > 0 && explosion?.compounds === false;
  const keptAmong = (dice: number): number => Math.max(0, Math.min(dice, kept?.to ?? dice) - (kept?.from ?? 0));
  const worthAnything = grows && worthRange(pool, explosion.on).max > 0 ? Number.POSITIVE_INFINITY : count;
  const most = Math.min(worthAnything, keptAmong(grows ? Number.POSITIVE_INFINITY : count));
  return { min: keptAmong(count) * die.min + 0, max: most === 0 ? 0 : most * die.max || 0 };
}

function worthRange(pool: Pool, values: Span): Span {
  const shown = { ...pool, success: undefined };
  const range = { min: worth(shown, values.min), max: worth(shown, values.max) };
  if (pool.success === undefined) return range;
  const { min, max } = pool.success;
  return { min: Number(min <= range.min && max >= range.max), max: Number(sizeOf(overlap(range, pool.success)) > 0) };
}
