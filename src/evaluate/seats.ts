import { allowedOptions, type Chooser, type FixedSeats, inOrder } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { BEST, fixedSeats, type Players, strategiesOf } from "../game/players.js";
import { LearnedPlayer } from "../learn/player.js";
import type { RuleValues } from "../rules/rule.js";
import { advisorFor, follow } from "./best-player.js";
import type { Knowledge } from "./job.js";

/** The choosers of one game under one set of rules, as far as some knowledge can fill the seats. */
export class Choosers {
  /** The decisions at which `best` found no solved position, and chose at random. */
  unsolved = 0;
  readonly learner: LearnedPlayer | undefined;

  constructor(
    private readonly game: Game,
    private readonly rules: RuleValues,
    private readonly knowledge: Knowledge,
  ) {
    const { lesson } = knowledge;
    this.learner = lesson && new LearnedPlayer(game, rules, lesson.learned, this.seat(lesson.players));
  }

  /** A seat is left open if its strategy lacks what it needs. */
  seat(players: Players): FixedSeats {
    const fixed = fixedSeats(this.game, players);
    return strategiesOf(this.game, players).map(
      (name, seat) => fixed[seat] ?? (name === BEST ? this.best(players) : this.learner?.choose),
    );
  }

  private best({ restriction }: Players): Chooser | undefined {
    const { policy } = this.knowledge;
    if (policy === undefined) return undefined;
    const advisor = advisorFor(this.game, this.rules, policy);
    return (fight, decision, seat, { ownDice }) => {
      const advice = advisor(fight, decision, seat);
      if (advice !== undefined) return follow(advice, ownDice);
      this.unsolved++;
      return ownDice.pick(inOrder(allowedOptions(decision, seat, restriction)));
    };
  }
}
