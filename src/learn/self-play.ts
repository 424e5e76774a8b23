import type { Choice, Fight } from "../game/fight.js";
import { admit, type Encoding } from "./encoding.js";
import { valueFunctionFor } from "./greedy-policy.js";
import type { Critic } from "./learned.js";
import { LongOdds } from "./long-odds.js";
import { type ActionValue, LookAhead } from "./look-ahead.js";
import { SECOND } from "./meter.js";
import { drawMove, equilibriumOf, expectedWorth } from "./profile.js";
import type { Reader } from "./reader.js";
import { RepetitionPenalty } from "./repetition-penalty.js";
import { type Moves, type Sandbox, soleSeat } from "./sandbox.js";
import type { Survey } from "./survey.js";
import { Trainer, termsOf } from "./trainer.js";
import { ValueFunction } from "./value-function.js";

/**
 * Plays ε-greedy games, and makes an example of each position for each team. The look-ahead gives its TD error. Adding
 * the errors that follow, ever fainter, gives the λ-return, which carries news back from the ending with none of the
 * dice's luck in it.
 */
export class SelfPlay {
  /** As they stand. */
  readonly critics: readonly Critic[];
  private readonly valueFunctions: ValueFunction[];
  private readonly trainers: Trainer[];
  /** The dice can favour only one team. */
  private readonly odds: LongOdds | undefined;
  private examples = 0;
  /** The hashes of the positions met, until there are too many to matter. */
  private readonly positions = new Set<number>();
  private decisionsPerGame = 1;
  private mostMoves: number;
  /** The last choice, if it was exploratory. */
  private lastExplored: Choice | undefined = undefined;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly reader: Reader,
    private readonly encoding: Encoding,
    first: readonly Critic[],
    private readonly survey: Survey,
  ) {
    this.mostMoves = 100 + 2 * survey.longestGame;
    this.odds = first.length === 1 && first[0].network.isBounded ? new LongOdds(first[0].network) : undefined;
    this.trainers = first.map(({ network }) => new Trainer(network, sandbox.fan.random, sandbox.meter, this.odds));
    this.critics = first.map((critic, team) => ({ ...critic, network: this.trainers[team].averaged }));
    this.valueFunctions = this.critics.map((critic) => new ValueFunction(sandbox, reader, encoding, critic));
  }

  /**
   * Plays and fits in turn, until the effort is spent or each position of a small game has been met often enough.
   * Gives the critics as they stood halfway.
   */
  practise(effort: number, onProgress?: (share: number) => void): readonly Critic[] {
    const { meter } = this.sandbox;
    const began = meter.effort;
    let halfway: readonly Critic[] | undefined;
    for (let progress = 0; progress < 1; ) {
      onProgress?.(progress);
      if (progress >= 0.5) halfway ??= structuredClone(this.critics);
      const [before, effortBefore] = [this.examples, meter.effort];
      while (this.examples < before + EXAMPLES_BETWEEN_FITS) this.playGame();
      const share = (meter.effort - effortBefore) / this.trainers.length;
      for (const trainer of this.trainers)
        trainer.fit(this.encoding, this.examples - before, share, 1 - 0.9 * progress);
      for (const valueFunction of this.valueFunctions) valueFunction.forgetWeights();
      const enough = FEWEST_EXAMPLES + EXAMPLES_PER_POSITION * this.positions.size;
      progress = Math.max(progress, (meter.effort - began) / effort, this.examples / enough);
    }
    return halfway ?? this.critics;
  }

  private playGame(): void {
    const { sandbox, odds } = this;
    const { dice, meter } = sandbox;
    const { restarts } = this.survey;
    const isFresh = restarts.length === 0 || !dice.chance(odds?.areLong ? RESTARTS_AT_LONG_ODDS : RESTART_SHARE);
    const fight = isFresh ? sandbox.start() : dice.pick(restarts).revisit();
    const penalty = new RepetitionPenalty();
    const visits: Visit[] = [];
    const end = meter.effort + SECOND / 2;
    while (visits.length < this.mostMoves && meter.effort < end && !sandbox.isOver(fight)) {
      visits.push(this.makeMove(fight, penalty));
    }
    for (const team of this.trainers.keys()) this.remember(visits, team);
    // A game that was over from its start must count too, or practice might never end.
    this.examples += Math.max(1, visits.length);
    if (!isFresh || visits.length === 0) return;
    odds?.noteStart(visits[0].worths[0]);
    this.decisionsPerGame += (visits.filter(({ isChoice }) => isChoice).length - this.decisionsPerGame) / 10;
    if (sandbox.isOver(fight)) this.mostMoves = Math.max(this.mostMoves, 2 * visits.length);
  }

  private makeMove(fight: Fight, penalty: RepetitionPenalty): Visit {
    const { sandbox, reader, encoding, valueFunctions } = this;
    const moves = sandbox.movesAt(fight);
    const mover = valueFunctionFor(valueFunctions, soleSeat(moves));
    // Only the positions that become examples need be searched for new inputs.
    reader.isOpen = true;
    const worths = valueFunctions.map((valueFunction) => valueFunction.worthOf(fight));
    reader.isOpen = false;
    const baselines = valueFunctions.map(({ baseline }) => baseline);
    const { hash, network } = mover;
    if (this.positions.size < MOST_POSITIONS) this.positions.add(hash);
    admit(encoding, reader.values, reader.layout.inputs);
    const terms = termsOf(encoding, reader.values, sandbox.meter);

    const ahead = new LookAhead(sandbox, fight, moves);
    const actionValues = ahead.tryClosely(mover, BREADTH, BREADTH);
    const profile = equilibriumOf(moves, penalty.discount(hash, network, moves, actionValues));
    const greedy = drawMove(profile, sandbox.fan.random);
    const isChoice = moves.count > 1;
    const tdErrors = valueFunctions.map((valueFunction, team) => {
      if (valueFunction !== mover) return ahead.tryMove(greedy, valueFunction, BREADTH).worth - worths[team];
      return (
        expectedWorth(
          profile,
          actionValues.map(({ worth }) => worth),
        ) - worths[team]
      );
    });

    const move = (isChoice ? this.exploratoryMove(moves) : undefined) ?? greedy;
    penalty.note(moves, move, actionValues[move]);
    const likelihood = this.rollFor(ahead, move, actionValues[move]);
    return { terms, worths, baselines, tdErrors, isChoice, carried: move === greedy ? likelihood : 0 };
  }

  /** Makes the move, with dice that are loaded by hope. Gives the chance of the roll on fair dice, over that on these. */
  private rollFor(ahead: LookAhead, move: number, { worth, least, most }: ActionValue): number {
    const { odds, sandbox } = this;
    if (odds !== undefined && least < most) {
      const ceiling = Math.max(odds.hopeOf(least), odds.hopeOf(most));
      for (let rolls = 0; rolls < MOST_REROLLS; rolls++) {
        const hope = Math.min(ceiling, odds.hopeOf(ahead.make(move, this.valueFunctions[0])));
        if (sandbox.fan.random() * ceiling < hope) return odds.hopeOf(worth) / hope;
        ahead.takeBack();
      }
    }
    sandbox.move(ahead.fight, ahead.moves, move);
    return 1;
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

  private remember(visits: readonly Visit[], team: number): void {
    const { low, span, isBounded, examplesSeen } = this.critics[team].network;
    // At first the network knows nothing, so news must travel the whole way. Later a short way is less noisy.
    const horizon = SHORTEST_HORIZON + visits.length / (1 + examplesSeen / (EARLY_GAMES * visits.length));
    let later = 0;
    for (const { terms, worths, baselines, tdErrors, carried } of visits.toReversed()) {
      later = tdErrors[team] + carried * (later - later / horizon);
      if (isBounded) later = Math.max(low - worths[team], Math.min(low + span - worths[team], later));
      this.trainers[team].replayBuffer.add({ terms, worth: worths[team] + later - baselines[team] });
    }
  }
}

/** Its lists of numbers are by team, but for the terms. */
interface Visit {
  readonly terms: readonly number[];
  readonly worths: readonly number[];
  readonly baselines: readonly number[];
  readonly tdErrors: readonly number[];
  readonly isChoice: boolean;
  /** How much the later errors count. What followed an exploratory move says nothing of greedy play. */
  readonly carried: number;
}

const BREADTH = 4;
/** In moves. */
const SHORTEST_HORIZON = 5;
const EARLY_GAMES = 100;
const EXPLORATORY_MOVES_PER_GAME = 0.3;
const MOST_EPSILON = 0.2;
const RESTART_SHARE = 0.3;
const RESTARTS_AT_LONG_ODDS = 0.5;
const MOST_REROLLS = 30;
const EXAMPLES_BETWEEN_FITS = 256;
const FEWEST_EXAMPLES = 15_000;
const EXAMPLES_PER_POSITION = 120;
const MOST_POSITIONS = 100_000;
