import { Commentary } from "../../prediction/commentary.js";
import { Forecaster } from "../../prediction/forecaster.js";
import { type ByHeight, EQUAL_CHANCES, HEIGHTS, type Height } from "../heights.js";
import type { Tactic } from "./tactic.js";

/** The most blocks that the expert lets itself fall behind a defender who guesses, on average, against anyone. */
const STAKE = 4;

/** Forecasts this close are a tie: they differ only by the order in which they were added up. */
const TIE = 1e-12;

/**
 * Forecasts the next strike and guards the likeliest height. That is the best reply to any habit, but an attacker
 * who knew the forecast would never be blocked. So each such guard is a bet, paid from a purse: as the purse runs
 * out, the guard fades to equal chances, which nobody can exploit.
 *
 * The forecasts come from games/prediction, which is statistics. The duel can be understood without reading it.
 */
export class Expert implements Tactic {
  private readonly forecaster = new Forecaster();
  private purse = STAKE;
  private chances = EQUAL_CHANCES;
  private commentary?: Commentary;

  probabilities(): Readonly<ByHeight> {
    return this.chances;
  }

  learn(attack: Height, guard: Height): void {
    this.purse += this.chances[attack] - 1 / 3;
    this.forecaster.learn(HEIGHTS.indexOf(attack), HEIGHTS.indexOf(guard));
    this.chances = betOnLikeliest(this.forecaster.forecast, Math.max(0, Math.min(1, this.purse)));
  }

  remark(): string | undefined {
    this.commentary ??= new Commentary();
    return this.commentary.remark(this.forecaster.history);
  }

  verdict(): string {
    this.commentary ??= new Commentary();
    return this.commentary.verdict(this.forecaster.history);
  }

  /** All that it remembers: the strikes, then the guards, as in "hhml lhhl". */
  toString(): string {
    const { strikes, guards } = this.forecaster.history;
    return [strikes, guards].map((heights) => heights.map((height) => HEIGHTS[height][0]).join("")).join(" ");
  }
}

/** A bet loses at most a third of `boldness`, so one that is no bolder than the purse is full can't overdraw it. */
function betOnLikeliest(forecast: readonly number[], boldness: number): ByHeight {
  const likeliest = Math.max(forecast[0], forecast[1], forecast[2]) - TIE;
  const high = Number(forecast[0] >= likeliest);
  const medium = Number(forecast[1] >= likeliest);
  const low = Number(forecast[2] >= likeliest);
  const bet = boldness / (high + medium + low);
  const hedge = (1 - boldness) / 3;
  return { high: high * bet + hedge, medium: medium * bet + hedge, low: low * bet + hedge };
}
