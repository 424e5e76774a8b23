// Looks ahead of the exploration with random walks, to learn early whether it can ever finish.

import type { Steer } from "../dice/replay-dice.js";
import { along, anyAction, evenly, fixedRandom, naturally, type Random } from "../dice/steering.js";
import type { Fight } from "../game/fight.js";
import { UNFINISHED } from "./states/endings.js";
import { RowTable } from "./states/row-table.js";
import type { Workbench } from "./workbench.js";

/** Saved positions. */
type Origins = readonly Int32Array[];

const FEWEST_WALKS = 40;
const AGE_GROUPS = 4;
const LEANS = 8;
/** States found for each one explored, past which the chain is growing like a tree. */
const FANNING_OUT = 2;

/**
 * About how many states are still to be found, erring low, with just the walks needed to tell whether they pass
 * `most`. Walks that keep meeting the same unknown states show that few are left, and walks that never meet show that
 * very many are. This is Chao's estimate of how many species a survey has missed. It errs least when all states are
 * about as likely to be met. So the walks set out from the `origins`, which wait to be explored: from the start,
 * they would mostly meet in the few likeliest games.
 */
export function estimateUnknownStates(bench: Workbench, most: number, explored: number, origins: Origins): number {
  // Among n states, it takes about √n sightings for two to be the same.
  const steps = Math.ceil(1.5 * AGE_GROUPS * Math.sqrt(most));
  const estimate = survey(bench, steps, loadedDice, origins);
  // Where paths seldom merge, as with a history or a fraction in a field, likely games meet and hide the rest.
  const mayHideMore = estimate <= most && bench.meter.found > FANNING_OUT * explored;
  return mayHideMore ? Math.max(estimate, survey(bench, steps, evenly, origins)) : estimate;
}

/** Each walk has its own loaded dice, to spread the walks over unlikely games too. */
function loadedDice(random: Random): Steer {
  const leans = Array.from({ length: LEANS }, () => 3 ** (2 * random() - 1));
  return naturally((depth) => random() ** leans[depth % LEANS]);
}

function survey(
  { stepper, states, meter }: Workbench,
  steps: number,
  steerOfWalk: (random: Random) => Steer,
  origins: Origins,
): number {
  const random = fixedRandom(steps);
  const unknown = new RowTable();
  const sightings: Sighting[] = [];
  for (let walk = 0, left = steps; left > 0; walk++) {
    const steer = steerOfWalk(random);
    const origin = states.codec.load(origins[Math.floor(random() * origins.length)]);
    let fight = stepper.walk(origin, anyAction(random), steer);
    let step = 1;
    for (; fight !== undefined && step < steps / FEWEST_WALKS; step++) {
      const target = states.find(fight);
      if (target !== undefined && target < 0) break;
      const identity = target === undefined ? states.identify(fight) : undefined;
      if (identity !== undefined) {
        const id = unknown.add(identity.row, identity.length);
        sightings[id] ??= { step, walks: 0, lastWalk: -1 };
        if (sightings[id].lastWalk !== walk) sightings[id].walks++;
        sightings[id].lastWalk = walk;
      }
      fight = stepper.walk(fight, anyAction(random), steer);
    }
    left -= step;
    meter.spend(step * states.workPerPath);
  }

  // Walks meet often while they are young, which would hide how seldom they meet later. So count by their age.
  const ages = Int32Array.from(sightings, ({ step }) => step).sort();
  const oldest = Array.from(
    { length: AGE_GROUPS },
    (_, group) => ages[Math.ceil(((group + 1) * ages.length) / AGE_GROUPS) - 1],
  );
  const groups = oldest.map(() => ({ once: 0, twice: 0 }));
  for (const { step, walks } of sightings) {
    const group = groups[oldest.findIndex((age) => step <= age)];
    if (walks === 1) group.once++;
    else if (walks === 2) group.twice++;
  }
  return groups.reduce((states, { once, twice }) => states + once ** 2 / (2 * (twice + 1)), unknown.size);
}

interface Sighting {
  /** How far into its walk the state was first seen. */
  step: number;
  walks: number;
  lastWalk: number;
}

const LONG_FIGHT = 60_000;
/** A fight whose rows keep growing, as with a history, is long enough when they come to this. */
const MOST_WORDS = 3e7;
const TRIES_AT_STATE = 20;
/** The search gives up when this many more tries have been spent than its depth has earned. */
const TRIES_WITHOUT_PROGRESS = 5000;

/**
 * Whether some fight goes on for a very long time without repeating a state, as one with a round counter can.
 * A depth-first search that first tries whatever kept the fight going last time.
 */
export function findsLongFight({ stepper, states, meter }: Workbench): boolean {
  const { codec } = states;
  const random = fixedRandom(LONG_FIGHT);
  const anyBranch = evenly(random);
  const met = new RowTable();
  const isNew = (fight: Fight | undefined): boolean => {
    meter.spend(states.workPerPath);
    if (fight === undefined || states.endings.of(fight) !== UNFINISHED) return false;
    const identity = states.identify(fight);
    return identity !== undefined && met.size === met.add(identity.row, identity.length) && codec.trySave(fight);
  };
  const isLong = (steps: number): boolean => steps > LONG_FIGHT || steps * codec.length > MOST_WORDS;

  // Each entry holds the moves that led to it. The one before last is tried too, as sides often take turns.
  const trail: { row?: Int32Array; tries: number; action: number; branches: number[] }[] = [];
  for (let deepest = 0, left = TRIES_WITHOUT_PROGRESS; left > 0 && !isLong(trail.length); left--) {
    if (trail.length > deepest) [deepest, left] = [trail.length, Math.min(left + 8, TRIES_WITHOUT_PROGRESS)];
    if (trail.length === 0) trail.push({ tries: 0, action: 0, branches: [] });
    const here = trail[trail.length - 1];
    const habit = here.tries < 2 ? trail[trail.length - 2 + here.tries] : undefined;
    const action = habit?.action ?? anyAction(random);
    const steer = habit === undefined ? anyBranch : along(habit.branches, anyBranch);
    here.tries++;
    if (isNew(stepper.walk(here.row && codec.load(here.row), action, steer))) {
      trail.push({ row: codec.copyRow(), tries: 0, action, branches: stepper.dice.script.path() });
    } else if (here.tries > TRIES_AT_STATE) trail.pop();
  }
  return isLong(trail.length);
}
