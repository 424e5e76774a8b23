import { useEffect } from "preact/hooks";
import { isSame } from "../answers/asked.js";
import { useKept } from "../kept/kept.js";
import type { GameDescription } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";
import type { Result } from "../worker/messages.js";
import { TaskWorkers } from "../worker/task-workers.js";

export interface Described {
  source: GameSource;
  result: Result<GameDescription>;
}

/** Loads a game in a worker, to learn what it is. While a changed source loads, it gives the last one. */
export function useDescription(source: GameSource): Described | undefined {
  const [described, setDescribed] = useKept<Described | undefined>("description", () => undefined);
  useEffect(() => {
    if (isSame(described?.source, source)) return;
    const workers = new TaskWorkers(source);
    workers.ask("describe", undefined).then((result) => {
      workers.end();
      if (result !== undefined) setDescribed({ source, result });
    });
    return () => workers.end();
  }, [source]);
  return described;
}
