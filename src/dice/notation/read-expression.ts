import { grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { rangeOf } from "./range.js";
import { readKept, readPool } from "./read-pool.js";
import type { Reader } from "./reader.js";
import { isWithin, type Operation, operate, type Term } from "./term.js";

/** Reads all of the text: arithmetic on numbers, dice and groups. */
export function readExpression(reader: Reader): Term {
  const term = new Arithmetic(reader).whole();
  if (reader.at === reader.text.length) return term;
  const compares = /[<>=]/.test(reader.text[reader.at]);
  throw reader.fault(compares ? "a count of successes goes right after its dice, as in 5d10>=8" : GO_ON);
}

const GO_ON = "it should go on with +, -, *, or a modifier such as kh3, ro1, min2, !! or >=5";
const ONE: Term = { kind: "number", value: 1 };

/** Until `floor` or `ceil` rounds it, a division is kept as two whole numbers, so that no total is a hair off. */
interface Fraction {
  top: Term;
  bottom: Term;
}

class Arithmetic {
  private dice = 0;

  constructor(private readonly reader: Reader) {}

  whole(): Term {
    const { reader } = this;
    const start = reader.at;
    const { top, bottom } = this.sum();
    if (bottom === ONE) return top;
    const part = reader.text.slice(start, reader.at);
    throw reader.twoMeanings(start, { "rounds down": `floor(${part})`, "rounds up": `ceil(${part})` });
  }

  private sum(): Fraction {
    const { reader } = this;
    const start = reader.at;
    let left = this.product();
    for (let sign = reader.take(/[+-]/y); sign !== null; sign = reader.take(/[+-]/y)) {
      const right = this.product();
      // Each bottom is used twice below, so its dice would be rolled twice.
      if (left.bottom.kind !== "number" || right.bottom.kind !== "number") {
        throw reader.fault("a division by dice needs a floor or ceil of its own", start);
      }
      const tops = [this.join("*", left.top, right.bottom), this.join("*", right.top, left.bottom)] as const;
      left = { top: this.join(sign[0] as "+" | "-", ...tops), bottom: this.join("*", left.bottom, right.bottom) };
    }
    return left;
  }

  private product(): Fraction {
    const { reader } = this;
    let left = this.factor();
    for (let sign = reader.take(/[*/]/y); sign !== null; sign = reader.take(/[*/]/y)) {
      const right = this.factor();
      const [top, bottom] = sign[0] === "*" ? [right.top, right.bottom] : [right.bottom, right.top];
      if (isWithin(0, rangeOf(bottom))) throw reader.fault("it could divide by zero", sign.index);
      left = { top: this.join("*", left.top, top), bottom: this.join("*", left.bottom, bottom) };
    }
    return left;
  }

  private factor(): Fraction {
    const sign = this.reader.take(/[+-]?/y)?.[0];
    const { top, bottom } = this.operand();
    this.reader.take(/(\[[^\]]*\])*/y);
    return { top: sign === "-" ? this.join("-", { kind: "number", value: 0 }, top) : top, bottom };
  }

  private operand(): Fraction {
    const { reader } = this;
    const start = reader.at;
    const pool = readPool(reader);
    if (pool !== undefined) {
      this.dice += pool.count;
      if (this.dice > LIMITS.dice) throw reader.fault(`the limit is ${grouped(LIMITS.dice)} dice`, start);
      return { top: this.checked(pool), bottom: ONE };
    }
    if (reader.take(/\d*d(?![a-z])/y)) throw reader.fault("a d needs its number of sides, as in 2d6, d% or 4dF", start);
    const number = reader.take(/(\d+)(?:\.(\d+))?/y);
    if (number !== null) {
      const [, units, decimals = ""] = number;
      const top = this.checked({ kind: "number", value: Number(units + decimals) });
      return { top, bottom: decimals ? this.checked({ kind: "number", value: 10 ** decimals.length }) : ONE };
    }

    const opening = reader.take(/(floor|ceil|min|max)?\(|\{/y);
    if (opening === null) throw reader.fault("it needs a number, dice such as 2d6, or ( { floor( ceil( min( or max(");
    const [, name] = opening;
    if (opening[0] === "{" || name === "min" || name === "max") return { top: this.group(name, start), bottom: ONE };
    const inside = this.sum();
    this.close(")");
    return name ? { top: this.join(name as "floor" | "ceil", inside.top, inside.bottom), bottom: ONE } : inside;
  }

  private group(name: string | undefined, start: number): Term {
    const { reader } = this;
    const members = [this.whole()];
    while (reader.take(/,/y)) members.push(this.whole());
    this.close(name ? ")" : "}");
    const kept = name ? { isHighestFirst: name === "max", from: 0, to: 1 } : readKept(reader, members.length);
    if (kept === undefined) return members.reduce((left, right) => this.join("+", left, right));
    // Roll20 would keep single dice from within it.
    if (members.length === 1) throw reader.fault("it needs rolls to choose among, as in {2d6,d12}kh1", start);
    return this.checked({ kind: "group", members, kept });
  }

  private close(bracket: string): void {
    const { reader } = this;
    if (reader.text[reader.at] !== bracket) throw reader.fault(`a ${bracket} is missing`);
    reader.at++;
  }

  private join(kind: Operation["kind"], left: Term, right: Term): Term {
    if (right === ONE && kind !== "+" && kind !== "-") return left;
    if (left === ONE && kind === "*") return right;
    if (left.kind !== "number" || right.kind !== "number") return this.checked({ kind, left, right });
    return this.checked({ kind: "number", value: operate(kind, left.value, right.value) });
  }

  private checked(term: Term): Term {
    const { min, max } = rangeOf(term);
    const fits = (end: number): boolean => Number.isSafeInteger(end) || (min < max && !Number.isFinite(end));
    if (fits(min) && fits(max)) return term;
    throw this.reader.fault("a number in it is too large", 0);
  }
}
