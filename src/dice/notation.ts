import { FairfightError } from "../base/error.js";
import { readExpression } from "./notation/read-expression.js";
import { Reader } from "./notation/reader.js";
import type { Term } from "./notation/term.js";

export interface Notation {
  /** The expression in lower case and without spaces, but for its labels. */
  readonly text: string;
  readonly term: Term;
}

const MOST_REMEMBERED = 10_000;
const remembered = new Map<string, Notation>();
const objections = new Map<string, string>();

/** Reads dice such as `2d6+3`. `label` names the rule that they are the value of, for messages. */
export function parseNotation(typed: string, label?: string): Notation {
  return remembered.get(typed) ?? readAndRemember(typed, label);
}

/** From now on this text is no dice, alone or with a bonus. */
export function refuseAsDice(text: string, objection: string): void {
  objections.set(text, objection);
  remembered.delete(text);
}

function readAndRemember(typed: string, label: string | undefined): Notation {
  const objection = objections.get(String(typed).split("+")[0].trim());
  if (objection !== undefined) throw new FairfightError(objection);
  const reader = new Reader(typed, label);
  const notation = { text: reader.text, term: readExpression(reader) };
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(typed, notation);
  return notation;
}
