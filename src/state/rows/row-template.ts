// Source code for one arrangement of a fight's objects, in which only numbers and atoms vary. A row is read once, into
// variables, and each fight is then made from those by a single expression.
import { getDouble } from "./doubles.js";
import { INTEGER, OBJECT, OTHER } from "./row-format.js";
import type { RowReader } from "./row-reader.js";

export interface RowTemplate {
  /** Statements that read the row at `words[start]`. They return false if it has another arrangement. */
  readonly reading: string;
  /** They leave a copy of it here. */
  readonly row: Int32Array;
  /** An expression for a new fight from that row. */
  readonly making: string;
  /** What the other names in them stand for. */
  readonly scope: Record<string, unknown>;
}

/** Longer code would not be optimized. */
const MOST_WORDS = 200;

/** For rows that are arranged as this one is. There is none unless it is a short tree of records and plain arrays. */
export function templateOf({ atoms, layouts }: RowReader, example: Int32Array): RowTemplate | undefined {
  const scope: RowTemplate["scope"] = { atoms, getDouble };
  const reads: string[] = [];
  let next = 0;
  let isPossible = example[0] === 0;
  const read = (): string => `(row[${next}] = words[start + ${next++}])`;
  const sameWord = (): number => {
    reads.push(`if (${read()} !== ${example[next - 1]}) return false;`);
    return example[next - 1];
  };

  const value = (): string => {
    const [at, word] = [next, example[next]];
    isPossible &&= at < MOST_WORDS && ((word & 3) !== OBJECT || layouts[word >> 2].plan !== undefined);
    if (!isPossible) return "";
    if ((word & 3) === OBJECT) {
      const { keys, Made } = layouts[sameWord() >> 2].plan ?? {};
      if (keys === undefined) return `[${Array.from({ length: sameWord() }, value).join(", ")}]`;
      scope[`Made${at}`] = Made;
      return `new Made${at}(${keys.map(value).join(", ")})`;
    }
    if (word === OTHER) {
      sameWord();
      reads.push(`${read()}; ${read()}; const v${at} = getDouble(row, ${at + 1});`);
    } else {
      reads.push(`const w${at} = ${read()}; if ((w${at} & 3) !== ${word & 3}) return false;`);
      reads.push(`const v${at} = ${(word & 3) === INTEGER ? `w${at} >> 2` : `atoms[w${at} >> 2]`};`);
    }
    return `v${at}`;
  };

  sameWord();
  const making = value();
  const row = new Int32Array(next);
  return isPossible ? { reading: reads.join("\n"), row, making, scope: { ...scope, row } } : undefined;
}
