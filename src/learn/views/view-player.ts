// Plays a game with a `view` by what was learned. It reads a seat's memory and never the fight, so it can't peek.
import type { Advice } from "../../game/advice.js";
import { allowedOptions, type Chooser, type Decision, inOrder, type Seat } from "../../game/decision.js";
import type { Choice, Fight } from "../../game/fight.js";
import type { Memory } from "../../game/memory.js";
import type { RuleValues } from "../../rules/rule.js";
import type { Learned } from "../learned.js";
import { FeatureNetwork, type FeatureWeights, softmax } from "./feature-network.js";
import { featureOf, Recall } from "./recall.js";

/** A mix for every past, and all that practice needs to go on. */
export interface Practice {
  /** The pasts that are known by heart, each under its `keyOf`. */
  readonly pasts: number[];
  /** For each of those in turn, a weight for each option. */
  readonly shares: number[];
  /** Gives the log-chances of the options after any other past. */
  readonly network: FeatureWeights;
  /** Laid out as `shares` is. Play needs neither these nor `games`. */
  readonly regrets: number[];
  /** Later games count for more, in proportion to this. */
  games: number;
}

/** What `learnViews` found out about one game. Plain data. */
export interface LearnedViews extends Practice, Pick<Learned, "goal" | "effort" | "effortPerGame" | "restriction"> {
  readonly rules: RuleValues;
  /** The mean of its practice games. */
  readonly steps: number;
}

export class ViewPlayer {
  private readonly network: FeatureNetwork;
  private readonly firsts: Map<number, number>;
  private readonly recalls = new WeakMap<Memory, Recall>();

  constructor(readonly learned: LearnedViews) {
    this.network = new FeatureNetwork(learned.network);
    this.firsts = firstsOf(learned.pasts);
  }

  readonly choose: Chooser = (fight, decision, seat, { ownDice }) => {
    const { options, shares } = this.advise(fight, decision, seat);
    return options.length === 1 ? options[0] : ownDice.pick(options, shares);
  };

  /** It has a mix, and no worths. */
  advise(_fight: Fight, decision: Decision, seat: Seat): Advice {
    if (decision.memories === undefined) throw new Error("A game with a view was played without its memories.");
    const options = inOrder(allowedOptions(decision, seat, this.learned.restriction));
    return { options, shares: this.mixOf(decision.memories[seat], seat, options), worths: [] };
  }

  /** How often the seat takes each of `options`, which are sorted by name. */
  mixOf(memory: Memory, seat: Seat, options: readonly Choice[]): number[] {
    const recall = this.recalls.get(memory) ?? new Recall(seat);
    this.recalls.set(memory, recall.catchUp(memory));
    const first = this.firsts.get(keyOf(recall.past, options.length));
    if (first !== undefined) return inProportion(this.learned.shares, first, options.length);
    const activation = this.network.activate(recall.addFeatures([]));
    const mix = softmax(options.map((option) => this.network.output(activation, featureOf(seat, option))));
    // A game that goes on far longer than those in practice may be going in circles, which random choices get out of.
    const trust = Math.min(1, (OVERLONG * this.learned.steps) / memory.observations.length);
    return mix.map((share) => trust * share + (1 - trust) / mix.length);
  }
}

/** It holds the number of options, so that two pasts which share a hash can't be given a mix of the wrong length. */
export function keyOf(past: number, options: number): number {
  return options * FEATURES + past;
}

/** Where each past's options begin, in a list of them all. */
export function firstsOf(pasts: readonly number[]): Map<number, number> {
  const firsts = new Map<number, number>();
  let first = 0;
  for (const past of pasts) {
    firsts.set(past, first);
    first += Math.floor(past / FEATURES);
  }
  return firsts;
}

/** A run of weights as chances. One below 0 counts as 0, and if all do, they share evenly. */
export function inProportion(weights: readonly number[], first: number, count: number): number[] {
  const mix = weights.slice(first, first + count).map((weight) => Math.max(0, weight));
  const total = mix.reduce((sum, weight) => sum + weight);
  return mix.map((weight) => (total > 0 ? weight / total : 1 / count));
}

/** In games of the usual length. */
const OVERLONG = 20;
const FEATURES = 2 ** 30;
