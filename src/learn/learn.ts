// The strategy `learned`. A small network learns what each position is worth, and a move is chosen by trying every
// option on many rolls and asking the network about the results.
import { FairfightError, grouped } from "../base/error.js";
import type { FixedSeats, Restriction } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import type { Goal } from "../game/goal.js";
import { resolveGoal } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import type { RuleValues } from "../rules/rule.js";
import { Appraiser } from "./appraiser.js";
import { runCourse } from "./course.js";
import { hasOutgrown } from "./encoding.js";
import type { Learned } from "./learned.js";
import { SECOND } from "./meter.js";
import { BROADEST, Mind, NARROWEST } from "./mind.js";
import { firstNetwork } from "./network.js";
import { payoffOf } from "./payoff.js";
import { emptyLayout, Reader } from "./reader.js";
import { checkRewinding } from "./rewind-check.js";
import { Sandbox } from "./sandbox.js";
import { surveyGame } from "./survey.js";
import { Trainer } from "./trainer.js";
import { seededUniform } from "./uniform.js";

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
  return runGameCode(() => study(new Sandbox(game, rules, seats, restriction), options, onProgress));
}

/** No game that is played or measured rolls this stream. */
const LEARNING_STREAM = 2 ** 31;
/** Looking further into close decisions must leave time for some thousands of games. */
const CHEAP_GAME = SECOND / 1000;

function study(sandbox: Sandbox, options: LearnOptions, onProgress?: (share: number) => void): Learned {
  const { seed, effort = FULL_EFFORT } = options;
  const { game, meter, dice } = sandbox;
  const earlier = structuredClone(options.start);
  dice.uniform = seededUniform(seed, LEARNING_STREAM);
  checkRewinding(sandbox, () => (_fight, moves) => dice.between(0, moves.count - 1));

  const reader = new Reader(earlier?.layout ?? emptyLayout(), sandbox.tables);
  const survey = surveyGame(sandbox, reader, Math.min(effort / 8, SECOND / 2));
  const goal = earlier?.goal ?? resolveGoal(game, options.goal, [STEPS, ...survey.measures]);
  sandbox.payoff = payoffOf(game, goal);

  const start = earlier && !hasOutgrown(earlier.encoding, survey.scales) ? earlier : undefined;
  const encoding = start?.encoding ?? { scales: survey.scales, rows: new Map() };
  const first = start?.network ?? firstNetwork(encoding, sandbox.payoff.scores, dice.uniform);
  const trainer = new Trainer(encoding, first, dice.uniform, meter);
  const network = trainer.averaged;
  const appraiser = new Appraiser(reader, encoding, network, meter);
  if (survey.hasChoices) runCourse(sandbox, appraiser, trainer, survey, start ? effort / 4 : effort, onProgress);
  reader.isOpen = false;

  const mind = new Mind(sandbox, appraiser, NARROWEST);
  // Good play reaches parts of the game that random play did not.
  checkRewinding(sandbox, () => mind.newGame());
  let effortPerGame = priceOfGame(sandbox, mind);
  while (effortPerGame < CHEAP_GAME && mind.broadest < BROADEST) {
    mind.broadest *= 4;
    effortPerGame = priceOfGame(sandbox, mind);
  }
  const [{ layout }, { broadest }] = [reader, mind];
  const { keepsDice, restriction } = sandbox;
  return { goal, effort: meter.effort, effortPerGame, layout, encoding, network, broadest, keepsDice, restriction };
}

function priceOfGame(sandbox: Sandbox, mind: Mind): number {
  const { meter } = sandbox;
  const began = meter.effort;
  let games = 0;
  for (; games < 100 && meter.effort < began + SECOND / 20; games++) {
    const [fight, mover] = [sandbox.start(), mind.newGame()];
    for (let made = 0; !sandbox.isOver(fight); made++) {
      if (meter.effort > began + SECOND) throw unfinished(made);
      const moves = sandbox.movesAt(fight);
      sandbox.move(fight, moves, mover(fight, moves));
    }
  }
  return (meter.effort - began) / games;
}

function unfinished(moves: number): FairfightError {
  const message = `The strategy "learned" gave up on a game that had not ended after ${grouped(moves)} moves.`;
  return new FairfightError(`${message} Check that outcome() can always be reached.`, { kind: "no-answer" });
}
