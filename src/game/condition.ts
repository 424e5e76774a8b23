import type { MeasureValue } from "./fight.js";

/** The fights that a question is about: those that end in the outcome `name`, or whose measure passes a test. */
export interface Condition {
  name: string;
  test?: Test;
}

/** Something that a measure's value may be. */
export interface Test {
  measure: string;
  form: keyof typeof FORMS;
  /** NaN where only a text can pass. */
  amount: number;
  /** For `is`: the value as it was typed. */
  text?: string;
}

const FORMS = {
  is: (value: number, amount: number) => value === amount,
  atLeast: (value: number, edge: number) => value >= edge,
  atMost: (value: number, edge: number) => value <= edge,
  over: (value: number, edge: number) => value > edge,
  under: (value: number, edge: number) => value < edge,
};

/** A fight that doesn't report the measure passes no test. */
export function passes({ form, amount, text }: Test, value: MeasureValue | undefined): boolean {
  return typeof value === "string" ? value === text : FORMS[form](Number(value), amount);
}

export function meets(
  { name, test }: Condition,
  outcome: string,
  measures: Readonly<Record<string, MeasureValue>>,
): boolean {
  return test === undefined ? outcome === name : passes(test, measures[test.measure]);
}
