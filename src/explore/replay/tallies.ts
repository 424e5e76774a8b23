import { outOfReach } from "../../base/out-of-reach.js";
import type { Tally } from "../../chain/chain.js";
import { checkTally } from "../../game/referee.js";

/** Each costs time at every step, and a name made from a counter would never stop adding more. */
export const MOST_TALLIES = 500;

/** What a game's steps add to its tallies. All lists are in the order in which the tallies were first used. */
export class Tallies {
  count = 0;
  readonly names: string[] = [];
  /** Whether any step has added to it, and whether any has taken from it. */
  readonly rises: boolean[] = [];
  readonly falls: boolean[] = [];
  /** What the last step added. */
  amounts = new Float64Array(0);

  readonly add = (name: string, amount = 1): void => {
    let tally = 0;
    while (tally < this.count && this.names[tally] !== name) tally++;
    if (tally === this.count || !Number.isFinite(amount)) this.admit(name, amount);
    this.amounts[tally] += amount;
    if (amount > 0) this.rises[tally] = true;
    else if (amount < 0) this.falls[tally] = true;
  };

  /** Takes in what other steps have done with a tally, and gives its number here. */
  include({ name, rises, falls }: Tally): number {
    this.add(name, 0);
    const tally = this.names.indexOf(name);
    this.rises[tally] ||= rises;
    this.falls[tally] ||= falls;
    return tally;
  }

  clear(): void {
    for (let tally = 0; tally < this.count; tally++) this.amounts[tally] = 0;
  }

  private admit(name: string, amount: number): void {
    checkTally(name, amount);
    if (this.count === MOST_TALLIES) {
      throw outOfReach(`The fight has more than ${MOST_TALLIES} different tallies, too many to solve exactly.`);
    }
    this.count = this.names.push(name);
    this.rises.push(false);
    this.falls.push(false);
    this.amounts = Float64Array.of(...this.amounts, 0);
  }
}
