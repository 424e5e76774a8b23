import type { Choice, Fight } from "../game/fight.js";
import { admit } from "./encoding.js";
import { LookAhead } from "./look-ahead.js";
import { SECOND } from "./meter.js";
import { drawMove, equilibriumOf, expectedWorth } from "./profile.js";
import { RepetitionPenalty } from "./repetition-penalty.js";
import type { Example } from "./replay-buffer.js";
import { RewardShaping } from "./reward-shaping.js";
import { type Moves, type Sandbox, soleSeat } from "./sandbox.js";
import type { Survey } from "./survey.js";
import type { Trainer } from "./trainer.js";
import type { ValueFunction } from "./value-function.js";

/**
 * Plays ε-greedy games, and makes an example of each position. The look-ahead gives its TD error. Adding the errors that
 * follow, ever fainter, gives the λ-return, which carries news back from the ending with none of the dice's luck in it.
 */
export class SelfPlay {
  examples = 0;
  /** The hashes of the positions met, until there are too many to matter. */
  readonly positions = new Set<number>();
  private shaping: RewardShaping | undefined;
  private decisionsPerGame = 1;
  private mostMoves: number;
  /** The last choice, if it was exploratory. */
  private lastExplored: Choice | undefined = undefined;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly valueFunction: ValueFunction,
    private readonly trainer: Trainer,
    private readonly survey: Survey,
  ) {
    this.mostMoves = 100 + 2 * survey.longestGame;
    this.shaping = RewardShaping.for(sandbox, valueFunction, survey);
    sandbox.shapeReward = this.shaping?.shapeReward;
  }

  /** What is being learned is not yet the true goal. */
  get isShaped(): boolean {
    return Boolean(this.shaping?.weight);
  }

  stopShaping(): void {
    this.shaping = undefined;
    this.sandbox.shapeReward = undefined;
  }

  playGame(): void {
    const { sandbox } = this;
    const { dice, meter } = sandbox;
    const { restarts } = this.survey;
    const isFresh = restarts.length === 0 || !dice.chance(RESTART_SHARE);
    const fight = isFresh ? sandbox.start() : dice.pick(restarts).revisit();
    const penalty = new RepetitionPenalty(this.valueFunction.network.span);
    const visits: Visit[] = [];
    const end = meter.effort + SECOND / 2;
    while (visits.length < this.mostMoves && meter.effort < end && !sandbox.isOver(fight)) {
      visits.push(this.makeMove(fight, penalty));
    }
    this.remember(visits);
    if (isFresh) this.review(fight, visits);
  }

  private makeMove(fight: Fight, penalty: RepetitionPenalty): Visit {
    const { sandbox, valueFunction } = this;
    const { reader, encoding } = valueFunction;
    const worth = valueFunction.worthOf(fight);
    const position = valueFunction.hash;
    if (this.positions.size < MOST_POSITIONS) this.positions.add(position);
    admit(encoding, reader.values, reader.layout.inputs);
    const example = this.trainer.exampleOf(reader.values, worth);

    const moves = sandbox.movesAt(fight);
    const isChoice = moves.count > 1;
    const actionValues = new LookAhead(sandbox, fight, moves).tryAll(valueFunction, BREADTH);
    const worths = actionValues.map(({ worth }) => worth);
    const profile = equilibriumOf(moves, penalty.discount(position, moves, actionValues));
    const greedy = drawMove(profile, sandbox.fan.random);
    const move = (isChoice ? this.exploratoryMove(moves) : undefined) ?? greedy;
    penalty.note(position, moves, move, actionValues[move]);
    sandbox.move(fight, moves, move);
    return { example, tdError: expectedWorth(profile, worths) - worth, isChoice, isExploratory: move !== greedy };
  }

  /** Now and then any move, and often the same again: some choices pay only if they are kept up. */
  private exploratoryMove(moves: Moves): number | undefined {
    const { dice } = this.sandbox;
    const seat = soleSeat(moves);
    const options: readonly (Choice | undefined)[] = seat === undefined ? [] : moves.options[seat];
    const again = seat !== undefined && dice.chance(0.5) ? options.indexOf(this.lastExplored) : -1;
    const explores = dice.chance(Math.min(MOST_EPSILON, EXPLORATORY_MOVES_PER_GAME / this.decisionsPerGame));
    const move = again >= 0 ? again : explores ? dice.between(0, moves.count - 1) : undefined;
    this.lastExplored = move === undefined ? undefined : options[move];
    return move;
  }

  private remember(visits: readonly Visit[]): void {
    const { low, span, isBounded, examplesSeen } = this.valueFunction.network;
    // At first the network knows nothing, so news must travel the whole way. Later a short way is less noisy.
    const horizon = SHORTEST_HORIZON + visits.length / (1 + examplesSeen / (EARLY_GAMES * visits.length));
    let later = 0;
    for (const { example, tdError, isExploratory } of visits.toReversed()) {
      later = tdError + (isExploratory ? 0 : later - later / horizon);
      example.worth += later;
      if (isBounded) example.worth = Math.max(low, Math.min(low + span, example.worth));
      this.trainer.replayBuffer.add(example);
    }
    // A game that was over from its start must count too, or practice might never end.
    this.examples += Math.max(1, visits.length);
  }

  private review(fight: Fight, visits: readonly Visit[]): void {
    this.decisionsPerGame += (visits.filter(({ isChoice }) => isChoice).length - this.decisionsPerGame) / 10;
    const ending = this.sandbox.endingOf(fight);
    if (ending === undefined) return;
    this.mostMoves = Math.max(this.mostMoves, 2 * visits.length);
    this.shaping?.note(ending);
  }
}

interface Visit {
  readonly example: Example;
  readonly tdError: number;
  readonly isChoice: boolean;
  /** What followed such a move says nothing of greedy play. */
  readonly isExploratory: boolean;
}

const BREADTH = 8;
/** In moves. */
const SHORTEST_HORIZON = 5;
const EARLY_GAMES = 100;
const EXPLORATORY_MOVES_PER_GAME = 1.5;
const MOST_EPSILON = 0.2;
const RESTART_SHARE = 0.1;
const MOST_POSITIONS = 100_000;
