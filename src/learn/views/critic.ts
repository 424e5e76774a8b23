// Says what each option is worth, knowing what every seat has seen. It serves only in practice, where it takes most of
// the luck out of a game's result, and it is no part of what is learned.
import type { Random } from "../../dice/steering.js";
import type { Activation } from "./feature-network.js";
import { GrowingNetwork, noWeights } from "./growing-network.js";
import { featureOf, type Recall } from "./recall.js";
import { Sightings } from "./sightings.js";
import { keyOf } from "./view-player.js";

/** Where the worths of one decision are: in the table, by learner and then by option, or else in the network. */
export type Appraisal = number | Activation;

const SIGHTINGS_TO_KNOW = 10;
const MOST_WORTHS = 2_000_000;
/** The share of an error by which a worth in the table moves. */
const RATE = 0.3;

export class Critic {
  readonly network: GrowingNetwork;
  private readonly firsts = new Map<number, number>();
  private readonly worths: number[] = [];
  private readonly sightings = new Sightings();

  constructor(
    private readonly learners: number,
    random: Random,
  ) {
    this.network = new GrowingNetwork(noWeights(), random);
  }

  /** `outputs` are the features of the options. `earlier` stands for any picks that have been made at the same time. */
  appraise(recalls: readonly Recall[], outputs: readonly number[], earlier: number): Appraisal {
    const pasts = recalls.reduce((all, { past }) => featureOf(all, past), featureOf(outputs[0], earlier));
    const key = keyOf(pasts, outputs.length);
    const first = this.firsts.get(key);
    if (first !== undefined) return first;

    const features = [earlier];
    for (const recall of recalls) recall.addFeatures(features);
    const activation = this.network.activate(features);
    if (this.worths.length < MOST_WORTHS && this.sightings.reaches(pasts, SIGHTINGS_TO_KNOW)) {
      this.firsts.set(key, this.worths.length);
      for (let learner = 0; learner < this.learners; learner++)
        this.worths.push(...this.worthsTo(learner, activation, outputs));
    }
    return activation;
  }

  worthsTo(learner: number, appraisal: Appraisal, outputs: readonly number[]): number[] {
    if (typeof appraisal !== "number")
      return outputs.map((output) => this.network.output(appraisal, featureOf(output, learner)));
    const first = appraisal + learner * outputs.length;
    return this.worths.slice(first, first + outputs.length);
  }

  /** The option that was picked turned out better than its worth by `error`. */
  learn(learner: number, appraisal: Appraisal, outputs: readonly number[], pick: number, error: number): void {
    if (typeof appraisal === "number") this.worths[appraisal + learner * outputs.length + pick] += RATE * error;
    else this.network.correct(appraisal, [featureOf(outputs[pick], learner)], [error]);
  }
}
