// The one place that stands in for `Math.random`, whose numbers no seed repeats and no solver can list.

/** `isForLine` while code runs only because somebody listens, as the arguments of `say?.(…)` do. */
type Draw = (isForLine: boolean) => number;

let real = Math.random;
/** The last is in force. Two games may load at once, so they needn't leave in order. */
const standIns: (Draw | undefined)[] = [];
let linesBegun = 0;

/** Has `Math.random` call `draw` until the function that this gives is called. */
export function replaceMathRandom(draw: Draw): () => void {
  enter(draw);
  return () => {
    standIns.splice(standIns.lastIndexOf(draw), 1);
    leave();
  };
}

/** With no `draw`, `work` gets the real one. It is cheap enough to call for every step. */
export function withMathRandom<Result>(draw: Draw | undefined, work: () => Result): Result {
  const linesBefore = linesBegun;
  enter(draw);
  try {
    return work();
  } finally {
    linesBegun = linesBefore;
    standIns.pop();
    leave();
  }
}

/** A loaded game calls these two around such code. */
export function beginLine(): void {
  linesBegun++;
}

export function endLine<Argument>(last: Argument): Argument {
  linesBegun--;
  return last;
}

function enter(draw: Draw | undefined): void {
  if (Math.random !== random) real = Math.random;
  Math.random = random;
  standIns.push(draw);
}

function leave(): void {
  if (standIns.length === 0 && Math.random === random) Math.random = real;
}

/** A game may keep this function, so it stays the same and passes each call on. */
function random(): number {
  const draw = standIns.at(-1);
  return draw === undefined ? real() : draw(linesBegun > 0);
}
