// The one place that stands in for `Math.random`, whose numbers no seed repeats and no solver can list.
let real = Math.random;
/** The last is in force. Two games may load at once, so they needn't leave in order. */
const standIns: { draw?: () => number }[] = [];

/** Has `Math.random` call `draw`, or with none the real one, until the function that this gives is called. */
export function replaceMathRandom(draw?: () => number): () => void {
  const standIn = { draw };
  if (Math.random !== random) [real, Math.random] = [Math.random, random];
  standIns.push(standIn);
  return () => {
    standIns.splice(standIns.indexOf(standIn), 1);
    if (standIns.length === 0 && Math.random === random) Math.random = real;
  };
}

export function withMathRandom<Result>(draw: (() => number) | undefined, work: () => Result): Result {
  const putBack = replaceMathRandom(draw);
  try {
    return work();
  } finally {
    putBack();
  }
}

/** A game may keep this function, so it stays the same and passes each call on. */
function random(): number {
  return (standIns.at(-1)?.draw ?? real)();
}
