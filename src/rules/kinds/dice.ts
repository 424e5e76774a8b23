// Dice are made weaker or stronger by editing their text, so this holds for any notation.
import { FairfightError } from "../../base/error.js";
import { objectToRange } from "../../dice/notation/typed-range.js";
import { parseNotation } from "../../dice/notation.js";
import { meanRoll, rollRange } from "../../dice/roll-summary.js";
import type { Kind } from "./kind.js";

const COMMON_SIDES = [4, 6, 8, 10, 12];
const MOST_BONUSES = 40;

export const dice: Kind<string> = {
  parse(typed, _, name) {
    const objection = objectToRange(String(typed), name);
    if (objection !== undefined) throw new FairfightError(objection);
    return parseNotation(String(typed), name).text;
  },

  /** From much weaker to about three times as strong. Each is as like the start as its mean allows. */
  usualValues(start) {
    const mean = meanRoll(start);
    const reach = Math.max(5, Math.ceil(2 * Math.abs(mean)));
    const stride = Math.ceil(reach / MOST_BONUSES);
    const bonuses = Array.from({ length: Math.floor(reach / stride) + 1 }, (_, count) => count * stride);
    const ladder = new Map<number, string>();
    const offer = (text: string, itsMean: number): void => {
      const rung = Number(itsMean.toFixed(6));
      if (!ladder.has(rung) && itsMean <= mean + reach) ladder.set(rung, text);
    };
    for (const bonus of bonuses.flatMap((size) => [-size, size])) {
      if (bonus >= -penaltyAllowed(start)) offer(withBonus(start, bonus), mean + bonus);
    }
    // Other dice fill the steps between, and reach lower than a penalty can.
    const others =
      stride === 1 ? otherDice(splitBonus(start).dice).map((text) => ({ text, mean: meanRoll(text) })) : [];
    for (const bonus of bonuses) for (const other of others) offer(withBonus(other.text, bonus), other.mean + bonus);
    return [...ladder].sort(([a], [b]) => a - b).map(([, text]) => text);
  },

  /** A bonus of about a tenth of the mean, or a die fewer where there is no room for a penalty. */
  nudges(start) {
    const size = Math.max(1, Math.round(Math.abs(meanRoll(start)) / 10));
    const weaker = size <= penaltyAllowed(start) ? [withBonus(start, -size)] : withMoreDice(start, -1);
    return [...weaker, withBonus(start, size)];
  },

  amountOf: meanRoll,
};

/** Damage that could never heal must not start to. */
function penaltyAllowed(text: string): number {
  const least = rollRange(text).min;
  return least < 0 ? Number.POSITIVE_INFINITY : least;
}

function withBonus(text: string, more: number): string {
  if (more === 0) return text;
  const { dice, bonus } = splitBonus(text);
  const total = bonus + more;
  if (dice === "") return String(total);
  return total === 0 ? dice : `${dice}${total > 0 ? "+" : ""}${total}`;
}

/** The whole number that is added first or last, and the rest. */
function splitBonus(text: string): { dice: string; bonus: number } {
  const [, first = 0, dice, last = 0] = /^(?:([+-]?\d+)(?:\+|$))?(.*?)((?<![*/<>=])[+-]\d+)?$/s.exec(text) as string[];
  return { dice, bonus: Number(first) + Number(last) };
}

/** A die more or fewer; of plain dice, with other sides too. */
function otherDice(text: string): string[] {
  const counts = [0, 1, -1].flatMap((more) => withMoreDice(text, more));
  if (!/^\d*d\d+$/.test(text)) return counts;
  return counts.flatMap((one) => [one, ...COMMON_SIDES.map((sides) => one.replace(/\d+$/, String(sides)))]);
}

/** Changes the count of the dice that the text opens with. It gives none if that makes no roll, as 2d6kh3 doesn't. */
function withMoreDice(text: string, more: number): string[] {
  const [, typedCount, rest] = /^(\d*)(d.*)$/s.exec(text) ?? [];
  const count = Number(typedCount || 1) + more;
  try {
    return rest === undefined || count < 1 ? [] : [parseNotation(`${count}${rest}`).text];
  } catch (error) {
    if (error instanceof FairfightError) return [];
    throw error;
  }
}
