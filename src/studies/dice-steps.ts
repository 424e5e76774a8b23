// Weaker and stronger versions of a dice expression.
import { type DiceGroup, parseNotation } from "../dice/notation.js";

const COMMON_SIDES = [4, 6, 8, 10, 12];
const MOST_RUNGS = 40;

/** The same dice with a bonus lower and higher by about a tenth of their mean. */
export function nudgeDice(text: string): string[] {
  const size = Math.max(1, Math.round(Math.abs(roughMean(text)) / 10));
  return [addBonus(text, -size), addBonus(text, size)].filter((nudged) => staysAboveZero(text, nudged));
}

/** Dice from much weaker to about three times as strong, by rising mean. Each is as like `text` as its mean allows. */
export function diceLadder(text: string): string[] {
  const reach = Math.max(5, Math.ceil(2 * Math.abs(roughMean(text))));
  const stride = Math.ceil(reach / MOST_RUNGS);
  const rungs = new Map([[roughMean(text), text]]);
  const offer = (dice: string): void => {
    const mean = roughMean(dice);
    if (!rungs.has(mean) && mean <= roughMean(text) + reach && staysAboveZero(text, dice)) rungs.set(mean, dice);
  };
  for (let bonus = stride; bonus <= reach; bonus += stride)
    for (const way of [-1, 1]) offer(addBonus(text, way * bonus));
  // Other dice fill the half steps between, and reach lower than a penalty can.
  const plain = /^(\d*)d(\d+)(?:[+-]\d+)?$/.exec(text);
  if (plain !== null && stride === 1) {
    const count = Number(plain[1] || 1);
    for (let bonus = 0; bonus <= reach; bonus++) {
      for (const dice of [count, count + 1, count - 1].filter(Boolean)) {
        for (const sides of [plain[2], ...COMMON_SIDES]) offer(addBonus(`${dice}d${sides}`, bonus));
      }
    }
  }
  return [...rungs].sort(([a], [b]) => a - b).map(([, dice]) => dice);
}

/** Good enough to put dice in order: it ignores explosions, and which dice are kept. */
export function roughMean(text: string): number {
  return total(text, ({ sides }) => (sides + 1) / 2);
}

function addBonus(text: string, bonus: number): string {
  const terms = text.split(/(?=[+-])/).filter((term) => term.includes("d"));
  const constant = parseNotation(text).constant + bonus;
  if (terms.length === 0) return String(constant);
  return terms.join("") + (constant === 0 ? "" : constant > 0 ? `+${constant}` : constant);
}

/** Damage that could never heal must not start to. */
function staysAboveZero(text: string, changed: string): boolean {
  const least = (dice: string): number => total(dice, ({ sign, sides }) => (sign > 0 ? 1 : sides));
  return least(text) < 0 || least(changed) >= 0;
}

function total(text: string, face: (group: DiceGroup) => number): number {
  const { constant, groups } = parseNotation(text);
  return groups.reduce((sum, group) => sum + group.sign * group.keep * face(group), constant);
}
