// The target `seats=even`: every seat's chance is near the mean of the seats' chances.
import { FairfightError, quote } from "../base/error.js";
import { isDraw } from "./goal.js";
import type { Report } from "./report.js";

export const SEATS = "seats";
export const EVEN = "even";

/** The outcomes that are the seats' wins. Where the seats have none of their own, all that happen but a draw. */
export function seatOutcomes({ outcomes, strategies = {} }: Report): string[] {
  const wins = Object.keys(outcomes).filter((name) => !isDraw(name));
  const own = wins.filter((name) => Object.hasOwn(strategies, name));
  return [own, wins.filter((name) => outcomes[name].probability > 0)].find(({ length }) => length > 1) ?? wins;
}

/** "seats.red" is how far red's chance is over the mean, and "seats" how far the farthest seat's is from it. */
export function isAboutSeats({ measures }: Report, name: string): boolean {
  return name.split(".")[0] === SEATS && !Object.hasOwn(measures, SEATS) && !Object.hasOwn(measures, name);
}

export function unevennessOf(report: Report, name: string): { value: number; low: number; high: number } {
  const seats = seatOutcomes(report);
  if (report.rival !== undefined && seats.length > 2) {
    throw new FairfightError(
      `The game has two sides, so only two of ${seats.map(quote).join(", ")} can be the wins that are to be even.\n` +
        `Give those two a target each, or call the outcome that nobody wins "draw".`,
    );
  }
  const mean = seats.reduce((sum, seat) => sum + report.outcomes[seat].probability, 0) / seats.length;
  const leads = seats
    .filter((seat) => name === SEATS || name === `${SEATS}.${seat}`)
    .map((seat) => report.outcomes[seat])
    .map(({ probability, low, high }) => ({ value: probability - mean, low: low - mean, high: high - mean }));
  if (name !== SEATS) return leads[0] ?? { value: 0, low: 0, high: 0 };
  return {
    value: Math.max(...leads.map(({ value }) => Math.abs(value))),
    low: Math.max(0, ...leads.flatMap(({ low, high }) => [low, -high])),
    high: Math.max(...leads.flatMap(({ low, high }) => [-low, high])),
  };
}
