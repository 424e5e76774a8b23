// For tests: a roster whose every score has a closed form.
import { defineGame, type Game } from "../../game/define-game.js";
import type { Targets } from "../../game/targets.js";
import { rule } from "../../rules/rule.js";

interface Shooter {
  name: string;
  aim: number;
}

/** Two units shoot in turn, the first seat first, until one hits. `second` may have another shoot for the second seat. */
export function quickDraw(
  aims: Record<string, number>,
  more: { targets?: Targets } = {},
  second = (_: Shooter, b: Shooter, __: Shooter[]): Shooter => b,
): Game {
  const units = Object.entries(aims).map(([name, aim]) => ({ name, aim }));
  return defineGame({
    name: "quick draw",
    rules: { a: rule.unit(units), b: rule.unit(units) },
    outcomes: ["a", "b"],
    ...more,
    start: ({ a, b }) => ({
      winner: undefined as "a" | "b" | undefined,
      step({ dice }): void {
        this.winner = dice.chance(a.aim) ? "a" : dice.chance(second(a, b, units).aim) ? "b" : undefined;
      },
      outcome(): "a" | "b" | undefined {
        return this.winner;
      },
    }),
  });
}

/** Over both seats. */
export function scoreOf(mine: number, theirs: number): number {
  return (mine * (2 - theirs)) / 2 / (mine + theirs - mine * theirs);
}
