import type { Choice } from "../../../game/fight.js";
import { type Asked, isSame } from "../../answers/asked.js";
import { useWatching } from "../../answers/unseen-work.js";
import { redraw, useKept, useSaved } from "../../kept/kept.js";
import { type Listener, TaskWorkers } from "../../worker/task-workers.js";
import type { Line, Order, Stop } from "./batch.js";
import { type Bookmark, Playback } from "./playback.js";
import type { Script } from "./script.js";

/** A game in progress. Plain data, from which it is played again to the same point after a reload. */
export interface Sitting {
  asked: Asked;
  order: Order;
  bookmark: Bookmark;
}

export interface Seat<Picture> {
  /** Both are absent in the lobby. */
  sitting?: Sitting;
  playback?: Playback<Picture>;
  /** That of the last game, which stays until another begins. `number` counts the games. */
  transcript?: { lines: readonly Line[]; seed: number; number: number };
  begin(asked: Asked, order: Order, isRunning: boolean): void;
  /** Plays the same game again up to where it had come, and goes on. */
  resume(hints: boolean): void;
  /** Ends the game, even in the middle of an endless loop. */
  leave(): void;
}

interface Table<Picture> extends Pick<Seat<Picture>, "playback" | "transcript"> {
  workers?: TaskWorkers;
  /** Gives up the game, and whether that leaves its worker free for another. */
  abandon?(): boolean;
}

/** The game that is being played, in a worker of its own. It waits while other views are on show. */
export function useSitting<Picture>(script: Script<Picture>, title: string): Seat<Picture> {
  const [sitting, setSitting] = useSaved<Sitting | undefined>("sitting", () => undefined);
  const [table] = useKept<Table<Picture>>("table", () => ({}));

  if (table.playback?.bookmark !== sitting?.bookmark) {
    // A worker that lives on keeps the best play that it has solved.
    const isFree = table.abandon?.() === true;
    if (!isFree || (sitting !== undefined && !isSame(sitting.asked.source, table.workers?.source))) {
      table.workers?.end();
      table.workers = undefined;
    }
    table.playback = undefined;
    if (sitting !== undefined) {
      table.workers ??= new TaskWorkers(sitting.asked.source);
      [table.playback, table.abandon] = play(script, sitting, table.workers);
      const number = (table.transcript?.number ?? 0) + 1;
      table.transcript = { lines: table.playback.lines, seed: sitting.order.seed, number };
    }
  }
  const { playback, transcript } = table;
  useWatching(playback, `Play for ${title}`);

  return {
    sitting,
    playback,
    transcript,
    begin: (asked, order, isRunning) =>
      setSitting({ asked, order, bookmark: { answers: [], seen: 0, checksum: 0, isRunning } }),
    resume: (hints) =>
      setSitting(sitting && { ...sitting, order: { ...sitting.order, hints }, bookmark: { ...sitting.bookmark } }),
    leave: () => setSitting(undefined),
  };
}

function play<Picture>(
  script: Script<Picture>,
  { asked, order, bookmark }: Sitting,
  workers: TaskWorkers,
): [playback: Playback<Picture>, abandon: () => boolean] {
  let reply = (_answer?: Choice): void => {};
  /** Set unless the worker is busy with the game's code. */
  let release: (() => void) | undefined;
  let isAbandoned = false;
  const wiring = { reply: (answer?: Choice) => reply(answer), interrupt: () => workers.end(), onChange: redraw };
  const playback = new Playback(script, asked.rules, wiring, bookmark);
  const listener: Listener = {
    show: (batch) =>
      new Promise((resolve, reject) => {
        if (isAbandoned) return resolve(undefined);
        release = batch.stop && (() => reject(new Error("The game was left.")));
        reply = (answer) => {
          release = undefined;
          resolve(answer);
        };
        playback.receive(batch);
        if (batch.stop === undefined) resolve(undefined);
      }),
    onProgress(progress) {
      playback.progress = progress;
      redraw();
    },
  };
  workers.ask("play", { ...order, answered: bookmark.answers.length }, listener).then((result) => {
    release = () => {};
    const end: Stop | undefined = result && ("value" in result ? { kind: "over" } : { kind: "failed", ...result });
    if (!isAbandoned) playback.receive({ events: [], stop: end ?? { kind: "stopped" } });
  });
  const abandon = (): boolean => {
    isAbandoned = true;
    release?.();
    return release !== undefined;
  };
  return [playback, abandon];
}
