// Plain data as JSON. What JSON lacks becomes an object with the one key `$`, whose list begins with its type.
import { isObject } from "../../base/collections.js";

/** Weights are rounded to 32 bits, which halves the file and changes no strength. */
export function pack(value: unknown): unknown {
  if (value === undefined) return { $: ["undefined"] };
  if (typeof value === "number" && !Number.isFinite(value)) return { $: ["number", String(value)] };
  if (value instanceof Float64Array) return { $: ["floats", textOfFloats(value)] };
  if (value instanceof Map) return { $: ["map", pack([...value])] };
  if (Array.isArray(value)) return Array.from(value, pack);
  if (!isObject(value)) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) throw new Error(`Can't pack ${value}.`);
  return withEach(value, pack);
}

export function unpack(packed: unknown): unknown {
  if (Array.isArray(packed)) return packed.map(unpack);
  if (!isObject(packed)) return packed;
  if (!("$" in packed && Array.isArray(packed.$))) return withEach(packed, unpack);
  const [type, contents] = packed.$;
  if (type === "map") return new Map(unpack(contents) as [unknown, unknown][]);
  if (type === "floats") return floatsIn(contents);
  return type === "number" ? Number(contents) : undefined;
}

function withEach(record: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Little-endian, in base 64. */
function textOfFloats(floats: Float64Array): string {
  const view = new DataView(new ArrayBuffer(4 * floats.length));
  for (const [at, float] of floats.entries()) view.setFloat32(4 * at, float, true);
  return btoa(Array.from(new Uint8Array(view.buffer), (byte) => String.fromCharCode(byte)).join(""));
}

function floatsIn(text: string): Float64Array {
  const bytes = atob(text);
  const view = new DataView(new ArrayBuffer(bytes.length));
  for (let at = 0; at < bytes.length; at++) view.setUint8(at, bytes.charCodeAt(at));
  return new Float64Array(bytes.length / 4).map((_, at) => view.getFloat32(4 * at, true));
}
