// The strategy `learned`, for a game with a `view`. Looking ahead would peek at what is hidden, so it only plays games
// from start to end, and learns a mix for each past.
import { withMathRandom } from "../../dice/math-random.js";
import { SeededDice } from "../../dice/seeded-dice.js";
import { seededRandom } from "../../dice/steering.js";
import { allowedOptions, type Chooser, type FixedSeats, inOrder, type Seat, type Seats } from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import type { Fight } from "../../game/fight.js";
import { runGameCode } from "../../game/game-fault.js";
import { Memories, type Memory } from "../../game/memory.js";
import { atRandom, type Players, resolveGoal } from "../../game/players.js";
import {
  checkTally,
  finalMeasures,
  numericMeasures,
  openTurn,
  outcomeIndex,
  playTurn,
  STEPS,
  startFight,
} from "../../game/referee.js";
import { goalOfSeat, seatsIn } from "../../game/seats.js";
import type { RuleValues } from "../../rules/rule.js";
import { type Payoff, payoffOf } from "../payoff.js";
import { noWeights } from "./growing-network.js";
import { SelfPlay } from "./self-play.js";
import type { LearnedViews, Practice } from "./view-player.js";

export interface ViewOptions {
  readonly players: Players;
  /** The open ones learn. */
  readonly seats: FixedSeats;
  readonly seed: number;
  /** Runs with the same seed and different numbers practise on different dice. */
  readonly run?: number;
  /** The most work to spend. A small game takes less. */
  readonly effort: number;
  /** What was learned before, perhaps under other rules. Practice goes on from there. */
  readonly start?: LearnedViews;
}

/** No game that is played or measured rolls this stream, or those after it. */
const LEARNING_STREAM = 2 ** 31;
/** In multiplications, with the views that it takes. */
const EFFORT_OF_STEP = 700;
const EFFORT_OF_START = 3000;
/** Under other rules, what was learned counts as this share of its games. */
const CARRIED_SHARE = 0.1;
/** Of the effort: for random games that find the seats and the measures, and the most for one game. */
const SHARES = { survey: 1 / 200, game: 1 / 1000 };

/** `onProgress` is given the share of the effort that has been spent. */
export function learnViews(
  game: Game,
  rules: RuleValues,
  options: ViewOptions,
  onProgress?: (share: number) => void,
): LearnedViews {
  const table = new PracticeTable(game, rules, options);
  return runGameCode(() =>
    withMathRandom(
      () => table.dice.random(),
      () => table.practise(onProgress),
    ),
  );
}

class PracticeTable {
  readonly dice: SeededDice;
  private effortOfSteps = 0;

  constructor(
    private readonly game: Game,
    private readonly rules: RuleValues,
    private readonly options: ViewOptions,
  ) {
    this.dice = new SeededDice(options.seed, LEARNING_STREAM + 2 * (options.run ?? 0));
  }

