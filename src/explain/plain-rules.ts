// A way to play that fits on a card, as sentences and as code.
import { type Field, literal, type Value } from "./fields.js";
import type { Move } from "./moves.js";

/** The first rule that holds, and whose move can be made, decides. Failing all, the first of `otherwise` that can be. */
export interface PlainRules {
  readonly rules: readonly PlainRule[];
  readonly otherwise: readonly Move[];
}

export interface PlainRule {
  readonly move: Move;
  readonly when: readonly Condition[];
}

export interface Condition {
  readonly field: Field;
  readonly test: keyof typeof OPERATORS;
  readonly value: Value;
}

const OPERATORS = { "≤": "<=", "≥": ">=", "=": "===", "≠": "!==" };

export function holds({ test, value }: Condition, actual: Value): boolean {
  if (test === "=" || test === "≠") return (actual === value) === (test === "=");
  return test === "≤" ? (actual as number) <= (value as number) : (actual as number) >= (value as number);
}

/** "drink when hero ≤ 6", "otherwise attack". */
export function sentencesOf({ rules, otherwise }: PlainRules): string[] {
  const sentences = rules.map(
    ({ move, when }) => `${move.text} when ${when.map(phraseOf).sort().join(" and ") || "it is open"}`,
  );
  const moves = otherwise.map(({ text }) => text);
  const last = moves.length > 1 ? `the first that is open of ${moves.join("; ")}` : (moves[0] ?? "the first choice");
  return [...sentences, `${rules.length > 0 ? "otherwise" : "always"} ${last}`];
}

/** A function expression that serves as one of a game's `strategies`. */
export function codeOf({ rules, otherwise }: PlainRules, hasView = false): string {
  const lines = [...rules, ...otherwise.map((move) => ({ move, when: [] }))].map(({ move, when }) => {
    const tests = when.map(({ field, test, value }) => `${field.code} ${OPERATORS[test]} ${literal(value)}`);
    return `  if (${[move.code.isOpen, ...tests].join(" && ")}) return ${move.code.choice};`;
  });
  return strategyCode(lines, hasView);
}

/** The same, from the lines of its body. If none of them returns, the game's first choice is taken. */
export function strategyCode(lines: readonly string[], hasView: boolean): string {
  const opening = hasView
    ? "(fight, dice, { side, choices }) => {\n  const view = fight.view(side);"
    : "(fight, dice, { choices }) => {";
  return [opening, ...lines, "  return choices[0];", "}"].join("\n");
}

function phraseOf({ field: { name }, test, value }: Condition): string {
  const counted = /^count of (.*)/s.exec(name)?.[1];
  if (counted && value === 0 && test !== "≥") return test === "≠" ? `there is ${counted}` : `there is no ${counted}`;
  if (counted && value === 1 && test === "≥") return `there is ${counted}`;
  if (typeof value === "number") return `${name} ${test} ${Number(value.toPrecision(10))}`;
  return `${name} is ${test === "=" ? "" : "not "}${value === undefined || value === "" ? "empty" : value}`;
}
