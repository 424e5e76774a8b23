import { quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { withMathRandom } from "../dice/math-random.js";
import type { SeededDice } from "../dice/seeded-dice.js";
import { type Chooser, type Decision, PLAYER, type Seat } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import { Memories, viewOf } from "../game/memory.js";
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
import { titleOf } from "../game/seats.js";
import { GameRolls, substitutesDiceFor } from "../game/streams.js";
import { fightRules } from "../rules/fight-rules.js";
import type { Host } from "./host.js";
import type { GameResult, GameStart } from "./screen.js";
import type { Computer, DecisionPoint, Seating } from "./seats.js";
import { SilentReplay } from "./silent-replay.js";
import { fieldsTable, type Table, viewTable } from "./table.js";

/** One game of a sitting, from its start to its outcome. */
export class NarratedGame {
  private readonly rolls: GameRolls;
  private readonly playersDice: SeededDice;
  private readonly silentReplay: SilentReplay;
  private readonly tallies = new Map<string, number>();
  private person: Seat | undefined;
  private hasPersonDecided = false;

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
    const memories = Memories.of(game, fight);
    for (let steps = 0; ; steps++) {
      const outcome = this.run(() => outcomeIndex(game, fight));
      if (outcome >= 0) return this.finish(fight, game.outcomes[outcome], steps);
      if (steps === LIMITS.steps) throw tooManySteps();
      await host.screen.beginStep?.(steps + 1);
      for (const each of [dice, this.playersDice]) each.beginStep();
      const open = this.run(() => decisionAt(game, fight));
      const decision = memories === undefined ? open : this.run(() => memories.see(fight, open));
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
    const person = this.person ?? this.seatPerson(decision);
    const picks: Picked[] = [];
    if (decision.options[person]?.length > 0) picks[person] = await this.decideForPerson(person, point);
    for (const [seat, { length }] of decision.options.entries()) {
      if (length > 0 && seat !== person) picks[seat] = await this.decideFor(seat, point);
    }
    return picks;
  }

  private seatPerson(decision: Decision): Seat {
    this.person = this.seats.person(decision);
    if (this.person !== PLAYER) this.host.remark(`You are ${titleOf(this.game, this.person)}.`);
    return this.person;
  }

  private async decideForPerson(seat: Seat, point: DecisionPoint): Promise<Picked> {
    const { host, seats } = this;
    const { fight, decision, ownDice } = point;
    const ask = (choose: Chooser): Choice => choose(fight, decision, seat, { dice: this.playersDice, ownDice });
    this.hasPersonDecided = true;
    const hints = await seats.hints(point);
    const computer = await seats.computer(seat, point);
    // Whoever only watches a strategy needs no table of what they can all see.
    const table = computer === undefined || decision.hasView ? this.run(() => this.tableFor(seat, point)) : [];
    host.show(table);
    if (hints !== undefined) host.screen.hint?.(hints);

    if (computer === undefined)
      return { choice: await host.decide(decision.options[seat], table, () => ask(seats.substitute())) };
    const choice = this.run(() => ask(computer.choose), this.playersDice);
    host.remark(`The strategy ${quote(computer.strategy)} chooses ${choice}.`);
    return { choice };
  }

  private tableFor(seat: Seat, { fight, decision }: DecisionPoint): Table {
    const { game, start, seats } = this;
    if (decision.hasView) return viewTable(viewOf(game, fight, seat));
    if (game.showTable) return viewTable(game.showTable(fight));
    if (game.drawsScene) return [];
    const rules = fightRules(start.rules, game.rules);
    return fieldsTable(fight, (path, value) => value === rules || seats.isSecret(path));
  }

  private async decideFor(seat: Seat, point: DecisionPoint): Promise<Picked> {
    const { fight, decision } = point;
    const { choose } = (await this.seats.computer(seat, point)) as Computer;
    const choice = this.run(() => choose(fight, decision, seat, this.rolls));
    const chooser = titleOf(this.game, seat).replace(/^the /, "The ");
    if (!decision.hasView) this.host.remark(`${chooser} ${decision.isSecret ? "chose" : "chooses"} ${choice}.`);
    return { choice, choose };
  }

  private async finish(fight: Fight, outcome: string, steps: number): Promise<GameResult> {
    const reported = Object.entries(this.run(() => finalMeasures(fight)));
    const texts = reported.filter((entry): entry is [string, string] => typeof entry[1] === "string");
    const amounts = reported.filter(([, value]) => typeof value !== "string");
    const measures = Object.fromEntries(amounts.map(([name, value]) => [name, Number(value)]));
    const clash = reported.find(([name]) => this.tallies.has(name))?.[0];
    if (clash !== undefined) throw nameClash(this.game, clash);
    const result = {
      outcome,
      measures: { [STEPS]: steps, ...Object.fromEntries(this.tallies), ...measures },
      ...(texts.length > 0 && { texts: Object.fromEntries(texts) }),
    };
    if (this.person !== undefined && this.person !== PLAYER && !this.hasPersonDecided)
      this.host.remark(`The game had no decision for ${titleOf(this.game, this.person)}.`);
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
