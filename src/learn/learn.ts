// The strategy `learned`. A small network learns a value function, what each position is worth, by TD(λ). A move is
// chosen by trying every option on many rolls and asking the network about the results.
import { FairfightError, grouped } from "../base/error.js";
import { seededRandom } from "../dice/steering.js";
import type { FixedSeats, Restriction } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import type { Goal } from "../game/goal.js";
import { resolveGoal } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import type { RuleValues } from "../rules/rule.js";
import { hasOutgrown } from "./encoding.js";
import { BROADEST, GreedyPolicy, NARROWEST } from "./greedy-policy.js";
import type { Learned } from "./learned.js";
import { SECOND } from "./meter.js";
import { firstNetwork } from "./network.js";
import { payoffOf } from "./payoff.js";
import { emptyLayout, Reader } from "./reader.js";
import { checkRewinding } from "./rewind-check.js";
import { Sandbox } from "./sandbox.js";
import { surveyGame } from "./survey.js";
import { Trainer } from "./trainer.js";
import { train } from "./training-loop.js";
import { ValueFunction } from "./value-function.js";

export const FULL_EFFORT = 12 * SECOND;

export interface LearnOptions {
  readonly goal: Goal;
  /** The open ones learn. */
  readonly seats: FixedSeats;
  readonly restriction?: Restriction;
  readonly seed: number;
  /** The most work to spend on practice. A small game takes less. */
  readonly effort?: number;
  /** What was learned for this goal under other rules. If they are near enough, a quarter of the effort adjusts it. */
  readonly start?: Learned;
}

/** Learns a game by playing it. `onProgress` is given the share of the effort that has been spent. */
export function learn(
  game: Game,
  rules: RuleValues,
  options: LearnOptions,
  onProgress?: (share: number) => void,
): Learned {
  const { seats, restriction } = options;
  return runGameCode(() => learnIn(new Sandbox(game, rules, seats, restriction), options, onProgress));
}

/** No game that is played or measured rolls this stream. */
const LEARNING_STREAM = 2 ** 31;
/** Looking further into close decisions must leave time for some thousands of games. */
const CHEAP_GAME = SECOND / 1000;

function learnIn(sandbox: Sandbox, options: LearnOptions, onProgress?: (share: number) => void): Learned {
  const { seed, effort = FULL_EFFORT } = options;
  const { game, meter, fan } = sandbox;
  const earlier = structuredClone(options.start);
  fan.random = seededRandom(seed, LEARNING_STREAM);
  checkRewinding(sandbox, () => sandbox.anyMove);

  const reader = new Reader(earlier?.layout ?? emptyLayout(), sandbox.tables);
  const survey = surveyGame(sandbox, reader, Math.min(effort / 8, SECOND / 2));
  const goal = earlier?.goal ?? resolveGoal(game, options.goal, [STEPS, ...survey.measures]);
  sandbox.payoff = payoffOf(game, goal);

  const start = earlier && !hasOutgrown(earlier.encoding, survey.scales) ? earlier : undefined;
  const encoding = start?.encoding ?? { scales: survey.scales, rows: new Map() };
  const first = start?.network ?? firstNetwork(encoding, sandbox.payoff.scores, fan.random);
  const trainer = new Trainer(encoding, first, fan.random, meter);
  const network = trainer.averaged;
  const valueFunction = new ValueFunction(reader, encoding, network, meter);
  if (survey.hasChoices) train(sandbox, valueFunction, trainer, survey, start ? effort / 4 : effort, onProgress);
  reader.isOpen = false;

  const policy = new GreedyPolicy(sandbox, valueFunction, NARROWEST);
  // Good play reaches parts of the game that random play did not.
  checkRewinding(sandbox, () => policy.newGame());
  let effortPerGame = effortOfGame(sandbox, policy);
  while (effortPerGame < CHEAP_GAME && policy.broadest < BROADEST) {
    policy.broadest *= 4;
    effortPerGame = effortOfGame(sandbox, policy);
  }
  const [{ layout }, { broadest }] = [reader, policy];
  const { keepsDice, restriction } = sandbox;
  return { goal, effort: meter.effort, effortPerGame, layout, encoding, network, broadest, keepsDice, restriction };
}

function effortOfGame(sandbox: Sandbox, policy: GreedyPolicy): number {
  const { meter } = sandbox;
  const began = meter.effort;
  let games = 0;
  for (; games < 100 && meter.effort < began + SECOND / 20; games++) {
    const fight = sandbox.start();
    const made = sandbox.playOn(fight, policy.newGame(), began + SECOND);
    if (!sandbox.isOver(fight)) throw unfinished(made);
  }
  return (meter.effort - began) / games;
}

function unfinished(moves: number): FairfightError {
  const message = `The strategy "learned" gave up on a game that had not ended after ${grouped(moves)} moves.`;
  return new FairfightError(`${message} Check that outcome() can always be reached.`, { kind: "no-answer" });
}
