import { useLayoutEffect, useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import { type Address, formatAddress, parseAddress } from "./address.js";

/** Browsers refuse a page that rewrites its address as often as a slider moves. */
const MILLISECONDS_BEFORE_WRITING = 100;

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
    const timer = setTimeout(() => {
      // A link may have been followed since, with its event still to come.
      if (location.hash === hash) history.replaceState(null, "", formatAddress(state.address));
    }, MILLISECONDS_BEFORE_WRITING);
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
