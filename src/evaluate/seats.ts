import { type Chooser, inOrder, restricted, type Seats, SIDES, type Side } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { BEST, type Players, seatedChooser, strategyOf } from "../game/players.js";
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

  /** A side is left out if its strategy lacks what it needs. */
  seat(players: Players): Partial<Seats> {
    return Object.fromEntries(SIDES.map((side) => [side, this.chooser(players, side)]));
  }

  private chooser(players: Players, side: Side): Chooser | undefined {
    const fixed = seatedChooser(this.game, players, side);
    return fixed ?? (strategyOf(players, side) === BEST ? this.best(side, players) : this.learner?.chooser(side));
  }

  private best(side: Side, { restriction }: Players): Chooser | undefined {
    const { policy } = this.knowledge;
    if (policy === undefined) return undefined;
    const advisor = advisorFor(this.game, this.rules, policy);
    return (fight, decision, { ownDice }) => {
      const advice = advisor(fight, decision, side);
      if (advice !== undefined) return follow(advice, ownDice);
      this.unsolved++;
      return ownDice.pick(inOrder(restricted(decision, restriction)[side]));
    };
  }
}
