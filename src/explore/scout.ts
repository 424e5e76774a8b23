// Looks ahead of the exploration with random walks, to learn early whether it can ever finish.
import type { Fight } from "../game/fight.js";
import type { Model } from "./model.js";
import type { Steer } from "./replay/replay-dice.js";
import { along, evenly, fixedRandom, naturally, type Random } from "./replay/steering.js";
import { walkStep } from "./replay/walker.js";
import { UNFINISHED } from "./states/endings.js";
import { RowTable } from "./states/row-table.js";

const FEWEST_WALKS = 40;
const AGE_GROUPS = 4;
const LEANS = 8;
const ANY_ACTION = 2 ** 20;

/**
 * About how many states are still to be found, erring low. Walks that keep meeting the same unknown states show
 * that few are left, and walks that never meet show that very many are. This is Chao's estimate of how many
 * species a survey has missed. It errs least when all states are about as likely to be met.
 */
export function estimateUnknownStates(model: Model, steps: number, isFanningOut: boolean): number {
  const estimate = survey(model, steps, loadedDice);
  // Where paths seldom merge, as with a history or a fraction in a field, likely games meet and hide the rest.
  return isFanningOut ? Math.max(estimate, survey(model, steps, evenly)) : estimate;
}

/** Each walk has its own loaded dice, to spread the walks over unlikely games too. */
function loadedDice(random: Random): Steer {
  const leans = Array.from({ length: LEANS }, () => 3 ** (2 * random() - 1));
  return naturally((depth) => random() ** leans[depth % LEANS]);
}

function survey({ stepper, index, endings }: Model, steps: number, steerOfWalk: (random: Random) => Steer): number {
  const random = fixedRandom(steps);
  const unknown = new RowTable();
  const sightings: Sighting[] = [];
  for (let walk = 0, left = steps; left > 0; walk++) {
    const steer = steerOfWalk(random);
    let fight = walkStep(stepper, undefined, 0, steer);
    let step = 1;
    for (; fight !== undefined && step < steps / FEWEST_WALKS && endings.of(fight) === UNFINISHED; step++) {
      if (index.find(fight) < 0 && index.length >= 0) {
        const id = unknown.add(index.identity, index.length);
        sightings[id] ??= { step, walks: 0, lastWalk: -1 };
        if (sightings[id].lastWalk !== walk) sightings[id].walks++;
        sightings[id].lastWalk = walk;
      }
      fight = walkStep(stepper, fight, anyAction(random), steer);
    }
    left -= step;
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

const TRIES_AT_STATE = 20;
/** The search gives up when this many more tries have been spent than its depth has earned. */
const TRIES_WITHOUT_PROGRESS = 5000;

/**
 * Whether some fight goes on for `length` steps without repeating a state, as one with a round counter can.
 * A depth-first search that first tries whatever kept the fight going last time.
 */
export function findsLongFight({ stepper, index, endings, codec }: Model, length: number): boolean {
  const random = fixedRandom(length);
  const anyBranch = evenly(random);
  const met = new RowTable();
  const isNew = (fight: Fight | undefined): boolean => {
    if (fight === undefined || endings.of(fight) !== UNFINISHED) return false;
    index.find(fight);
    return index.length >= 0 && met.size === met.add(index.identity, index.length) && codec.trySave(fight);
  };

  // Each entry holds the moves that led to it. The one before last is tried too, as sides often take turns.
  const trail: { row?: Int32Array; tries: number; action: number; branches: number[] }[] = [];
  for (let deepest = 0, left = TRIES_WITHOUT_PROGRESS; left > 0 && trail.length <= length; left--) {
    if (trail.length > deepest) [deepest, left] = [trail.length, Math.min(left + 8, TRIES_WITHOUT_PROGRESS)];
    if (trail.length === 0) trail.push({ tries: 0, action: 0, branches: [] });
    const here = trail[trail.length - 1];
    const habit = here.tries < 2 ? trail[trail.length - 2 + here.tries] : undefined;
    const action = habit?.action ?? anyAction(random);
    const steer = habit === undefined ? anyBranch : along(habit.branches, anyBranch);
    here.tries++;
    if (isNew(walkStep(stepper, here.row && codec.load(here.row), action, steer))) {
      trail.push({ row: codec.copyRow(), tries: 0, action, branches: stepper.dice.script().branches });
    } else if (here.tries > TRIES_AT_STATE) trail.pop();
  }
  return trail.length > length;
}

function anyAction(random: Random): number {
  return Math.floor(random() * ANY_ACTION);
}
