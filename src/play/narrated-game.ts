import { quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Decision } from "../game/decision.js";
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
import { ownDiceFor, understudysDiceFor } from "../game/streams.js";
import { fightRules } from "../rules/fight-rules.js";
import type { Host } from "./host.js";
import type { GameResult, GameStart } from "./screen.js";
import type { Moment, Seating } from "./seats.js";
import { type Picks, SilentTwin } from "./silent-twin.js";

/** One game of a sitting, from its start to its outcome. */
export class NarratedGame {
  private readonly dice: SeededDice;
  private readonly playersDice: SeededDice;
  private readonly ownDice: SeededDice;
  private readonly twin: SilentTwin;
  private readonly tallies = new Map<string, number>();

  constructor(
    private readonly game: Game,
    private readonly start: GameStart,
    private readonly host: Host,
    private readonly seats: Seating,
  ) {
    this.dice = new SeededDice(start.seed, start.gamesPlayed);
    this.playersDice = understudysDiceFor(start.seed, start.gamesPlayed);
    this.ownDice = ownDiceFor(start.seed, start.gamesPlayed);
    this.twin = new SilentTwin(game, start);
  }

  async play(): Promise<GameResult> {
    const { game, start, host, dice, tally } = this;
    await host.screen.beginGame?.(start);
    const fight = this.run(() => startFight(game, start.rules, dice, start.gamesPlayed));
    const turn = openTurn(dice, tally, host.narrate);
    for (let steps = 0; ; steps++) {
      const outcome = this.run(() => outcomeIndex(game, fight));
      if (outcome >= 0) return this.finish(fight, game.outcomes[outcome], steps);
      if (steps === LIMITS.steps) throw tooManySteps();
      await host.screen.beginStep?.(steps + 1);
      for (const each of [dice, this.playersDice, this.ownDice]) each.beginStep();
      const decision = this.run(() => decisionAt(fight));
      const picks = decision === undefined ? {} : await this.decide(fight, decision);
      this.run(() => takeStep(fight, turn, decision, picks.player, picks.rival));
      this.twin.follow(picks);
    }
  }

  /** The rival's pick is told only once the player has made theirs. */
  private async decide(fight: Fight, decision: Decision): Promise<Picks> {
    const { host, seats, dice, ownDice } = this;
    const moment = {
      fight,
      decision,
      ownDice,
      gamesPlayed: this.start.gamesPlayed,
      unheard: () => this.twin.catchUp(),
    };
    const player = decision.player.length > 0 ? await this.decideForPlayer(moment) : undefined;
    const computer = decision.rival.length > 0 ? await seats.computer("rival", moment) : undefined;
    if (computer === undefined) return { player };
    const rival = this.run(() => computer.choose(fight, decision, { dice, ownDice }));
    host.remark(`The rival ${decision.isSecret ? "chose" : "chooses"} ${rival}.`);
    return { player, rival, rivalsChooser: computer.choose };
  }

  private async decideForPlayer(moment: Moment): Promise<Choice> {
    const { host, seats } = this;
    const { fight, decision } = moment;
    const rolls = { dice: this.playersDice, ownDice: this.ownDice };
    const hints = await seats.hints(moment);
    if (hints !== undefined) host.screen.hint?.(hints);

    const computer = await seats.computer("player", moment);
    if (computer === undefined) return host.decide(decision.player, () => seats.understudy()(fight, decision, rolls));
    const choice = this.run(() => computer.choose(fight, decision, rolls));
    host.remark(`The strategy ${quote(computer.strategy)} chooses ${choice}.`);
    return choice;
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

  private run<Result>(gameCode: () => Result): Result {
    try {
      // While a person thinks, other work may start fights under other rules, which a sheet's rows then follow.
      fightRules(this.start.rules, this.game.rules);
      return gameCode();
    } catch (thrown) {
      throw this.host.blame(thrown);
    }
  }

  private readonly tally = (name: string, amount = 1): void => {
    checkTally(name, amount);
    this.tallies.set(name, (this.tallies.get(name) ?? 0) + amount);
  };
}
