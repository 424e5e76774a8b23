// Makes the decisions of practice games, and learns from each when it has ended. The seats take turns to explore, a game
// each, and a decision counts in proportion to how likely real play would be to come to it.
import { branchAt, type Random } from "../../dice/steering.js";
import type { Seat } from "../../game/decision.js";
import type { Choice } from "../../game/fight.js";
import type { Memory } from "../../game/memory.js";
import { Actor, type Intent, meanOf, type Weights } from "./actor.js";
import { type Appraisal, Critic } from "./critic.js";
import { featureOf, Recall } from "./recall.js";
import type { Practice } from "./view-player.js";

/** One decision of a practice game. */
interface Move extends Weights {
  learner: number;
  intent: Intent;
  appraisal: Appraisal;
  /** By option: its feature, and the chance that it was really given. */
  outputs: number[];
  tried: number[];
  pick: number;
  /** By learner: what it had gained in the game so far. */
  gained: readonly number[];
}

/** The seat that explores picks at random about so many times in a game that is all its own, and at most so often. */
const EXPLORING = { times: 1.3, most: 0.6 };
/** In standard deviations of a game's worth, shared among its decisions. It cools from the first to the last in two thirds of the practice. */
const TEMPERATURE = { first: 0.8, last: 0.1 };
const DECISIONS_IN_SHORT_GAME = 4;
/** What a decision by the network costs, in temperatures. */
const IMPATIENCE = 0.5;
const RATES = { actor: 0.005, critic: 0.01 };
const DECISIONS_IN_BATCH = 128;
/** The λ of TD(λ), at a decision that the critic's network judges. Its table is judged by whole games. */
const TRACE = 0.9;
/** The network's weights are averaged so many times, over the second half of the practice. */
const AVERAGINGS = 100;
/** In multiplications, for each seat that learns from a decision, and for a fact that is read. */
const EFFORT = { decision: 300, fact: 60 };

export class SelfPlay {
  private readonly actor: Actor;
  private readonly critic: Critic;
  private recalls: Recall[] = [];
  private moves: Move[] = [];
  /** By learner, in this game: the `own` and the `reach` of its next decision. */
  private readonly ratios: number[];
  private readonly reaches: number[];
  /** By learner, of all games. Worths are learned in standard deviations, so that a goal's unit doesn't matter. */
  private readonly totals: { endings: number; sum: number; squares: number }[];
  private games = 0;
  private decisions = 0;
  private decisionsInBatch = 0;
  private averagings = 0;
  private facts = 0;

  /** `learners` are some of the seats that are `seated`. */
  constructor(
    private readonly seated: readonly Seat[],
    private readonly learners: readonly Seat[],
    practice: Practice,
    private readonly random: Random,
  ) {
    this.actor = new Actor(practice, random);
    this.critic = new Critic(learners.length, random);
    this.ratios = learners.map(() => 1);
    this.reaches = learners.map(() => 1);
    this.totals = learners.map(() => ({ endings: 0, sum: 0, squares: 0 }));
  }

  get effort(): number {
    const decisions = (this.decisions + this.moves.length) * (1 + this.learners.length);
    return (
      1.6 * (this.actor.network.work + this.critic.network.work) +
      EFFORT.decision * decisions +
      EFFORT.fact * this.facts
    );
  }

  get saturation(): number {
    return this.actor.saturation;
  }

