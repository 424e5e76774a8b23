// Seeded games in which someone looks over the player's shoulder at each decision.
import { SeededDice } from "../dice/seeded-dice.js";
import type { Chooser } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import { AT_RANDOM } from "../game/players.js";
import { openTurn, outcomeIndex, playTurn, startFight } from "../game/referee.js";
import { ownDiceFor } from "../game/streams.js";
import type { RuleValues } from "../rules/rule.js";
import { FieldSurvey } from "./fields.js";

export interface Playtest {
  readonly game: Game;
  readonly rules: RuleValues;
  readonly rival: Chooser;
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
export function playBatch({ game, rules, rival, seed, games }: Playtest, player: Chooser, size = 1): Batch {
  const batch = { games: 0, unfinished: 0 };
  let [steps, decisions] = [0, 0];
  const isDue = (): boolean =>
    Math.max(batch.games / games, steps / STEPS_IN_BATCH, decisions / DECISIONS_IN_BATCH) < size;
  runGameCode(() => {
    for (; isDue(); batch.games++) {
      const rolls = { dice: new SeededDice(seed, batch.games), ownDice: ownDiceFor(seed, batch.games) };
      const turn = openTurn(rolls.dice, () => {});
      const fight = startFight(game, rules, rolls.dice);
      for (const last = steps + LONGEST_GAME; steps < last && outcomeIndex(game, fight) < 0; steps++) {
        rolls.dice.beginStep();
        rolls.ownDice.beginStep();
        if (playTurn(fight, turn, { player, rival }, rolls)?.player.length) decisions++;
      }
      if (outcomeIndex(game, fight) < 0) batch.unfinished++;
    }
  });
  return batch;
}

/** The fields that the player's decisions show, under random play and under these other ways. */
export function surveyFields(playtest: Playtest, ...others: Chooser[]): FieldSurvey {
  const survey = new FieldSurvey();
  for (const player of [AT_RANDOM.player, ...others]) {
    const looking: Chooser = (fight, decision, rolls) => {
      survey.look(fight);
      return player(fight, decision, rolls);
    };
    playBatch(playtest, looking, Math.max(SURVEY_SHARE, Math.min(1, 30 / playtest.games)));
  }
  return survey;
}
