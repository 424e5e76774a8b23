// Runs the same `play` as the command line, against a screen that posts what it is told to the page.
import { play } from "../../../evaluate/play.js";
import { outcomeText } from "../../../format/play.js";
import type { Cue, Tone } from "../../../game/fight.js";
import type { Progress } from "../../../game/report.js";
import type { ZombieCue } from "../../../games/index.js";
import type { Hints, Screen } from "../../../play/screen.js";
import type { GameSource } from "../../source/game-source.js";
import { loadGame, locate, toProblem } from "../../worker/load-game.js";
import { memoryBudget } from "../../worker/worker-runner.js";
import { abridge } from "../zombie/siege-cue.js";
import type { Batch, Order, PlayEvent, Reply, Stop } from "./messages.js";

/** A batch ends at this many events, or after this many milliseconds of a slow game. */
const BATCH = { events: 5000, time: 250 };

let events: PlayEvent[] = [];
let batchStart = 0;

nextMessage<Order>().then(async ({ source, ...settings }) => {
  try {
    const game = await loadGame(source);
    const screen = postingScreen(source);
    const { games } = await play(game, {
      ...settings,
      screen,
      memory: memoryBudget(),
      onProgress: reportProgress,
      onNotice: ({ message, trace }) => events.push({ kind: "notice", notice: { message, place: locate(trace) } }),
    });
    if (!game.playAgain) screen.say(outcomeText(games[0]), { tone: "quiet" }, "host");
    await stopFor({ kind: "over" });
  } catch (thrown) {
    await stopFor({ kind: "failed", problem: toProblem(thrown) });
  }
});

function postingScreen(source: GameSource): Screen {
  // Those of the step that is under way.
  let hints: Hints | undefined;
  return {
    say(text, cue, voice) {
      const tone = typeof cue?.tone === "string" ? (cue.tone as Tone) : undefined;
      events.push({ kind: "line", line: { text, voice, tone }, cue: cue && cueToDraw(source, cue) });
    },
    hint(given) {
      hints = given;
    },
    ask: async (prompt) => (await stopFor({ kind: "ask", prompt, hints })).answer,
    beginGame: ({ rules }) => void events.push({ kind: "begin", rules }),
    async beginStep(step) {
      hints = undefined;
      if (isDue() && step > 1) await stopFor({ kind: "more" });
      events.push({ kind: "step", step });
    },
    endGame: (result) => void events.push({ kind: "end", result }),
  };
}

/** Nothing draws the cues of a user's game, and they may hold what can't be posted. */
function cueToDraw(source: GameSource, cue: Cue): Cue | undefined {
  if (source.kind !== "built-in") return undefined;
  return source.name === "zombie" ? abridge(cue as ZombieCue) : cue;
}

function reportProgress(progress: Progress): void {
  if (isDue()) post({ progress });
}

function stopFor(stop: Stop): Promise<Reply> {
  post({ stop });
  return nextMessage();
}

function isDue(): boolean {
  return events.length >= BATCH.events || performance.now() - batchStart > BATCH.time;
}

function post(news: Omit<Batch, "events">): void {
  postMessage({ events, ...news } satisfies Batch);
  events = [];
  batchStart = performance.now();
}

function nextMessage<Message>(): Promise<Message> {
  return new Promise((resolve) => {
    self.onmessage = ({ data }: MessageEvent<Message>) => {
      batchStart = performance.now();
      resolve(data);
    };
  });
}
