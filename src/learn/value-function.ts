import { type Encoding, forEachTerm, levelOf, tokenOf } from "./encoding.js";
import type { Critic } from "./learned.js";
import type { Meter } from "./meter.js";
import { BIAS_ROW, HIDDEN, type Network, outputOf, withRows } from "./network.js";
import { type Payoff, payoffOf } from "./payoff.js";
import { MOST_INPUTS, type Reader } from "./reader.js";
import type { Sandbox } from "./sandbox.js";

/**
 * Says what a position is worth to a team. One position differs from the last in few inputs, so the hidden units'
 * sums are kept, and only mended.
 */
export class ValueFunction {
  readonly network: Network;
  readonly payoff: Payoff;
  /** The part of the last worth that was the score so far. */
  baseline = 0;
  /** Stands for the position last evaluated, as far as its levels tell it from others. */
  hash = 0;
  private readonly meter: Meter;
  private readonly sums = new Float64Array(HIDDEN);
  private readonly values = new Float64Array(MOST_INPUTS);
  /** For each input, where its level's effect lies in `effects`. */
  private readonly offsets = new Int32Array(MOST_INPUTS);
  private readonly tokens = new Int32Array(MOST_INPUTS);
  /** What each level met so far adds to the sums. The first is that of level 0: nothing. */
  private effects: Float64Array = new Float64Array(256 * HIDDEN);
  private readonly offsetsByToken = new Map<number, number>();

  constructor(
    { game, meter }: Sandbox,
    private readonly reader: Reader,
    private readonly encoding: Encoding,
    readonly critic: Critic,
  ) {
    this.network = critic.network;
    this.payoff = payoffOf(game, critic.goal);
    this.meter = meter;
    this.startAfresh();
  }

  /** To be called when the weights have changed. */
  forgetWeights(): void {
    this.offsetsByToken.clear();
    this.startAfresh();
  }

  /** Drops the sums, whose last digits depend on the positions that came before. */
  startAfresh(): void {
    const { length } = this.encoding.scales;
    for (let input = 0; input < length; input++) {
      this.values[input] = Number.NaN;
      this.offsets[input] = 0;
      this.tokens[input] = 0;
    }
    for (let unit = 0; unit < HIDDEN; unit++) this.sums[unit] = this.network.weights[BIAS_ROW * HIDDEN + unit];
    this.hash = 0;
  }

  worthOf(fight: object): number {
    const { reader, values, network } = this;
    const { length } = this.encoding.scales;
    this.meter.visit(reader.read(fight));
    for (let input = 0; input < length; input++) {
      if (reader.values[input] !== values[input]) this.change(input, reader.values[input]);
    }
    this.meter.multiply(2 * (HIDDEN + length));
    const { baseline } = this.critic;
    if (baseline !== undefined) this.baseline = baseline.slope * reader.values[baseline.input];
    return this.baseline + network.low + network.span * outputOf(network, this.sums);
  }

  private change(input: number, value: number): void {
    this.values[input] = value;
    const level = levelOf(this.encoding.scales[input], value);
    const token = level === 0 ? 0 : tokenOf(input, level);
    if (token === this.tokens[input]) return;
    const before = this.offsets[input];
    const after = level === 0 ? 0 : (this.offsetsByToken.get(token) ?? this.addEffect(input, level));
    const { sums, effects } = this;
    for (let unit = 0; unit < HIDDEN; unit += 2) {
      sums[unit] += effects[after + unit] - effects[before + unit];
      sums[unit + 1] += effects[after + unit + 1] - effects[before + unit + 1];
    }
    this.hash ^= scramble(this.tokens[input]) ^ scramble(token);
    this.offsets[input] = after;
    this.tokens[input] = token;
    this.meter.multiply(2 * HIDDEN);
  }

  private addEffect(input: number, level: number): number {
    const offset = (this.offsetsByToken.size + 1) * HIDDEN;
    if (offset === this.effects.length) this.effects = withRows(this.effects, (2 * offset) / HIDDEN);
    const { effects, encoding } = this;
    const { weights } = this.network;
    effects.fill(0, offset, offset + HIDDEN);
    forEachTerm(input, encoding.scales[input], level, (key, weight) => {
      const start = (encoding.rows.get(key) ?? weights.length) * HIDDEN;
      if (start >= weights.length) return;
      for (let unit = 0; unit < HIDDEN; unit++) effects[offset + unit] += weight * weights[start + unit];
    });
    this.offsetsByToken.set(tokenOf(input, level), offset);
    return offset;
  }
}

function scramble(token: number): number {
  const mixed = Math.imul(token, 0x9e3779b1);
  // 31 bits, which a Set holds without allocating.
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 1;
}
