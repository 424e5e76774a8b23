// Holds the chain's chances to those of the game's plain code, with no paths merged and nothing tabulated.
import { actionCount, type Chain, REMAINDER } from "../../chain/chain.js";
import { fixedRandom, naturally } from "../../dice/steering.js";
import type { Fight } from "../../game/fight.js";
import { FaultySpeedUp } from "../out-of-reach.js";
import type { Workbench } from "../workbench.js";
import { type Landings, landingsOf } from "./landings.js";

/** A position whose step was merged or tabulated. With no row, it is the one before `start`. */
export interface Shortcut {
  readonly node: number;
  readonly row: Int32Array | undefined;
  readonly isTabulated: boolean;
}

/** Up to this many paths are all taken. A path with more draws than that may be in a reroll loop. */
const MOST_PATHS = 100_000;
const MOST_DRAWS = 200;
/** Plays for a first guess at the number of paths. */
const PROBES = 20;
/** Where the paths are more, the step is played on real dice for this many draws. */
const DRAWS_TO_SAMPLE = 200_000;
const DRAWS_PER_WORK = 8;
/** No check is begun after this much work, and this share of what exploring took. */
const USUAL_WORK = 20_000;
const SHARE_OF_WORK = 0.02;
const MOST_CHECKS = 50;
/** For all of these checks together. A chain has them made twice. */
const FALSE_ALARM = 1e-9 / 2;
/** The same chances, added up in another order, can differ by this fraction. */
const ROUNDING = 1e-10;
/** For a fight that the chain doesn't lead to. */
const UNKNOWN = 2 ** 30;

/** Checks the first, the last and the middle one of some positions, and throws if a speed-up has changed a chance. */
export function checkChances(
  bench: Workbench,
  chain: Chain,
  shortcuts: readonly Shortcut[],
  work: number,
  share = 1,
): void {
  const { tables, compounds } = bench.stepper;
  const check = new ChanceCheck(bench, share);
  const positions = new Set([0, -1, shortcuts.length >> 1].flatMap((at) => shortcuts.at(at) ?? []));
  const actions = [...positions].flatMap((position) =>
    Array.from({ length: actionCount(chain, position.node) }, (_, action) => ({ ...position, action })),
  );
  tables.compounds = undefined;
  try {
    for (const { node, row, isTabulated, action } of actions.slice(0, MOST_CHECKS)) {
      if (check.work > share * USUAL_WORK + SHARE_OF_WORK * work) break;
      if (!check.agrees(landingsOf(chain, chain.firstAction[node] + action), row, action)) throw faultOf(isTabulated);
    }
  } finally {
    tables.compounds = compounds;
  }
}

class ChanceCheck {
  work = 0;
  private readonly realDice = naturally(fixedRandom(3));

  constructor(
    private readonly bench: Workbench,
    private readonly share: number,
  ) {}

  agrees(expected: Landings, row: Int32Array | undefined, action: number): boolean {
    const { stepper, states, meter } = this.bench;
    const { dice } = stepper;
    const land = (fight: Fight | undefined): number => {
      const work = states.workPerPath + dice.depth / DRAWS_PER_WORK;
      this.work += work;
      meter.spend(work);
      return fight === undefined || dice.isCut ? ~REMAINDER : (states.find(fight) ?? UNKNOWN);
    };
    const play = (): number => land(stepper.walk(row && states.codec.load(row), action, this.realDice));
    const follow = (): number => {
      const fight = row && states.codec.load(row);
      if (fight !== undefined) stepper.stepAgain(fight, action);
      return land(fight ?? stepper.start());
    };
    // Knuth's estimate: one over the chance of a path is, on average, the number of paths.
    let paths = 0;
    for (let probe = 0; probe < PROBES; probe++) if (play() !== ~REMAINDER) paths += 1 / dice.weight / PROBES;
    const found = paths < 2 * this.share * MOST_PATHS ? this.everyPath(follow) : undefined;
    return found === undefined ? this.fitsSample(expected, play) : areAlike(expected, found);
  }

