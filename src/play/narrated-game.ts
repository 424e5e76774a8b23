import { quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { withMathRandom } from "../dice/math-random.js";
import type { SeededDice } from "../dice/seeded-dice.js";
import { type Chooser, type Decision, PLAYER, type Seat, SIDES } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import {
  checkTally,
  decisionAt,
  finalMeasures,
  nameClash,
  openTurn,
  outcomeIndex,
  STEPS,
  startFight,
  takeStep,
  tooManySteps,
} from "../game/referee.js";
import { GameRolls, substitutesDiceFor } from "../game/streams.js";
import { fightRules } from "../rules/fight-rules.js";
import type { Host } from "./host.js";
import type { GameResult, GameStart } from "./screen.js";
import type { Computer, DecisionPoint, Seating } from "./seats.js";
import { SilentReplay } from "./silent-replay.js";

/** One game of a sitting, from its start to its outcome. */
export class NarratedGame {
  private readonly rolls: GameRolls;
  private readonly playersDice: SeededDice;
  private readonly silentReplay: SilentReplay;
  private readonly tallies = new Map<string, number>();

  constructor(
    private readonly game: Game,
    private readonly start: GameStart,
    private readonly host: Host,
    private readonly seats: Seating,
  ) {
    this.rolls = new GameRolls(start.seed, start.gamesPlayed);
    this.playersDice = substitutesDiceFor(start.seed, start.gamesPlayed);
    this.silentReplay = new SilentReplay(game, start);
  }

  async play(): Promise<GameResult> {
    const { game, start, host, rolls, tally } = this;
    const { dice } = rolls;
    await host.screen.beginGame?.(start);
    const fight = this.run(() => startFight(game, start.rules, dice, start.gamesPlayed));
    const turn = openTurn(dice, tally, (line, cue) => withMathRandom(undefined, () => host.narrate(line, cue)));
    for (let steps = 0; ; steps++) {
      const outcome = this.run(() => outcomeIndex(game, fight));
      if (outcome >= 0) return this.finish(fight, game.outcomes[outcome], steps);
      if (steps === LIMITS.steps) throw tooManySteps();
      await host.screen.beginStep?.(steps + 1);
      for (const each of [dice, this.playersDice]) each.beginStep();
      const decision = this.run(() => decisionAt(game, fight));
      const picks = decision === undefined ? [] : await this.decide(fight, decision);
      const seats = picks.map(({ choice }) => repeating({ choice }));
      this.run(() => takeStep(fight, turn, decision, seats, rolls));
      this.silentReplay.follow(picks.map(repeating));
    }
  }

  /** By seat. The person's comes first, so a secret pick is told only once they have made theirs. */
  private async decide(fight: Fight, decision: Decision): Promise<Picked[]> {
    const { gamesPlayed } = this.start;
    const point = {
      fight,
      decision,
      ownDice: this.rolls.ownDice,
      gamesPlayed,
      unheard: () => this.silentReplay.catchUp(),
    };
    const picks: Picked[] = [];
    for (const [seat, { length }] of decision.options.entries()) {
      if (length > 0) picks[seat] = await (seat === PLAYER ? this.decideForPerson(point) : this.decideFor(seat, point));
    }
    return picks;
  }

  private async decideForPerson(point: DecisionPoint): Promise<Picked> {
    const { host, seats } = this;
    const { fight, decision, ownDice } = point;
    const ask = (choose: Chooser): Choice => choose(fight, decision, PLAYER, { dice: this.playersDice, ownDice });
    const hints = await seats.hints(point);
    if (hints !== undefined) host.screen.hint?.(hints);

    const computer = await seats.computer(PLAYER, point);
    if (computer === undefined)
      return { choice: await host.decide(decision.options[PLAYER], () => ask(seats.substitute())) };
    const choice = this.run(() => ask(computer.choose), this.playersDice);
    host.remark(`The strategy ${quote(computer.strategy)} chooses ${choice}.`);
    return { choice };
  }

  private async decideFor(seat: Seat, point: DecisionPoint): Promise<Picked> {
    const { fight, decision } = point;
    const { choose } = (await this.seats.computer(seat, point)) as Computer;
    const choice = this.run(() => choose(fight, decision, seat, this.rolls));
    this.host.remark(`The ${SIDES[seat]} ${decision.isSecret ? "chose" : "chooses"} ${choice}.`);
    return { choice, choose };
  }

  private async finish(fight: Fight, outcome: string, steps: number): Promise<GameResult> {
    const reported = Object.entries(this.run(() => finalMeasures(fight)));
    const measures = Object.fromEntries(reported.map(([name, value]) => [name, Number(value)]));
    const clash = Object.keys(measures).find((name) => this.tallies.has(name));
    if (clash !== undefined) throw nameClash(this.game, clash);
    const result = { outcome, measures: { [STEPS]: steps, ...Object.fromEntries(this.tallies), ...measures } };
    await this.host.screen.endGame?.(result);
    return result;
  }

  private run<Result>(gameCode: () => Result, dice = this.rolls.dice): Result {
    try {
      // While a person thinks, other work may start fights under other rules, which a sheet's rows then follow.
      fightRules(this.start.rules, this.game.rules);
      return withMathRandom((isForLine) => (isForLine ? this.rolls.ownDice : dice).random(), gameCode);
    } catch (thrown) {
      throw this.host.blame(thrown);
    }
  }

  private readonly tally = (name: string, amount = 1): void => {
    checkTally(name, amount);
    this.tallies.set(name, (this.tallies.get(name) ?? 0) + amount);
  };
}

interface Picked {
  choice: Choice;
  /** Who picked it, if they had the fight's dice to roll. */
  choose?: Chooser;
}

function repeating({ choice, choose }: Picked): Chooser {
  return (...asked) => {
    choose?.(...asked);
    return choice;
  };
}
