import { contentsOf, isReference, kindOf } from "./kinds.js";

/**
 * Two words that stand for some values. They depend on what the values hold, and not on which copy of an object holds
 * it, so they are the same for a restored fight and a live one, on any thread.
 */
export class Digest {
  readonly words = new Int32Array(2);
  /** The objects met so far, in order: one that is met again adds its place. */
  met = new Map<object, number>();
  private objectsMet = 0;

  /** `numbers` tell apart the constants that look alike. */
  constructor(private readonly numbers: ReadonlyMap<object, number> = new Map()) {}

  begin(value: unknown): this {
    this.words.fill(1);
    this.met = new Map();
    this.objectsMet = 0;
    this.add(value);
    return this;
  }

  add(value: unknown): void {
    if (typeof value === "number") {
      // Adding 0 turns -0 into 0.
      double[0] = value + 0;
      this.mix(NUMBER ^ halves[0]);
      this.mix(halves[1]);
    } else if (isReference(value)) this.addObject(value);
    else {
      this.mix(typeof value === "string" ? TEXT : OTHER);
      this.addText(String(value));
    }
  }

  /** Two lanes of multiply and shift, each with a constant of its own. */
  private mix(word: number): void {
    const { words } = this;
    const high = Math.imul(words[0] ^ word, 0x9e3779b1);
    const low = Math.imul(words[1] + word, 0x85ebca6b);
    words[0] = high ^ (high >>> 15);
    words[1] = low ^ (low >>> 13);
  }

  private addText(text: string): void {
    this.mix(text.length);
    for (let at = 0; at < text.length; at++) this.mix(text.charCodeAt(at));
  }

  private addObject(object: object): void {
    const place = this.met.get(object);
    // The engine makes one of a fight's own like functions, so meeting one again says nothing.
    if (place !== undefined && typeof object !== "function") {
      this.mix(MET_BEFORE);
      this.mix(place);
      return;
    }
    this.met.set(object, this.objectsMet++);
    if (this.numbers.size > 0) this.mix(this.numbers.get(object) ?? -1);
    if (typeof object === "function") this.mix(digestOfCode(object));
    else if (kindOf(object).name !== "apparatus") {
      this.mix(digestOfCode(Object.getPrototypeOf(object)?.constructor ?? Object));
      for (const value of contentsOf(object)) this.add(value);
    }
    this.mix(END);
  }
}

const [NUMBER, TEXT, OTHER, MET_BEFORE, END] = [1, 2, 3, 4, 5];

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** The texts of functions and classes are long, and each is read once. */
const digestsOfCode = new WeakMap<object, number>();

function digestOfCode(code: object): number {
  if (!digestsOfCode.has(code)) digestsOfCode.set(code, new Digest().begin(String(code)).words[0]);
  return digestsOfCode.get(code) as number;
}
