import { Line } from "./line.js";
import { isSettled, type Read, settle, steepness } from "./settle.js";
import type { Reading, Space } from "./space.js";

/** In positions: how far a dial may be moved to a rounder value, and where the last dial looks for its crossing. */
const ROUNDING_REACH = 0.05;
const NEARBY = [-0.25, -0.08, -0.02, 0.02, 0.08, 0.25];
const ROUNDINGS_TRIED = { small: 8, large: 4, costly: 1 };
/** What a rounder value, or one rule fewer, may add to the size of the change. */
const PRICE_OF_ROUNDNESS = 1.15;

/**
 * Makes a draft into a confirmed solution with round values. It fixes one dial at a time, at no change or at a round
 * value, while the dials still free make up for it. The last is tuned as if it were the only rule. That is the one
 * that matters least, as it has the widest choice of values. `isNew` keeps it from sliding onto another solution.
 */
export async function polish(
  space: Space,
  draft: Reading,
  read: Read,
  isNew: (reading: Reading) => boolean,
): Promise<Reading | undefined> {
  let here = draft;
  const fix = async (index: number, setting: number, free: number[]): Promise<boolean> => {
    const moved = await read(here.point.with(index, setting));
    const settled = moved && !moved.isFlat && (await settle(space, moved, free, read));
    const isKept =
      settled && isSettled(settled) && isNew(settled) && settled.change <= PRICE_OF_ROUNDNESS * here.change;
    if (isKept) here = settled;
    return Boolean(isKept);
  };
  const turned = (): number[] => [...space.dials.keys()].filter((index) => here.point[index] !== space.home[index]);

  const change = (index: number): number => space.dials[index].change(draft.point[index]);
  for (const index of turned()
    .sort((a, b) => change(a) - change(b))
    .slice(0, -1)) {
    await fix(
      index,
      space.home[index],
      turned().filter((other) => other !== index),
    );
  }
  const order = await coarsestFirst(space, here, turned(), read);
  for (const [place, index] of order.slice(0, -1).entries()) {
    for (const setting of rounderSettings(space, here, index))
      if (await fix(index, setting, order.slice(place + 1))) break;
  }
  return finish(space, here, order);
}

async function coarsestFirst(space: Space, here: Reading, indices: number[], read: Read): Promise<number[]> {
  const weights = new Map<number, number>();
  for (const index of indices) weights.set(index, indices.length > 1 ? await steepness(space, here, index, read) : 0);
  const isWhole = (index: number): number => Number(space.dials[index].isWhole);
  return indices.toSorted((a, b) => isWhole(b) - isWhole(a) || Number(weights.get(b)) - Number(weights.get(a)));
}

function rounderSettings(space: Space, { point }: Reading, index: number): number[] {
  const dial = space.dials[index];
  const [low, high] = [-1, 1].map((way) => dial.moved(point[index], way * ROUNDING_REACH));
  const settings = [...new Set([...dial.roundSettings(low, high, point[index]), point[index]])];
  return settings.slice(0, Math.min(ROUNDINGS_TRIED[space.size], settings.indexOf(point[index])));
}

async function finish(space: Space, here: Reading, order: number[]): Promise<Reading | undefined> {
  for (const index of order.toReversed().slice(0, 2)) {
    const tuned = await tune(space, here, index);
    if (tuned !== undefined) return tuned;
  }
  if (space.aims.length === 1 || order.every((index) => space.dials[index].isWhole)) return undefined;
  // Several targets, and a tolerance finer than the simulation: only confirmed figures can steer now.
  const confirmed: Read = async (point) => {
    const reading = await space.read(point);
    return reading?.isPlausible ? space.confirm(reading) : reading;
  };
  const start = await confirmed(here.point);
  const settled = start && (await settle(space, start, order, confirmed));
  return settled?.isConfirmed && settled.isMet ? settled : undefined;
}

async function tune(space: Space, here: Reading, index: number): Promise<Reading | undefined> {
  const line = new Line(space, here.point, index);
  const setting = here.point[index];
  const nearby = space.size === "costly" && here.isMet ? [] : NEARBY;
  await line.scan([setting, ...nearby.map((offset) => line.dial.moved(setting, offset))].sort((a, b) => a - b));
  const away = (stretch: Reading[]): number =>
    Math.min(...stretch.map(({ point }) => space.distance(point, here.point)));
  const [nearest] = line.stretches().sort((a, b) => away(a) - away(b));
  return nearest && line.narrow(nearest);
}