  /** `gained` is by learner. */
  choose(memories: readonly Memory[], seat: Seat, options: readonly Choice[], gained: readonly number[]): Choice {
    const { seated, ratios, reaches } = this;
    if (this.moves.length === 0) this.recalls = seated.map((each) => new Recall(each));
    let earlier = 0;
    for (const [place, recall] of this.recalls.entries()) {
      const memory = memories[seated[place]];
      this.facts -= recall.work;
      this.facts += recall.catchUp(memory).work;
      const pick = memory.choices[memory.observations.length - 1];
      if (pick !== undefined) earlier = featureOf(earlier, pick);
    }
    const learner = this.learners.indexOf(seat);
    const outputs = options.map((option) => featureOf(seat, option));
    const intent = this.actor.intend(this.recalls[seated.indexOf(seat)], outputs, reaches[learner]);
    const appraisal = this.critic.appraise(this.recalls, outputs, earlier);

    const { mix } = intent;
    const share = Math.min(EXPLORING.most, (EXPLORING.times * this.games) / (this.decisions + 1));
    const exploring = mix.map((each) => (1 - share) * each + share / mix.length);
    const explorer = this.games % this.learners.length;
    const tried = learner === explorer ? exploring : mix;
    const pick = branchAt(this.random(), tried.length, tried);
    const [others, own, reach] = [learner === explorer ? 1 : ratios[explorer], ratios[learner], reaches[learner]];
    this.moves.push({ learner, intent, appraisal, outputs, tried, pick, gained, others, own, reach });
    ratios[learner] *= mix[pick] / tried[pick];
    reaches[learner] *= exploring[pick];
    return options[pick];
  }

  /** Learns from the game, given what each learner `gained` on the way and by its ending. `progress` goes from 0 to 1. */
  review(gained: readonly number[], endings: readonly number[], progress: number): void {
    const { moves, actor, critic } = this;
    this.games++;
    actor.practice.games++;
    this.decisions += moves.length;
    const cooled = (TEMPERATURE.last / TEMPERATURE.first) ** Math.min(1, 1.5 * progress);
    const temperature = (TEMPERATURE.first * cooled) / Math.max(DECISIONS_IN_SHORT_GAME, this.decisions / this.games);
    for (const [learner, ending] of endings.entries()) this.reviewFor(learner, gained[learner], ending, temperature);
    for (const { intent, appraisal } of moves)
      if ("logits" in intent || typeof appraisal !== "number") this.decisionsInBatch++;
    this.moves = [];
    this.ratios.fill(1);
    this.reaches.fill(1);
    if (this.decisionsInBatch < DECISIONS_IN_BATCH) return;

    this.decisionsInBatch = 0;
    const easing = Math.max(0.2, 1 - progress);
    actor.network.descend(RATES.actor * easing);
    critic.network.descend(RATES.critic * easing);
    if (this.averagings > AVERAGINGS * (2 * progress - 1)) return;
    this.averagings++;
    actor.network.addToAverage();
  }

  result(): Practice {
    return { ...this.actor.practice, network: this.actor.network.average() };
  }

  private reviewFor(learner: number, gained: number, ending: number, temperature: number): void {
    const { moves, games, actor, critic } = this;
    const totals = this.totals[learner];
    totals.endings += ending;
    totals.sum += gained + ending;
    totals.squares += (gained + ending) ** 2;
    const deviation = Math.sqrt(Math.max(0, totals.squares / games - (totals.sum / games) ** 2)) || 1;
    let worth = (ending - totals.endings / games) / deviation;
    for (let at = moves.length - 1, later = gained; at >= 0; later = moves[at--].gained[learner]) {
      const move = moves[at];
      const { intent, appraisal, outputs, tried, pick } = move;
      const worths = critic.worthsTo(learner, appraisal, outputs);
      // Where waiting costs nothing, a player may come to wait for ever. That always leads to pasts that aren't known.
      if ("logits" in intent) worth -= IMPATIENCE * temperature;
      const error = worth + (later - move.gained[learner]) / deviation - worths[pick];
      critic.learn(learner, appraisal, outputs, pick, error);
      const trace = typeof appraisal === "number" ? 1 : TRACE;
      worth = meanOf(worths, intent.mix) + (trace * error * intent.mix[pick]) / tried[pick];
      // Adding the error over its chance makes each worth right on average, however wrong the critic is.
      worths[pick] += error / tried[pick];
      if (move.learner === learner) actor.learn(intent, outputs, tried, worths, move, temperature);
    }
  }
}
