import { follower, knownSeats } from "../chain/best-player.js";
import { allowedOptions, type Chooser, type FixedSeats, inOrder } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { BEST, isSlippingBest, type Players, strategiesOf } from "../game/players.js";
import { skillOf, slipping } from "../game/skill.js";
import { LearnedPlayer } from "../learn/player.js";
import { ViewPlayer } from "../learn/views/view-player.js";
import type { RuleValues } from "../rules/rule.js";
import type { Knowledge } from "./job.js";

/** The choosers of one game under one set of rules, as far as some knowledge can fill the seats. */
export class Choosers {
  /** The decisions at which `best` found no solved position, and chose at random. */
  unsolved = 0;
  readonly learner: LearnedPlayer | ViewPlayer | undefined;

  constructor(
    private readonly game: Game,
    private readonly rules: RuleValues,
    private readonly knowledge: Knowledge,
  ) {
    if (knowledge.lesson === undefined) return;
    const { learned, players } = knowledge.lesson;
    this.learner =
      "pasts" in learned ? new ViewPlayer(learned) : new LearnedPlayer(game, rules, learned, this.seat(players));
  }

  /** A seat is left open if its strategy lacks what it needs. */
  seat(players: Players): FixedSeats {
    const { game, rules, knowledge } = this;
    const { restriction } = players;
    const guess: Chooser = (_fight, decision, seat, { ownDice }) => {
      this.unsolved++;
      return ownDice.pick(inOrder(allowedOptions(decision, seat, restriction)));
    };
    const known = knownSeats(game, rules, players, guess);
    return strategiesOf(game, players).map((name, seat) => {
      if (known[seat] !== undefined || isSlippingBest(name)) return known[seat];
      if (name === BEST) return knowledge.policy && follower(game, rules, knowledge.policy, guess);
      return this.learner && slipping(this.learner.choose, skillOf(name), restriction);
    });
  }
}