  /** There is no answer if the paths are too many. `sizes` is what the tallies would be if nothing were taken off. */
  private everyPath(follow: () => number): (Landings & { sizes: number[] }) | undefined {
    const { dice, tallies } = this.bench.stepper;
    const found = { chances: new Map<number, number>(), means: [] as number[], sizes: [] as number[] };
    dice.reset();
    dice.deepest = MOST_DRAWS;
    for (let paths = 0; paths < this.share * MOST_PATHS; paths++) {
      const target = follow();
      if (dice.depth >= MOST_DRAWS) break;
      found.chances.set(target, (found.chances.get(target) ?? 0) + dice.weight);
      for (let tally = 0; tally < tallies.count; tally++) {
        found.means[tally] = (found.means[tally] ?? 0) + dice.weight * tallies.amounts[tally];
        found.sizes[tally] = (found.sizes[tally] ?? 0) + dice.weight * Math.abs(tallies.amounts[tally]);
      }
      if (!dice.advance()) return found;
    }
    return undefined;
  }

  /** Tests how often each target comes up, and how often any of those up to it does, which shows a small shift in many. */
  private fitsSample({ chances }: Landings, play: () => number): boolean {
    const counts = new Map<number, number>();
    let plays = 0;
    for (let draws = 0; draws < this.share * DRAWS_TO_SAMPLE; plays++) {
      const landing = play();
      const target = chances.has(landing) || landing === ~REMAINDER ? landing : UNKNOWN;
      counts.set(target, (counts.get(target) ?? 0) + 1);
      draws += DRAWS_PER_WORK + this.bench.stepper.dice.depth;
    }
    // What the chain left unfollowed, and a play that was cut short, may each belong to any target.
    const [slack, cut] = [(chances.get(~REMAINDER) ?? 0) + ROUNDING, counts.get(~REMAINDER) ?? 0];
    const targets = [...chances.keys(), UNKNOWN].filter((target) => target !== ~REMAINDER).sort((a, b) => a - b);
    // Each target has two tests, and each test two tails.
    const limit = Math.log((4 * targets.length * MOST_CHECKS) / FALSE_ALARM) / plays;
    const fits = (count: number, chance: number): boolean =>
      excess(count / plays, chance + slack) <= limit &&
      excess(1 - (count + cut) / plays, 1 - chance + ROUNDING) <= limit;
    let [countSoFar, chanceSoFar] = [0, 0];
    return targets.every((target) => {
      const [count, chance] = [counts.get(target) ?? 0, chances.get(target) ?? 0];
      countSoFar += count;
      chanceSoFar += chance;
      return fits(count, chance) && fits(countSoFar, chanceSoFar);
    });
  }
}

/**
 * The relative entropy of a frequency that is above its chance. By Chernoff's bound, `n` plays give one so far above
 * with a chance of at most `exp(-n * excess)`.
 */
function excess(frequency: number, chance: number): number {
  const term = (seen: number, due: number): number => (seen > 0 ? seen * Math.log(seen / due) : 0);
  return frequency <= chance ? 0 : term(frequency, chance) + term(1 - frequency, 1 - chance);
}

function areAlike(expected: Landings, found: Landings & { sizes: number[] }): boolean {
  const slack = (expected.chances.get(~REMAINDER) ?? 0) + (found.chances.get(~REMAINDER) ?? 0);
  for (const target of [...expected.chances.keys(), ...found.chances.keys()]) {
    const [due, chance] = [expected.chances.get(target) ?? 0, found.chances.get(target) ?? 0];
    if (Math.abs(due - chance) > slack + ROUNDING * due + 1e-300) return false;
  }
  // Any amount might be added in the remainder.
  const isClose = (mean: number, tally: number): boolean =>
    Math.abs(mean - (expected.means[tally] ?? 0)) <= ROUNDING * found.sizes[tally] + 1e-300;
  return slack > 0 || found.means.every(isClose);
}

/** A table may itself have been merged wrongly. If so, the check fails again without it. */
function faultOf(isTabulated: boolean): FaultySpeedUp {
  const speedUp = isTabulated ? "Making one draw of a defineRoll, or of equal cards," : "Merging the paths of the dice";
  const message = `${speedUp} gave a step other chances than playing it does.`;
  return new FaultySpeedUp(isTabulated ? "defineRoll" : "merging", message);
}
