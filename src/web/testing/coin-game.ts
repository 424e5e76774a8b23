/** The line of `coinGame` that holds its toss. */
export const TOSS_LINE = 13;

/** A toss that takes days. An endless loop would be found out. */
export const SLOW_TOSS = "for (let lap = 0; lap < 1e15; lap++);";

/** The code of a game that is won by tossing nothing but heads, so with the chance `heads` to the power `tosses`. */
export function coinGame({ heads = 0.5, toss = "this.isLost = !dice.chance(rules.heads);" } = {}): string {
  return `import { defineGame, rule, type Turn } from "fairfight";

interface Unused { comesBefore: "the toss" }

export default defineGame({
  name: "coins",
  rules: { heads: rule.chance(${heads}), tosses: rule.integer(2, { min: 1, max: 10 }) },
  outcomes: ["win", "lose"],
  start: (rules) => ({
    left: rules.tosses,
    isLost: false,
    step({ dice }: Turn): void {
      ${toss}
      this.left--;
    },
    outcome() {
      return this.isLost ? "lose" : this.left === 0 ? "win" : undefined;
    },
  }),
});
`;
}
