import { follower, knownSeats } from "../chain/best-player.js";
import { allowedOptions, type Chooser, type FixedSeats, inOrder } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { BEST, isSaved, isSlippingBest, type Players, strategiesOf } from "../game/players.js";
import { baseOf, skillOf, slipping } from "../game/skill.js";
import { LearnedPlayer } from "../learn/player.js";
import { openPlayer } from "../learn/saved/saving.js";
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
      "pasts" in learned
        ? new ViewPlayer(learned)
        : new LearnedPlayer(game, rules, learned, this.seatForPractice(players));
  }

  /** To look ahead through a saved player's own looking ahead would take too long, so its seat learns too. */
  seatForPractice(players: Players): FixedSeats {
    const names = strategiesOf(this.game, players);
    return this.seat(players).map((choose, seat) => (isSaved(this.game, names[seat]) ? undefined : choose));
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
      const saved = players.saved?.[baseOf(name)];
      if (saved !== undefined) return slipping(openPlayer(game, rules, saved, baseOf(name)), skillOf(name));
      return this.learner && slipping(this.learner.choose, skillOf(name), restriction);
    });
  }
}
