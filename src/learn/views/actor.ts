// The player in practice. After a past that comes up often it plays by regret matching, whose average nears an
// equilibrium (sampled counterfactual regret minimization). After any other it asks a network, which generalizes. The
// network's log-chances move toward the options' worths over a temperature, which keeps seats from chasing each other.
import type { Random } from "../../dice/steering.js";
import { type Activation, softmax } from "./feature-network.js";
import { GrowingNetwork } from "./growing-network.js";
import type { Recall } from "./recall.js";
import { Sightings } from "./sightings.js";
import { firstsOf, inProportion, keyOf, type Practice } from "./view-player.js";

/** How the actor would play one decision. */
export type Intent = { mix: number[] } & ({ first: number } | { activation: Activation; logits: number[] });

/** How much one decision of a practice game counts. */
export interface Weights {
  /** How much likelier the other seats' moves before it are in real play than in practice. */
  others: number;
  /** The same for the seat's own. */
  own: number;
  /** The chance of the seat's own moves when it explores. */
  reach: number;
}

/**
 * Where the network makes most decisions, it learns more from like pasts than a few visits to one could teach. Where it
 * makes few, it has little to go on. So the visits that make a past known fall with the network's share.
 */
const VISITS_TO_KNOW = { fewest: 30, most: 3000 };
/** That share is of about so many of the latest decisions. */
const RECENT_DECISIONS = 5000;
const MOST_KNOWN = 20_000;
/** What the network said of a past weighs as much as so many visits to it. */
const FIRST_VISITS = 3;

/** Once the usual past has come up so often, more practice would change little. */
const AMPLE_VISITS = 30_000;

export class Actor {
  readonly network: GrowingNetwork;
  private networksShare = 1;
  private visits = 0;
  private readonly firsts: Map<number, number>;
  private readonly sightings = new Sightings();

  constructor(
    readonly practice: Practice,
    random: Random,
  ) {
    this.network = new GrowingNetwork(practice.network, random);
    this.firsts = firstsOf(practice.pasts);
  }

  /** It comes to 1 only in a small game, which then needs no more practice. */
  get saturation(): number {
    return this.networksShare > 1 / RECENT_DECISIONS ? 0 : this.visits / AMPLE_VISITS / this.practice.pasts.length;
  }

  /** `outputs` are the features of the options. `reach` is as in `Weights`. */
  intend(recall: Recall, outputs: readonly number[], reach: number): Intent {
    const { pasts, regrets, shares, games } = this.practice;
    const key = keyOf(recall.past, outputs.length);
    const first = this.firsts.get(key);
    this.visits++;
    this.networksShare += (Number(first === undefined) - this.networksShare) / RECENT_DECISIONS;
    if (first !== undefined) return { mix: inProportion(regrets, first, outputs.length), first };

    const activation = this.network.activate(recall.addFeatures([]));
    const logits = outputs.map((output) => this.network.output(activation, output));
    const mix = softmax(logits);
    const visitsToKnow = Math.max(VISITS_TO_KNOW.fewest, VISITS_TO_KNOW.most * this.networksShare ** 2);
    if (pasts.length < MOST_KNOWN && this.sightings.reaches(recall.past, visitsToKnow)) {
      this.firsts.set(key, shares.length);
      pasts.push(key);
      for (const share of mix) {
        regrets.push((FIRST_VISITS * games * share) / reach);
        shares.push(FIRST_VISITS * games * games * share);
      }
    }
    return { mix, activation, logits };
  }

  /** `tried` is the mix that was really drawn from, and `worths` are by option. */
  learn(
    intent: Intent,
    outputs: number[],
    tried: number[],
    worths: number[],
    weights: Weights,
    temperature: number,
  ): void {
    if ("first" in intent) {
      const { regrets, shares, games } = this.practice;
      const { mix, first } = intent;
      const [usual, weight] = [meanOf(worths, mix), (games * weights.others) / weights.reach];
      // A floor lets an option come back soon once it is good. One at 0 would let luck alone bring it back.
      const floor = -Math.max(0, ...regrets.slice(first, first + mix.length)) / 4;
      for (let option = 0; option < mix.length; option++) {
        regrets[first + option] = Math.max(floor, regrets[first + option] + weight * (worths[option] - usual));
        shares[first + option] += games * games * weights.own * mix[option];
      }
    } else {
      const gaps = worths.map((worth, option) => worth - temperature * intent.logits[option]);
      const usual = meanOf(gaps, tried);
      const errors = gaps.map((gap, option) => weights.others * tried[option] * (gap - usual));
      this.network.correct(intent.activation, outputs, errors);
    }
  }
}

export function meanOf(values: readonly number[], shares: readonly number[]): number {
  let mean = 0;
  for (let at = 0; at < values.length; at++) mean += values[at] * shares[at];
  return mean;
}
