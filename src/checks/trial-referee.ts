import type { Dice } from "../dice/dice.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Decision, Side } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import { type Players, strategyOf } from "../game/players.js";
import type { OpenTurn } from "../game/referee.js";
import { fightRules } from "../rules/fight-rules.js";
import type { RuleValues } from "../rules/rule.js";

/** A game as a job plays it. Where a side's strategy is not the game's own, a trial chooses at random. */
export interface Table {
  game: Game;
  rules: RuleValues;
  players: Players;
}

/**
 * The turn protocol of game/referee.ts, without its checks. Each fresh copy has classes of its own, and once the
 * referee's calls have met a few, the engine no longer inlines them: a small game then simulates 1.6 times as slowly.
 */
export class TrialReferee {
  readonly fight: Fight;
  private readonly choosersDice: SeededDice;

  constructor(
    private readonly table: Table,
    dice: Dice,
    number: number,
  ) {
    const { game, rules } = table;
    this.fight = refusePromise(game.start(fightRules(rules, game.rules), dice, { gamesPlayed: 0 }));
    if (typeof this.fight.step !== "function") throw new TypeError("That is no fight.");
    this.choosersDice = new SeededDice(2, number);
  }

  /** The outcome and the measures, once there are any. */
  ending(): string | undefined {
    const outcome = this.fight.outcome() ?? undefined;
    return outcome === undefined ? undefined : `${outcome} ${Object.entries(this.fight.measures?.() ?? {})}`;
  }

  playTurn(turn: OpenTurn): Decision | undefined {
    const { fight } = this;
    const [open, secret] = [fight.choices?.() ?? [], fight.rivalChoices?.() ?? []];
    const isRivals = open.length > 0 && fight.rivalChooses?.();
    const decision = { player: isRivals ? [] : open, rival: isRivals ? open : secret, isSecret: secret.length > 0 };
    const [playersPick, rivalsPick] = [this.choose("player", decision), this.choose("rival", decision)];
    turn.choice = isRivals ? rivalsPick : playersPick;
    turn.rivalChoice = isRivals ? undefined : rivalsPick;
    refusePromise(fight.step(turn));
    return open.length + secret.length > 0 ? decision : undefined;
  }

  private choose(side: Side, { [side]: choices }: Decision): Choice | undefined {
    const { game, players } = this.table;
    const name = strategyOf(players, side);
    if (choices.length === 0) return undefined;
    if (!Object.hasOwn(game.strategies, name)) return this.choosersDice.pick(choices);
    const choice = game.strategies[name](this.fight, this.choosersDice, { side, choices });
    if (!choices.includes(choice)) throw new TypeError("That is no choice.");
    return choice;
  }
}

function refusePromise<Value>(value: Value): Value {
  if (!(value instanceof Promise)) return value;
  value.catch(() => {});
  throw new TypeError("A fight can't wait.");
}
