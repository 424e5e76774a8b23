// What a seat has seen, as features for a network: whole numbers, each of which stands for one fact, such as "my card is
// a Duke" or "the bid became 1x3 when the other seat moved". Nothing else of a fight ever reaches the learned player.
import { inOrder, type Seat } from "../../game/decision.js";
import type { Memory, Observation, View } from "../../game/memory.js";

export class Recall {
  /** Stands for the whole past, so that one that comes up often can be learned by heart. */
  past: number;
  /** The facts that have been read. */
  work = 0;
  private readonly root: number;
  private present: number[] = [];
  /** What has changed in the view and what the seat has chosen, oldest first. */
  private readonly news: number[] = [];
  private movers = 0;
  private steps = 0;

  constructor(seat: Seat) {
    this.past = this.root = featureOf(0, seat);
  }

  /** Takes in what the seat's memory has gained since the last call. */
  catchUp({ observations, choices }: Memory): this {
    for (; this.steps < observations.length; this.steps++) {
      const choice = this.steps === 0 ? undefined : choices[this.steps - 1];
      if (choice !== undefined) {
        this.news.push(featureOf(featureOf(this.root, CHOICE), choice));
        this.past = featureOf(this.past, choice);
      }
      this.see(observations[this.steps]);
    }
    return this;
  }

  addFeatures(features: number[]): number[] {
    const { news } = this;
    features.push(this.root);
    for (const fact of this.present) features.push(fact);
    for (let at = Math.max(0, news.length - NEWS_KEPT); at < news.length; at++) features.push(news[at]);
    return features;
  }

  private see({ view, toMove, options }: Observation): void {
    const facts: number[] = [];
    addFacts(facts, featureOf(this.root, VIEW), view);
    const before = facts.length > FEW_FACTS ? new Set(this.present) : undefined;
    for (const fact of facts) {
      if (!(before?.has(fact) ?? this.present.includes(fact))) this.news.push(featureOf(fact, this.movers));
    }
    this.movers = toMove.reduce(featureOf, MOVERS);
    facts.push(featureOf(this.root, this.movers), options.reduce(featureOf, this.root));
    this.past = facts.reduce(featureOf, this.past);
    this.present = facts;
    this.work += facts.length + options.length;
  }
}

/** A hash of 30 bits, which JavaScript keeps as a small integer. */
export function featureOf(feature: number, detail: string | number): number {
  let hash = Math.imul(feature + 1, 0x9e3779b1);
  if (typeof detail === "number" && (detail | 0) === detail)
    hash = Math.imul(hash ^ (hash >>> 15) ^ detail, 0x85ebca6b);
  else {
    const text = String(detail);
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(at), 0xc2b2ae35);
  }
  return Math.imul(hash ^ (hash >>> 13), 0x27d4eb2f) >>> 2;
}

const [VIEW, MOVERS, CHOICE, ANYWHERE, ROUGHLY] = [-1, -2, -3, -4, -5];
const NEWS_KEPT = 16;
/** So short a list is quicker to search than to make a set of. */
const FEW_FACTS = 32;
/** A number is also told to the nearest 4, 16, 64 and so on, so that what is learned of it holds for its neighbors. */
const COARSER = 4;

function addFacts(facts: number[], path: number, value: View): void {
  if (typeof value === "number") {
    facts.push(featureOf(path, value));
    const size = Number.isFinite(value) ? Math.abs(value) : 0;
    for (let unit = Number.isInteger(value) ? COARSER : 1 / COARSER ** 2; unit <= size; unit *= COARSER)
      facts.push(featureOf(featureOf(featureOf(path, ROUGHLY), unit), Math.floor(value / unit)));
  } else if (typeof value !== "object" || value === null) facts.push(featureOf(path, String(value)));
  else if (Array.isArray(value)) {
    // A board's places matter, and a hand's don't.
    for (let place = 0; place < value.length; place++) {
      addFacts(facts, featureOf(path, place), value[place]);
      if (value.length > 2 && typeof value[place] !== "object")
        addFacts(facts, featureOf(path, ANYWHERE), value[place]);
    }
  } else {
    for (const field of sortedFields(value))
      addFacts(facts, featureOf(path, field), (value as Record<string, View>)[field]);
  }
}

/** The order in which a view lists its fields is not something that a seat can see. */
function sortedFields(object: object): string[] {
  const fields = Object.keys(object);
  // For a few fields, this is several times as quick as `sort`.
  return fields.length > FEW_FACTS ? fields.sort() : (inOrder(fields) as string[]);
}
