import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import type { RuleValues } from "../../../rules/rule.js";
import type { Batch, Order } from "./messages.js";
import { Playback } from "./playback.js";
import type { Script } from "./script.js";

/** Plays an order in a worker of its own, which ends with the order, even in the middle of an endless loop. */
export function usePlayback<Picture>(
  script: Script<Picture>,
  order: Order | undefined,
  rules: RuleValues,
): Playback<Picture> | undefined {
  const [playback, setPlayback] = useState<Playback<Picture>>();
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);

  useLayoutEffect(() => {
    if (order === undefined) return setPlayback(undefined);
    const worker = new Worker(new URL("./play.worker.ts", import.meta.url), { type: "module" });
    const started = new Playback(script, rules, { reply: (reply) => worker.postMessage(reply), onChange: redraw });
    worker.onmessage = ({ data }: MessageEvent<Batch>) => started.receive(data);
    worker.onerror = ({ message = "The game's worker could not be loaded. Reload the page." }) =>
      started.receive({ events: [], stop: { kind: "failed", problem: { kind: "input", message } } });
    worker.postMessage(order);
    setPlayback(started);
    return () => {
      worker.terminate();
      started.close();
    };
  }, [order]);

  return playback;
}
