// What the exact engine's tests share.
import { expect } from "vitest";
import { defineGame, type Game, type GameDefinition } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import type { Rules } from "../rules/rule.js";

type Definition = GameDefinition<Rules, string, Fight>;

/** A game that is won or lost. */
export function gameOf(start: Definition["start"], more: Partial<Definition> = {}): Game {
  return defineGame({ name: "test", outcomes: ["win", "lose"], start, ...more });
}

/** The promise of an exact report. */
export function expectRelative(actual: number, expected: number): void {
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(1e-9 * Math.abs(expected));
}
