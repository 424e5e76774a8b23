import type { Appraiser } from "./appraiser.js";
import { SECOND } from "./meter.js";
import type { Network } from "./network.js";
import { Practice } from "./practice.js";
import type { Sandbox } from "./sandbox.js";
import { hasSettled } from "./settling.js";
import type { Survey } from "./survey.js";
import type { Trainer } from "./trainer.js";

/** Has the network practise and be fitted in turn, until it has settled or the effort is spent. */
export function runCourse(
  sandbox: Sandbox,
  appraiser: Appraiser,
  trainer: Trainer,
  survey: Survey,
  effort: number,
  onProgress?: (share: number) => void,
): void {
  const { meter } = sandbox;
  const practice = new Practice(sandbox, appraiser, trainer, survey);
  const began = meter.effort;
  let earlier: Network | undefined;
  let checkpoint = FIRST_CHECKPOINT;
  for (let spent = 0; spent < effort; spent = meter.effort - began) {
    onProgress?.(spent / effort);
    if (spent > effort / 2) practice.stopConsoling();
    let lessons = 0;
    while (lessons < LESSONS_BETWEEN_FITS) lessons += practice.playGame();
    trainer.fit(REPLAYS * lessons, (RATE * (1 - (DECAY * spent) / effort)) / Math.sqrt(1 + spent / RATE_FADE));
    appraiser.follow(trainer.settled);

    if (spent < checkpoint) continue;
    if (earlier && !practice.isConsoled && hasSettled(sandbox, appraiser, earlier, spent / 30)) break;
    earlier = structuredClone(trainer.settled);
    checkpoint *= 2;
  }
  practice.stopConsoling();
}

const FIRST_CHECKPOINT = SECOND / 8;
const LESSONS_BETWEEN_FITS = 256;
/** How often a lesson is gone over. */
const REPLAYS = 4;
const RATE = 0.02;
const RATE_FADE = 1e12;
const DECAY = 0.9;
