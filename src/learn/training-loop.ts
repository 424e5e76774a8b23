import { hasConverged } from "./convergence.js";
import { SECOND } from "./meter.js";
import type { Network } from "./network.js";
import type { Sandbox } from "./sandbox.js";
import { SelfPlay } from "./self-play.js";
import type { Survey } from "./survey.js";
import type { Trainer } from "./trainer.js";
import type { ValueFunction } from "./value-function.js";

/**
 * Plays and fits in turn. It ends when the effort is spent, when each position of a small game has been met often
 * enough, or when the choices have stopped changing.
 */
export function train(
  sandbox: Sandbox,
  valueFunction: ValueFunction,
  trainer: Trainer,
  survey: Survey,
  effort: number,
  onProgress?: (share: number) => void,
): void {
  const { meter } = sandbox;
  const selfPlay = new SelfPlay(sandbox, valueFunction, trainer, survey);
  const began = meter.effort;
  let earlier: Network | undefined;
  let checkpoint = FIRST_CHECKPOINT;
  for (let progress = 0; progress < 1; ) {
    onProgress?.(progress);
    if (progress > 0.5) selfPlay.stopShaping();
    const before = selfPlay.examples;
    while (selfPlay.examples < before + EXAMPLES_BETWEEN_FITS) selfPlay.playGame();
    trainer.fit(selfPlay.examples - before, 1 - 0.9 * progress);
    valueFunction.forgetWeights();

    const spent = meter.effort - began;
    const enough = FEWEST_EXAMPLES + EXAMPLES_PER_POSITION * selfPlay.positions.size;
    progress = Math.max(progress, spent / effort, selfPlay.examples / enough);
    if (spent < checkpoint) continue;
    if (earlier && !selfPlay.isShaped && hasConverged(sandbox, valueFunction, earlier, spent / 30)) break;
    earlier = structuredClone(trainer.averaged);
    checkpoint = 2 * spent;
  }
  selfPlay.stopShaping();
}

const EXAMPLES_BETWEEN_FITS = 256;
const FEWEST_EXAMPLES = 5000;
const EXAMPLES_PER_POSITION = 120;
const FIRST_CHECKPOINT = SECOND / 4;