  practise(onProgress?: (share: number) => void): LearnedViews {
    const { game, rules } = this;
    const { players, seats, seed, run = 0, effort, start } = this.options;
    const { seated, measures } = this.survey();
    const learners = seated.filter((seat) => seats[seat] === undefined);
    const payoffs = learners.map((seat) =>
      payoffOf(game, resolveGoal(game, goalOfSeat(game, players, seat, seated), measures)),
    );
    const selfPlay = new SelfPlay(
      seated,
      learners,
      practiceFrom(start, rules),
      seededRandom(seed, LEARNING_STREAM + 2 * run + 1),
    );

    const nothing = payoffs.map(() => 0);
    let [gained, steps] = [nothing, 0];
    const tally = (name: string, amount: number): void => {
      if (name === STEPS) steps++;
      if (payoffs.some(({ measure }) => measure === name))
        gained = payoffs.map(({ measure, sign }, learner) => gained[learner] + (measure === name ? sign * amount : 0));
    };
    const learning: Chooser = (_fight, decision, seat) => {
      const options = inOrder(allowedOptions(decision, seat, players.restriction));
      return options.length === 1 ? options[0] : selfPlay.choose(decision.memories as Memory[], seat, options, gained);
    };
    const choosers = seats.map((choose, seat) => choose ?? (learners.includes(seat) ? learning : atRandom));
    const spent = (): number => this.effortOfSteps + selfPlay.effort;
    let [games, progress, told] = [0, learners.length === 0 ? 1 : 0, 0];
    for (; progress < 1; games++) {
      gained = nothing;
      const { fight, outcome } = this.play(choosers, tally);
      selfPlay.review(gained, outcome < 0 ? nothing : endingsOf(fight, outcome, payoffs), progress);
      progress = Math.max(progress, spent() / effort, selfPlay.saturation);
      if (100 * progress >= told) onProgress?.(told++ / 100);
    }
    const [{ restriction }, goal] = [players, resolveGoal(game, players.goal, measures)];
    const means = { steps: games && steps / games, effortPerGame: games && spent() / games };
    return { ...selfPlay.result(), rules, goal, restriction, effort: spent(), ...means };
  }

  private survey(): { seated: Seat[]; measures: string[] } {
    const { seats, effort } = this.options;
    const chose: boolean[] = [];
    const measures = new Set([STEPS]);
    const choosers = seats.map(
      (choose): Chooser =>
        (fight, decision, seat, rolls) => {
          chose[seat] = true;
          return (choose ?? atRandom)(fight, decision, seat, rolls);
        },
    );
    while (this.effortOfSteps < SHARES.survey * effort) {
      const { fight, outcome } = this.play(choosers, (name) => measures.add(name));
      if (outcome >= 0) for (const name of numericMeasures(fight)) measures.add(name);
    }
    return { seated: seatsIn(chose), measures: [...measures] };
  }

  /** The outcome is -1 if the game went on too long, which scores as never ending does. `tally` hears of each step too. */
  private play(seats: Seats, tally: (name: string, amount: number) => void): { fight: Fight; outcome: number } {
    const { game, dice } = this;
    const rolls = { dice, ownDice: dice };
    const turn = openTurn(dice, (name, amount = 1) => {
      checkTally(name, amount);
      tally(name, amount);
    });
    dice.beginStep();
    const fight = startFight(game, this.rules, dice);
    this.effortOfSteps += EFFORT_OF_START;
    const memories = Memories.of(game, fight);
    const limit = this.effortOfSteps + Math.max(SHARES.game * this.options.effort, 1000 * EFFORT_OF_STEP);
    for (;;) {
      this.effortOfSteps += EFFORT_OF_STEP;
      const outcome = outcomeIndex(game, fight);
      if (outcome >= 0 || this.effortOfSteps > limit) return { fight, outcome };
      dice.beginStep();
      playTurn(game, fight, turn, seats, rolls, memories);
      tally(STEPS, 1);
    }
  }
}

function practiceFrom(start: LearnedViews | undefined, rules: RuleValues): Practice {
  if (start === undefined) return { pasts: [], shares: [], regrets: [], games: 0, network: noWeights() };
  const { pasts, shares, regrets, games, network } = structuredClone(start);
  const kept = JSON.stringify(start.rules) === JSON.stringify(rules) ? 1 : CARRIED_SHARE;
  // Each is a sum over the games, of regrets in proportion to a game's number, and of shares to its square.
  return {
    pasts,
    network,
    games: games * kept,
    regrets: regrets.map((regret) => regret * kept ** 2),
    shares: shares.map((share) => share * kept ** 3),
  };
}

function endingsOf(fight: Fight, outcome: number, payoffs: readonly Payoff[]): number[] {
  return payoffs.map(
    ({ sign, scores, measure = STEPS }) => scores?.[outcome] ?? sign * Number(finalMeasures(fight)[measure] ?? 0),
  );
}
