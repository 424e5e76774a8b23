// Two words that stand for plain data, and for a series of such things. Unlike a `Digest`, they ignore the order of an
// object's fields and whether it is held twice. They are quick, as every seat's view is taken before every step.

/** They hold until the next call. */
export function wordsOf(data: unknown): Int32Array {
  words[0] = words[1] = 1;
  add(data);
  return words;
}

/** Adds the two words that begin at `from` to the series whose words begin at `at`. */
export function extendWords(series: Int32Array, at: number, added: Int32Array, from: number): void {
  mixInto(series, at, added[from], added[from + 1]);
}

const [NUMBER, TEXT, LIST, RECORD, OTHER] = [1, 2, 3, 4, 5];

const words = /* @__PURE__ */ new Int32Array(2);
const double = /* @__PURE__ */ new Float64Array(1);
const halves = /* @__PURE__ */ new Int32Array(double.buffer);

function add(data: unknown): void {
  if (typeof data === "number" && !Number.isNaN(data)) {
    // Adding 0 turns -0 into 0.
    double[0] = data + 0;
    mix(NUMBER);
    mix(halves[0]);
    mix(halves[1]);
  } else if (Array.isArray(data)) {
    mix(8 * data.length + LIST);
    for (let place = 0; place < data.length; place++) add(data[place]);
  } else if (typeof data === "object" && data !== null) addFields(data as Record<string, unknown>);
  else {
    const text = String(data);
    mix(8 * text.length + (typeof data === "string" ? TEXT : OTHER));
    for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at));
  }
}

/** As a sum. Each field is mixed twice more first, or two fields that trade values could cancel. */
function addFields(record: Record<string, unknown>): void {
  const high = words[0];
  const low = words[1];
  let highs = 0;
  let lows = 0;
  for (const field in record) {
    wordsOf(field);
    add(record[field]);
    mix(words[1]);
    mix(words[1]);
    highs = (highs + words[0]) | 0;
    lows = (lows + words[1]) | 0;
  }
  words[0] = high;
  words[1] = low;
  mix(RECORD);
  mixInto(words, 0, highs, lows);
}

function mix(word: number): void {
  mixInto(words, 0, word, word);
}

function mixInto(state: Int32Array, at: number, first: number, second: number): void {
  const high = Math.imul(state[at] ^ first, 0x9e3779b1);
  const low = Math.imul(state[at + 1] + second, 0x85ebca6b);
  state[at] = high ^ (high >>> 15);
  state[at + 1] = (low ^ (low >>> 13)) + high;
}
