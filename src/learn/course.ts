import type { Appraiser } from "./appraiser.js";
import { SECOND } from "./meter.js";
import type { Network } from "./network.js";
import { Practice } from "./practice.js";
import type { Sandbox } from "./sandbox.js";
import { hasSettled } from "./settling.js";
import type { Survey } from "./survey.js";
import type { Trainer } from "./trainer.js";

/**
 * Practises and fits in turn. It ends when the effort is spent, when each position of a small game has been met often
 * enough, or when the choices have stopped changing.
 */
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
  for (let progress = 0; progress < 1; ) {
    onProgress?.(progress);
    if (progress > 0.5) practice.stopConsoling();
    const before = practice.examples;
    while (practice.examples < before + EXAMPLES_BETWEEN_FITS) practice.playGame();
    trainer.fit(practice.examples - before, 1 - 0.9 * progress);
    appraiser.forgetWeights();

    const spent = meter.effort - began;
    const enough = FEWEST_EXAMPLES + EXAMPLES_PER_POSITION * practice.positions.size;
    progress = Math.max(progress, spent / effort, practice.examples / enough);
    if (spent < checkpoint) continue;
    if (earlier && !practice.isConsoled && hasSettled(sandbox, appraiser, earlier, spent / 30)) break;
    earlier = structuredClone(trainer.averaged);
    checkpoint = 2 * spent;
  }
  practice.stopConsoling();
}

const EXAMPLES_BETWEEN_FITS = 256;
const FEWEST_EXAMPLES = 5000;
const EXAMPLES_PER_POSITION = 120;
const FIRST_CHECKPOINT = SECOND / 4;
