// Code that fills the memory takes the whole tab with it, and would again after each reload, before it could be mended.
// While code runs, a tab keeps a note of it and holds a lock. A crash frees the lock, but leaves the note.
import { useLayoutEffect } from "preact/hooks";
import { readStored, store } from "../kept/storage.js";

const KEY = "fairfight.running";

/** The code that was running when the page last died, if it did. */
export async function findFatalCode(): Promise<string | undefined> {
  // A page served by plain HTTP from another computer has no locks, and so no guard.
  const locks = await navigator.locks?.query();
  return locks?.held?.some(({ name }) => name === KEY) ? undefined : readStored(KEY);
}

export function useCrashGuard(running: string | undefined): void {
  useLayoutEffect(() => {
    if (running === undefined) return;
    let release = (): void => {};
    let hasEnded = false;
    navigator.locks?.request(KEY, { mode: "shared" }, async () => {
      if (hasEnded) return;
      store(KEY, running);
      await new Promise<void>((resolve) => (release = resolve));
    });
    const end = (): void => {
      hasEnded = true;
      store(KEY, undefined);
      release();
    };
    addEventListener("pagehide", end);
    return () => {
      removeEventListener("pagehide", end);
      end();
    };
  }, [running]);
}
