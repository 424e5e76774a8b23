import { useLayoutEffect, useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import { type Address, formatAddress, parseAddress } from "./address.js";

/** Browsers refuse a page that rewrites its address as often as a slider moves. */
const MILLISECONDS_BETWEEN_WRITES = 100;

/** Marks an entry of the history, which a link that is followed for the first time lacks. */
const VISITED = "visited";

let lastWritten = Number.NEGATIVE_INFINITY;
/** Each game's address when its settings were last on show. */
const latest = new Map<string, Address>();

interface AddressState {
  address: Address;
  /** What was wrong with the link that led here. */
  damage?: string;
}

/**
 * The address bar as state. Links add to the history, and changes made through `change` don't. So Back and Forward
 * lead to another view or game, and undo no change.
 */
export function useAddress(home: Address): AddressState & { change(change: (now: Address) => Address): void } {
  const [state, setState] = useState(() => read(home));
  if (state.address.view !== "write") latest.set(gameOf(state.address), state.address);
  useLayoutEffect(() => {
    const follow = (): void => {
      const [next, isVisited] = [read(home), history.state === VISITED];
      setState((now) => (isVisited ? { address: returnTo(next.address, now.address) } : next));
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [home]);
  useLayoutEffect(() => {
    const { hash } = location;
    if (history.state !== VISITED) history.replaceState(VISITED, "");
    const write = (): void => {
      const wanted = formatAddress(state.address);
      // A link may have been followed since, with its event still to come.
      if (location.hash !== hash || wanted === hash) return;
      history.replaceState(VISITED, "", wanted);
      lastWritten = performance.now();
    };
    // A lone change is written at once, so that no reload can come before it.
    const wait = lastWritten + MILLISECONDS_BETWEEN_WRITES - performance.now();
    if (wait <= 0) return write();
    const timer = setTimeout(write, wait);
    return () => clearTimeout(timer);
  }, [state]);
  return { ...state, change: (change) => setState((now) => ({ address: change(now.address) })) };
}

function returnTo(earlier: Address, now: Address): Address {
  const { view } = earlier;
  // Only a link from outside leads from a view to itself, and Back does undo that.
  if (view === "write" || (view === now.view && gameOf(earlier) === gameOf(now))) return earlier;
  return { ...(latest.get(gameOf(earlier)) ?? earlier), view };
}

function gameOf({ game, draft = "" }: Address): string {
  return `${game} ${draft}`;
}

function read(home: Address): AddressState {
  try {
    return { address: parseAddress(location.hash, home) };
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    return { address: home, damage: error.message };
  }
}
