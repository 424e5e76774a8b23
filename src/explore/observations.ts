import { withRoom } from "../base/growth.js";
import type { Observations } from "../chain/chain.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { type Observation, Observer } from "../game/memory.js";
import { decisionAt } from "../game/referee.js";
import { seatsOf } from "../game/seats.js";
import { wordsOf } from "../state/data-words.js";
import type { Workbench } from "./workbench.js";

/** What showing one position to the seats costs, in paths. */
export const PATHS_TO_OBSERVE = 10;

/** Notes what each seat that `best` plays sees at each position of a chain. */
export class ObservationLog {
  /** Absent until a position has shown that the game has a `view`. */
  words: Int32Array[] | undefined = undefined;
  /** `null`: there is nothing to note. */
  private observer: Observer | null | undefined = undefined;

  /** `views`, if given, gets the observations themselves: by seat, and then by position. */
  constructor(
    private readonly bench: Workbench,
    readonly views?: Observation[][],
  ) {}

  /** Gives whether there was anything to note. */
  note(node: number, row: Int32Array): boolean {
    if (this.observer === null) return false;
    this.show(row, (seen) => {
      const { seat } = seen;
      if (this.views !== undefined) {
        this.views[seat] ??= [];
        this.views[seat][node] = seen;
      }
      this.words ??= [];
      this.words[seat] = withRoom(this.words[seat] ?? new Int32Array(0), 2 * node + 2);
      this.words[seat].set(wordsOf(seen), 2 * node);
    });
    return this.observer !== null;
  }

  /** Whether the seats see in this fight what was noted for the node. */
  matches(observations: Observations, node: number, row: Int32Array): boolean {
    let isSame = true;
    this.show(row, (seen) => {
      const [high, low] = wordsOf(seen);
      // A view that failed for some other position is no seat's.
      const noted = observations[seen.seat]?.subarray(2 * node, 2 * node + 2) ?? [];
      if (noted.some((word) => word !== 0)) isSame &&= noted[0] === high && noted[1] === low;
    });
    return isSame;
  }

  private show(row: Int32Array, visit: (seen: Observation) => void): void {
    const { stepper, states } = this.bench;
    const fight = states.codec.load(row);
    if (this.observer === undefined) this.observer = this.observerFor(fight);
    runGameCode(() => this.observer?.observe(fight, decisionAt(stepper.game, fight), visit));
  }

  private observerFor(fight: Fight): Observer | null {
    const { game, strategies } = this.bench.stepper;
    const open = seatsOf(game, fight).filter((seat) => strategies[seat] === undefined);
    return typeof fight.view === "function" && open.length > 0 ? new Observer(game, open) : null;
  }
}
