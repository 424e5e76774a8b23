// Work may go on while its view is away, but never unseen: it then has a line of its own at the foot of the window.
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Progress } from "../../game/report.js";
import { redraw } from "../kept/kept.js";
import { Working } from "../odds/working.js";

/** Work that outlives its view. */
export interface Lasting {
  /** Absent while it is idle. */
  readonly work?: { progress?: Progress };
  /** Hears that its view has come or gone. */
  setWatched(isWatched: boolean): void;
  stop(): void;
}

/** With the name of each. */
const away = new Map<Lasting, string>();

/** For the view that shows this work. */
export function useWatching(lasting: Lasting | undefined, label: string): void {
  useLayoutEffect(() => {
    if (lasting === undefined) return;
    if (away.delete(lasting)) redraw();
    lasting.setWatched(true);
    return () => {
      lasting.setWatched(false);
      away.set(lasting, label);
      redraw();
    };
  }, [lasting]);
}

export function UnseenWork(): VNode | null {
  const busy = [...away].filter(([{ work }]) => work);
  if (busy.length === 0) return null;
  return (
    <section class="card unseen-work" aria-label="Still working">
      {busy.map(([lasting, label]) => (
        <Working key={label} label={label} progress={lasting.work?.progress} onStop={() => lasting.stop()} />
      ))}
    </section>
  );
}
