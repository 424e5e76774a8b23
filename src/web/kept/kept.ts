// What a person has made, and the answers that they have waited for, live here and not in the view that shows them.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useReducer } from "preact/hooks";
import { readStored, store } from "./storage.js";

export type Kept<Value> = [value: Value, change: (value: Value) => void];

/** Names the game on show. Each game has a shelf of its own. */
export const Shelf = createContext("");

/** Pages opened from disk share their storage. */
const SAVED_KEY = `fairfight.tab ${location.pathname}`;

const kept = new Map<string, unknown>();
const saved = new Map<string, unknown>(JSON.parse(readStored(SAVED_KEY, "sessionStorage") ?? "[]"));
let redrawApp = (): void => {};

/** Like `useState`, but the value lasts as long as the page. */
export function useKept<Value>(name: string, first: () => Value): Kept<Value> {
  return entry(kept, `${useContext(Shelf)} ${name}`, first);
}

/** Like `useKept`, for plain data, which outlasts a reload too. */
export function useSaved<Value>(name: string, first: () => Value): Kept<Value> {
  return savedOn(useContext(Shelf), name, first);
}

/** `useSaved`, for any game's shelf. */
export function savedOn<Value>(shelf: string, name: string, first: () => Value): Kept<Value> {
  return entry(saved, `${shelf} ${name}`, first);
}

/** Tells the page that something kept has changed. */
export function redraw(): void {
  redrawApp();
}

/** For the root of the app. */
export function useKeeping(): void {
  [, redrawApp] = useReducer<number, void>((draws) => draws + 1, 0);
  useLayoutEffect(() => {
    const save = (): void => {
      // If there is no room, an older state must not come back in its place.
      store(SAVED_KEY, undefined, "sessionStorage");
      store(SAVED_KEY, JSON.stringify([...saved].filter(([, value]) => value !== undefined)), "sessionStorage");
    };
    addEventListener("pagehide", save);
    // A phone may discard a hidden tab without another word.
    document.addEventListener("visibilitychange", save);
  }, []);
}

function entry<Value>(values: Map<string, unknown>, key: string, first: () => Value): Kept<Value> {
  if (!values.has(key)) values.set(key, first());
  const change = (value: Value): void => {
    if (values.get(key) === value) return;
    values.set(key, value);
    redraw();
  };
  return [values.get(key) as Value, change];
}
