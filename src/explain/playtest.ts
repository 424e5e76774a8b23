// Seeded games in which someone looks over one seat's shoulder at each decision.
import { withMathRandom } from "../dice/math-random.js";
import type { Chooser, Decision, Seat, Seats } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { atRandom } from "../game/players.js";
import { playOut, startFight } from "../game/referee.js";
import { GameRolls } from "../game/streams.js";
import type { RuleValues } from "../rules/rule.js";
import { FieldSurvey } from "./fields.js";

export interface Playtest {
  readonly game: Game;
  readonly rules: RuleValues;
  readonly seats: Seats;
  /** The one that is watched: the player, from here on. */
  readonly seat: Seat;
  readonly seed: number;
  /** The most in one batch. */
  readonly games: number;
}

export interface Batch {
  games: number;
  /** Those that were given up, as they might never end. */
  unfinished: number;
}

const STEPS_IN_BATCH = 400_000;
const DECISIONS_IN_BATCH = 40_000;
const LONGEST_GAME = 10_000;
/** Looking at a fight costs as much as many steps. */
const SURVEY_SHARE = 0.03;

/** Every batch rolls the same dice, so that two ways to play differ by less luck. `size` is 1 for a usual batch. */
export function playBatch({ game, rules, seats, seat, seed, games }: Playtest, player: Chooser, size = 1): Batch {
  const batch = { games: 0, unfinished: 0 };
  let [steps, decisions] = [0, 0];
  const isDue = (): boolean =>
    Math.max(batch.games / games, steps / STEPS_IN_BATCH, decisions / DECISIONS_IN_BATCH) < size;
  const counting = seats.with(seat, (...asked) => {
    decisions++;
    return player(...asked);
  });
  runGameCode(() => {
    for (; isDue(); batch.games++) {
      const rolls = new GameRolls(seed, batch.games);
      const mathRandom = (): number => rolls.dice.random();
      const played = withMathRandom(mathRandom, () =>
        playOut(game, startFight(game, rules, rolls.dice), counting, rolls, LONGEST_GAME),
      );
      steps += played.steps;
      if (played.outcome < 0) batch.unfinished++;
    }
  });
  return batch;
}

/** All that a rule may read: the seat's view, or in a game with none, the fight. */
export function visibleIn(fight: Fight, { memories }: Decision, seat: Seat): unknown {
  return memories === undefined ? fight : memories[seat].observations.at(-1)?.view;
}

/** The fields that the player's decisions show, under random play and under these other ways. */
export function surveyFields(playtest: Playtest, ...others: Chooser[]): FieldSurvey {
  const survey = new FieldSurvey();
  for (const player of [atRandom, ...others]) {
    const looking: Chooser = (fight, decision, seat, rolls) => {
      survey.look(visibleIn(fight, decision, seat), decision.hasView);
      return player(fight, decision, seat, rolls);
    };
    playBatch(playtest, looking, Math.max(SURVEY_SHARE, Math.min(1, 30 / playtest.games)));
  }
  return survey;
}
