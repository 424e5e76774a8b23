import { FairfightError, grouped, quote } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";

/** A place in some dice that are being read. Its errors point at that place. */
export class Reader {
  /** What was typed, in lower case and without spaces, but for its labels. */
  readonly text: string;
  at = 0;

  /** `label` names the rule that the dice are the value of. */
  constructor(
    private readonly typed: string,
    private readonly label: string | undefined,
  ) {
    if (typeof typed !== "string") throw this.refuse('dice are text, such as "2d6+3"');
    if (typed.length > LIMITS.diceText) throw this.refuse(`the limit is ${grouped(LIMITS.diceText)} characters`);
    const parts = typed.split(/(\[[^\]]*\])/);
    this.text = parts.map((part, index) => (index % 2 === 0 ? this.tidy(part) : part)).join("");
  }

  /** Moves past the pattern, which must be sticky, if it comes next. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match !== null) this.at = pattern.lastIndex;
    return match;
  }

  /** An error about the part that begins at `from`. */
  fault(cause: string, from = this.at): FairfightError {
    const part = this.text.slice(from, from < this.at ? this.at : undefined);
    return this.refuse(cause, part === this.text ? "" : ` at ${part === "" ? "the end" : quote(part)}`);
  }

  /** An error about a part with several meanings. Each comes with what to write in its place. */
  twoMeanings(from: number, readings: Readonly<Record<string, string>>): FairfightError {
    const lines = Object.entries(readings).map(([meaning, part]) => {
      const whole = this.text.slice(0, from) + part + this.text.slice(this.at);
      return `\n  ${whole.length > LONGEST_SPELLING ? part.slice(0, LONGEST_SPELLING) : whole}  ${meaning}`;
    });
    const { message } = this.fault("it has more than one meaning", from);
    return new FairfightError(`${message} Write the one that you mean:${lines.join("")}`);
  }

  private refuse(cause: string, where = ""): FairfightError {
    const opening = this.label ? `${this.label}: can't` : "Can't";
    return new FairfightError(`${opening} read the dice ${quote(this.typed)}${where}: ${cause}.`);
  }

  private tidy(part: string): string {
    // The space keeps d6² from turning into d62.
    const spaced = part
      .replace(/\p{No}/gu, " $&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[−–×÷≥≤]/g, (sign) => SIGNS[sign]);
    // Closed up, 8d6 d4 would drop four dice.
    const gap = /[\d%]\s+\d\w*|d\s*[\d%f]+[^\s+*/,(-]*\s+d\s*\d+/.exec(spaced);
    if (gap !== null) throw this.refuse("a + or - is missing", ` at ${quote(gap[0])}`);
    // A template such as `d20+${bonus}` gives "+-2" for a negative bonus.
    return spaced.replace(/\s/g, "").replace(/\+-/g, "-").replace(/--/g, "+");
  }
}

const SIGNS: Readonly<Record<string, string>> = { "−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=" };
const LONGEST_SPELLING = 60;
