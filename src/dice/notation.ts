import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";

/** A dice expression: a constant, plus or minus some groups of like dice. */
export interface Notation {
  /** The expression in lower case and without spaces. */
  readonly text: string;
  readonly constant: number;
  readonly groups: readonly DiceGroup[];
}

export interface DiceGroup {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides: number;
  /** A die that shows its top face is rolled again and added, before any die is kept. */
  readonly explodes: boolean;
  /** How many of the dice count, and from which end. */
  readonly keep: number;
  readonly keepsHighest: boolean;
}

const TERM = /^(?:(?<constant>\d+)|(?<count>\d*)d(?<sides>\d+|%)(?<bang>!?)(?:(?<mode>k[hl]?|d[hl])(?<amount>\d*))?)$/;
const MOST_REMEMBERED = 10_000;
const remembered = new Map<string, Notation>();

/** Reads dice such as `2d6+3`. `label` names the rule that they are the value of, for messages. */
export function parseNotation(typed: string, label?: string): Notation {
  let notation = remembered.get(typed);
  if (notation === undefined) {
    notation = read(typed, (fault) => {
      return new FairfightError(`${label ? `${label}: can't` : "Can't"} read the dice ${quote(typed)}: ${fault}.`);
    });
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(typed, notation);
  }
  return notation;
}

type Reject = (fault: string) => FairfightError;

function read(typed: string, reject: Reject): Notation {
  if (typeof typed !== "string") throw reject('dice are text, such as "2d6+3"');
  if (typed.length > LIMITS.diceText) throw reject(`the limit is ${grouped(LIMITS.diceText)} characters`);
  // The space keeps d6² from turning into d62.
  const spaced = typed
    .replace(/\p{No}/gu, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-");
  if (/[\d%]\s+\d/.test(spaced)) throw reject("a + or - is missing between two numbers");
  // A template such as `d20+${bonus}` gives "+-2" for a negative bonus.
  const text = spaced.replace(/\s/g, "").replace(/\+-/g, "-").replace(/--/g, "+");

  let constant = 0;
  const groups: DiceGroup[] = [];
  for (const term of text.split(/(?=[+-])/)) {
    const sign = term.startsWith("-") ? -1 : 1;
    const parts = TERM.exec(term.replace(/^[+-]/, ""))?.groups;
    if (parts === undefined) throw reject("write sums and differences of terms like 3, d20, d%, 2d6, 4d6kh3 or d6!");
    if (parts.constant === undefined) groups.push(readGroup(sign, parts, reject));
    else constant += sign * Number(parts.constant);
    if (Math.abs(constant) > 1e15) throw reject("a number in it is too large");
  }
  if (groups.reduce((sum, group) => sum + group.count, 0) > LIMITS.dice) {
    throw reject(`the limit is ${grouped(LIMITS.dice)} dice`);
  }
  return { text, constant, groups };
}

function readGroup(sign: 1 | -1, parts: Record<string, string | undefined>, reject: Reject): DiceGroup {
  const count = Number(parts.count || 1);
  const sides = parts.sides === "%" ? 100 : Number(parts.sides);
  const explodes = parts.bang === "!";
  if (sides < 1 || sides > LIMITS.sides) throw reject(`a die has from 1 to ${grouped(LIMITS.sides)} sides`);
  if (explodes && sides === 1) throw reject("a one-sided die would explode forever");
  if (parts.mode === undefined) return { sign, count, sides, explodes, keep: count, keepsHighest: true };

  const amount = Number(parts.amount || 1);
  const drops = parts.mode.startsWith("d");
  if (amount > count) throw reject(`it can't ${drops ? "drop" : "keep"} ${amount} of ${count} dice`);
  const keepsHighest = parts.mode !== "kl" && parts.mode !== "dh";
  return { sign, count, sides, explodes, keep: drops ? count - amount : amount, keepsHighest };
}
