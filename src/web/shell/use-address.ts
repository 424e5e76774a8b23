import { useLayoutEffect, useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import { type Address, formatAddress, parseAddress } from "./address.js";

/** Browsers refuse a page that rewrites its address as often as a slider moves. */
const MILLISECONDS_BETWEEN_WRITES = 100;

let lastWritten = Number.NEGATIVE_INFINITY;

interface AddressState {
  address: Address;
  /** What was wrong with the link that led here. */
  damage?: string;
}

/** The address bar as state. Links add to the history, and changes made through `change` don't. */
export function useAddress(home: Address): AddressState & { change(change: (now: Address) => Address): void } {
  const [state, setState] = useState(() => read(home));
  useLayoutEffect(() => {
    const follow = (): void => setState(read(home));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [home]);
  useLayoutEffect(() => {
    const { hash } = location;
    const write = (): void => {
      const wanted = formatAddress(state.address);
      // A link may have been followed since, with its event still to come.
      if (location.hash !== hash || wanted === hash) return;
      history.replaceState(null, "", wanted);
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

function read(home: Address): AddressState {
  try {
    return { address: parseAddress(location.hash, home) };
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    return { address: home, damage: error.message };
  }
}
