import { useEffect, useState } from "preact/hooks";
import { SERVED_FILE_URL, type ServedFile } from "../../format/served-file.js";

const MILLISECONDS_BETWEEN_LOOKS = 500;
/** Each look compiles the game, which with large packages would keep the server busy. */
const REST_PER_WORK = 4;

/** The file that the app is served with, if it is served with one. */
export async function fetchServedFile(): Promise<ServedFile | undefined> {
  try {
    return (await (await fetch(SERVED_FILE_URL, { cache: "no-store" })).json()) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Follows the served file as it is saved. `isLost` while the server doesn't answer. */
export function useServedFile(first: ServedFile | undefined): { file?: ServedFile; isLost: boolean } {
  const [file, setFile] = useState(first);
  const [isLost, setIsLost] = useState(false);
  useEffect(() => {
    if (first === undefined) return;
    const look = async (): Promise<void> => {
      const start = performance.now();
      const next = await fetchServedFile();
      setIsLost(next === undefined);
      setFile((now) => (next === undefined || JSON.stringify(next) === JSON.stringify(now) ? now : next));
      timer = setTimeout(look, Math.max(MILLISECONDS_BETWEEN_LOOKS, REST_PER_WORK * (performance.now() - start)));
    };
    let timer = setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
    return () => clearTimeout(timer);
  }, [first]);
  return { file, isLost };
}
