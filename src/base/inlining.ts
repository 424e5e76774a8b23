// The JavaScript engine compiles only so much called code into a function. More runs faster, but takes longer to
// compile. No figure depends on it.

/** In bytes of V8's own code. `usual` is its default. */
const BUDGETS = { little: 200, usual: 920, much: 4000 };

let setFlag: ((flag: string) => void) | undefined;

/** The setting holds for a whole process, so only a program that owns its process may offer this. */
export function offerInlining(setV8Flag: (flag: string) => void): void {
  setFlag = setV8Flag;
}

/** For the code that is compiled from now on. */
export function inline(amount: keyof typeof BUDGETS): void {
  setFlag?.(`--max-inlined-bytecode-size-cumulative=${BUDGETS[amount]}`);
}
