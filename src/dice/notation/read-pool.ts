// Like dice and their modifiers. Roll20, Foundry and rpg-dice-roller disagree on some, and those are refused.
import { grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import type { Reader } from "./reader.js";
import { type Kept, overlap, type Pool, type Span, sizeOf } from "./term.js";

const ENDLESS = Number.POSITIVE_INFINITY;
const KEEP = /(k[hl]?|d[hl]|d(?=\d))(\d*)/y;
const CRITICAL = /cs([<>]=?|=|)(-?\d+)(?:cf[<>=]*-?\d+)?/y;
const MARKS_CRITICALS = "marks critical hits, which changes no total, as in Roll20";

/** Reads dice such as `4d6kh3`, if they come next. */
export function readPool(reader: Reader): Pool | undefined {
  const start = reader.at;
  const dice = reader.take(/(\d*)d(\d+|%|f)/y);
  if (dice === null) return undefined;
  const count = Number(dice[1] || 1);
  const faces = dice[2] === "f" ? { min: -1, max: 1 } : { min: 1, max: dice[2] === "%" ? 100 : Number(dice[2]) };
  if (faces.max < 1 || faces.max > LIMITS.sides) {
    throw reader.fault(`a die has from 1 to ${grouped(LIMITS.sides)} sides`, start);
  }

  const reroll = readReroll(reader, faces);
  const clamp = readClamp(reader);
  const afterClamp = reader.at;
  const explosion = readExplosion(reader, count, faces);
  if (explosion && (reroll || clamp || faces.min < 1)) {
    throw reader.fault("dice that explode can't also be rerolled, have a min or max, or be Fate dice", afterClamp);
  }
  const kept = readKept(reader, count, explosion?.compounds === false);
  // Only Foundry has x and rr. Right after an explosion or a bare ro, a count has no other spelling.
  const isFoundry = explosion?.compounds === false || reroll?.isOnce === false;
  const needsCs = (explosion && !kept) || reader.text.endsWith("ro", reader.at);
  if (!isFoundry && !needsCs) refuseCritical(reader);
  const success = readSuccess(reader);
  if (/^(r|min|max|!|x|k|d[hl\d]|cs|[<>=])/.test(reader.text.slice(reader.at))) {
    throw reader.fault("modifiers come once each, in this order: reroll or explode, min, max, keep or drop, count");
  }
  return { kind: "pool", count, faces, reroll, explosion, clamp, kept, success };
}

/** Reads any keeps and drops among `count` things. `grows` says that explosions may add to them. */
export function readKept(reader: Reader, count: number, grows = false): Kept | undefined {
  const start = reader.at;
  // How many are left out at each end, if each part acts on what the last one left, and if each acts on them all.
  const out = { high: 0, low: 0 };
  const outOfAll = { kh: 0, kl: 0, dh: 0, dl: 0 };
  for (let part = reader.take(KEEP); part !== null; part = reader.take(KEEP)) {
    const mode = ({ k: "kh", d: "dl" }[part[1]] ?? part[1]) as keyof typeof outOfAll;
    const [amount, left, drops] = [Number(part[2] || 1), count - out.high - out.low, mode.startsWith("d")];
    if (amount > left) throw reader.fault(`it can't ${drops ? "drop" : "keep"} ${amount} of ${left} dice`, part.index);
    const end = mode === "kl" || mode === "dh" ? "high" : "low";
    if (grows && drops) return { isHighestFirst: end === "high", from: amount, to: ENDLESS };
    if (grows) return { isHighestFirst: end === "low", from: 0, to: amount };
    out[end] += drops ? amount : left - amount;
    outOfAll[mode] = drops ? amount : count - amount;
  }
  if (reader.at === start) return undefined;
  const inTurn = spellKept(count, out.low, out.high);
  const atOnce = spellKept(count, Math.max(outOfAll.kh, outOfAll.dl), Math.max(outOfAll.kl, outOfAll.dh));
  if (inTurn !== atOnce) {
    throw reader.twoMeanings(start, {
      "takes each keep or drop from the dice that are left, as in Foundry": inTurn,
      "takes each from all the dice, as in rpg-dice-roller": atOnce,
    });
  }
  const isHighestFirst = out.high <= out.low;
  return { isHighestFirst, from: Math.min(out.high, out.low), to: count - Math.max(out.high, out.low) };
}

/** How to leave out so many at each end, in a way that has one meaning. */
function spellKept(count: number, low: number, high: number): string {
  if (high === 0 || low + high >= count) return `kh${Math.max(0, count - low - high)}`;
  return low === 0 ? `kl${count - high}` : `dl${low}dh${high}`;
}

function readReroll(reader: Reader, faces: Span): Pool["reroll"] {
  const sign = reader.take(/r[or]?/y);
  if (sign === null) return undefined;
  if (sign[0] === "r") {
    const [, way, limit] = reader.take(/([<>])(\d+)/y) ?? [];
    throw reader.twoMeanings(sign.index, {
      "rerolls once, as in Foundry": way ? `ro${strictly(way, Number(limit))}` : "ro",
      "rerolls until it is something else, as in Roll20": way ? `rr${way}=${limit}` : "rr",
    });
  }
  const on = overlap(readComparison(reader) ?? { min: faces.min, max: faces.min }, faces);
  if (sizeOf(on) === 0) return undefined;
  const isOnce = sign[0] === "ro";
  if (!isOnce && sizeOf(on) === sizeOf(faces)) throw reader.fault("the die would be rerolled forever", sign.index);
  return { on, isOnce };
}

function readClamp(reader: Reader): Span | undefined {
  const start = reader.at;
  const min = Number(reader.take(/min(\d+)/y)?.[1] ?? -ENDLESS);
  const max = Number(reader.take(/max(\d+)/y)?.[1] ?? ENDLESS);
  if (min > max) throw reader.fault("its min is above its max", start);
  return reader.at === start ? undefined : { min, max };
}

function readExplosion(reader: Reader, count: number, faces: Span): Pool["explosion"] {
  const sign = reader.take(/!!?|x/y);
  if (sign === null) return undefined;
  const { index: start, 0: kind } = sign;
  const factor = kind === "x" && reader.take(/\d+/y)?.[0];
  if (factor) {
    throw reader.twoMeanings(start, { multiplies: `*${factor}`, [`explodes on a ${factor}`]: `x=${factor}` });
  }
  const face = kind === "!" ? reader.take(/\d*/y)?.[0] : "";
  if (kind === "!") refuseUnclearBang(reader, start, face ? `=${face}` : "");

  const stated = face ? { min: Number(face), max: Number(face) } : readComparison(reader);
  const on = overlap(stated ?? { min: faces.max, max: faces.max }, faces);
  if (sizeOf(on) === 0) throw reader.fault("the die has no such face to explode on", start);
  const stops = sizeOf(faces) - sizeOf(on);
  if (stops === 0) throw reader.fault("the die would explode forever", start);
  if (count <= LIMITS.dice && (count * sizeOf(on)) / stops > LIMITS.dice) {
    throw reader.fault(`the limit is ${grouped(LIMITS.dice)} explosions on average`, start);
  }
  return { on, compounds: kind !== "x" };
}

/** Whether an explosion is a die of its own matters only to what comes after it. */
function refuseUnclearBang(reader: Reader, start: number, face: string): void {
  const next = /^(?:k|d[hl\d]|cs|([<>=]))/.exec(reader.text.slice(reader.at));
  if (next === null) return;
  const critical = reader.take(CRITICAL);
  const count = critical ? `cs${spellCount(critical)}` : next[1] ? "cs" : "";
  throw reader.twoMeanings(start, {
    ...(critical && { [MARKS_CRITICALS]: `!!${face}` }),
    ...(next[1] && !face ? { "explodes on those faces, and adds them all up": "x" } : {}),
    [`${count && "counts successes, and "}adds an explosion to its die`]: `!!${face}${count}`,
    [`${count && "counts successes, and "}makes each explosion a die of its own`]: `x${face}${count}`,
  });
}

function refuseCritical(reader: Reader): void {
  const critical = reader.take(CRITICAL);
  if (critical === null) return;
  throw reader.twoMeanings(critical.index, {
    [MARKS_CRITICALS]: "",
    "counts the dice that succeed, as in Foundry": spellCount(critical),
  });
}

/** The comparison after a `cs`, as Foundry reads it. */
function spellCount([, sign, value]: RegExpExecArray): string {
  return sign === "<" || sign === ">" ? strictly(sign, Number(value)) : `${sign || "="}${value}`;
}

function readSuccess(reader: Reader): Span | undefined {
  const isNamed = reader.take(/cs/y) !== null;
  const success = readComparison(reader);
  if (isNamed && success === undefined) throw reader.fault("cs needs what to count, as in 5d10xcs>=8");
  return success;
}

function readComparison(reader: Reader): Span | undefined {
  const comparison = reader.take(/(?:([<>]=?|=)(-?\d+)|(\d+))/y);
  if (comparison === null) {
    if (reader.take(/[<>=]+/y)) throw reader.fault("a comparison needs a whole number, as in >=8");
    return undefined;
  }
  const [, sign = "=", signed, bare] = comparison;
  const value = Number(signed ?? bare);
  if (sign === "<" || sign === ">") {
    throw reader.twoMeanings(comparison.index, {
      [`includes the ${value}, as in Roll20`]: `${sign}=${value}`,
      [`leaves out the ${value}, as in Foundry`]: strictly(sign, value),
    });
  }
  return { min: sign === "<=" ? -ENDLESS : value, max: sign === ">=" ? ENDLESS : value };
}

/** How to write a `<` or `>` that leaves out its number. */
function strictly(sign: string, value: number): string {
  return `${sign}=${sign === "<" ? value - 1 : value + 1}`;
}
