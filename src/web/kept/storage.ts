// A browser may refuse to keep anything, or have no room left.

/** Even to touch one can throw, so they are passed by name. */
type Area = "localStorage" | "sessionStorage";

export function readStored(key: string, area: Area = "localStorage"): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** With no text, forgets the key. Gives false if the browser refused. */
export function store(key: string, text: string | undefined, area: Area = "localStorage"): boolean {
  try {
    if (text === undefined) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
