// Runs in a worker: the same `play` as the command line's, against a screen that hands what it is told to the page.
import { play } from "../../../evaluate/play.js";
import type { Watch } from "../../../evaluate/runner.js";
import { outcomeText } from "../../../format/play.js";
import type { Game } from "../../../game/define-game.js";
import type { Choice, Cue, Tone } from "../../../game/fight.js";
import type { ZombieCue } from "../../../games/index.js";
import type { Hints, Screen } from "../../../play/screen.js";
import type { GameSource } from "../../source/game-source.js";
import { memoryBudget } from "../../worker/job-workers.js";
import { locate } from "../../worker/load-game.js";
import type { StarterCalls } from "../../worker/messages.js";
import { abridge } from "../zombie/siege-cue.js";
import type { Order, PlayEvent, Stop } from "./batch.js";

/** A batch ends at this many events, or after this many milliseconds of a slow game. */
const BATCH = { events: 5000, time: 250 };

export async function playInBatches(
  game: Game,
  source: GameSource,
  { answered = 0, ...order }: Order,
  show: StarterCalls["show"],
  { onProgress }: Watch,
): Promise<void> {
  const events: PlayEvent[] = [];
  let batchStart = performance.now();
  // Those of the step that is under way.
  let hints: Hints | undefined;
  let asked = 0;

  async function handOver(stop?: Stop): Promise<Choice | undefined> {
    const answer = await show({ events: events.splice(0), stop });
    batchStart = performance.now();
    return answer;
  }

  /** What has been said needn't wait for the best play to be solved. */
  function flush(): void {
    if (events.length > 0) handOver();
  }

  const screen: Screen = {
    say(text, cue, voice) {
      const tone = typeof cue?.tone === "string" ? (cue.tone as Tone) : undefined;
      events.push({ kind: "line", line: { text, voice, tone }, cue: cue && cueToDraw(source, cue) });
    },
    hint(given) {
      hints = given;
    },
    ask(prompt) {
      asked++;
      return handOver({ kind: "ask", prompt, hints });
    },
    beginGame: ({ rules }) => void events.push({ kind: "begin", rules }),
    async beginStep(step) {
      hints = undefined;
      const isDue = events.length >= BATCH.events || performance.now() - batchStart > BATCH.time;
      if (isDue && step > 1) await handOver({ kind: "more" });
      events.push({ kind: "step", step });
    },
    endGame: (result) => void events.push({ kind: "end", result }),
  };

  try {
    const { games } = await play(game, {
      ...order,
      screen,
      alwaysAsks: true,
      hints() {
        if (!order.hints || asked < answered) return false;
        flush();
        return true;
      },
      memory: memoryBudget(),
      onProgress(progress) {
        flush();
        onProgress?.(progress);
      },
      onNotice: ({ trace, ...notice }) => events.push({ kind: "notice", notice: { ...notice, place: locate(trace) } }),
    });
    if (!game.playAgain) screen.say(outcomeText(games[0]), { tone: "quiet" }, "host");
  } finally {
    await handOver();
  }
}

/** Nothing draws the cues of a user's game, and they may hold what can't be posted. */
function cueToDraw(source: GameSource, cue: Cue): Cue | undefined {
  if (source.kind !== "built-in") return undefined;
  return source.name === "zombie" ? abridge(cue as ZombieCue) : cue;
}
