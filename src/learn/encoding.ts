// An input reaches the network as a level: a whole number of units from its usual value. A level weighs a few rows of
// weights: one that grows with it in a straight line, and those of the two nearest knots, which bend that line.
// Level 0 weighs none, so an input costs nothing while it has its usual value.

/** Plain data. */
export interface Encoding {
  readonly scales: Scale[];
  /** The row of each line and knot that training has met. */
  readonly rows: Map<number, number>;
}

export interface Scale {
  readonly usual: number;
  /** 0 until the input has been seen to vary. */
  readonly unit: number;
  /** The units from its lowest value to its highest. */
  readonly width: number;
  /** Of its line. An input that is seldom off its usual value, such as one name among many, is mostly noise. */
  readonly weight: number;
}

const MOST_UNITS = 96;
const KNOTS = 24;
/** Small, so that the line learns faster than its bends, which otherwise fit the noise. */
const KNOT_WEIGHT = 0.4;
/** Levels lie strictly between this and its negative. */
const LEVELS = 512;

/** `activity` is the share of positions in which the input is off its usual value. */
export function scaleFor(usual: number, range: number, isWhole: boolean, activity = 0): Scale {
  const unit = isWhole ? Math.ceil(range / MOST_UNITS) : range / MOST_UNITS;
  const weight = Math.max(KNOT_WEIGHT, Math.min(1, 3 * activity));
  return { usual, unit, width: unit === 0 ? 0 : Math.ceil(range / unit), weight };
}

/** Whether some quantity now ranges so much further that what was learned on the old scales is of little use. */
export function hasOutgrown({ scales }: Encoding, present: readonly Scale[]): boolean {
  return scales.some(({ unit, width }, input) => {
    const now = present[input] ?? scaleFor(0, 0, true);
    return width >= KNOTS / 3 && now.unit * now.width > 2 * unit * width;
  });
}

/** Gives a scale to each input that has just varied for the first time. */
export function admit({ scales }: Encoding, values: Float64Array, inputs: number): void {
  for (let input = 0; input < inputs; input++) {
    scales[input] ??= scaleFor(0, 0, true);
    const { usual, unit } = scales[input];
    const change = Math.abs(values[input] - usual);
    if (unit === 0 && change > 0) scales[input] = scaleFor(usual, change === 1 ? 1 : 4 * change, change % 1 === 0);
  }
}

/** Beyond the range that was seen, levels lie ever further apart, so that no value is out of all proportion. */
export function levelOf({ usual, unit, width }: Scale, value: number): number {
  if (unit === 0) return 0;
  const units = Math.abs(value - usual) / unit;
  const even = Math.max(width, 4);
  const level = Math.round(units <= even ? units : Math.min(2 * Math.sqrt(units * even) - even, 5 * even));
  return value < usual ? 0 - level : level;
}

/** One number for an input at a level. */
export function tokenOf(input: number, level: number): number {
  return (2 * input + 1) * LEVELS + level;
}

/** The key of an input's straight line among the rows. */
export function lineOf(input: number): number {
  return tokenOf(input, 0);
}

/** Calls `add` with the key of each row that a level weighs, and its weight. */
export function forEachTerm(
  input: number,
  { width, weight }: Scale,
  level: number,
  add: (key: number, weight: number) => void,
): void {
  if (level === 0) return;
  add(lineOf(input), (weight * level) / Math.max(1, width / 4));
  if (width === 1 && Math.abs(level) === 1) return;
  const place = level / Math.ceil(width / KNOTS);
  const below = Math.floor(place);
  if (below !== 0) add(tokenOf(input, below), KNOT_WEIGHT * (below + 1 - place));
  if (below !== -1 && place > below) add(tokenOf(input, below + 1), KNOT_WEIGHT * (place - below));
}
