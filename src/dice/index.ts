export { type Cards, Deck } from "./deck.js";
export { defineRoll } from "./define-roll.js";
export type { Dice } from "./dice.js";
export { SeededDice } from "./seeded-dice.js";
