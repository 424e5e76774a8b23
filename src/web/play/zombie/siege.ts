import type { RuleValues } from "../../../rules/rule.js";
import type { Line, PlayEvent } from "../playback/batch.js";
import { cueOf, type Script } from "../playback/script.js";
import { PEOPLE_SHOWN, type Person, type SiegeCue } from "./siege-cue.js";

export type PlanCue = Extract<SiegeCue, { event: "plan" }>;

/** A picture of Zombie Attack. */
export interface Siege {
  rules: RuleValues;
  /** What is happening, and how things stand after it. */
  now: SiegeCue;
  /** How things stood a beat ago. */
  before: SiegeCue;
  isNight: boolean;
  isBarricaded: boolean;
  /** The latest to die of those who were in sight. */
  fallen: readonly Person[];
  /** This morning's choices. */
  plans: readonly PlanCue[];
  caption: readonly Line[];
}

const CAPTION_LINES = 3;

const BEATS: Partial<Record<SiegeCue["event"], number>> = {
  opening: 2600,
  dawn: 1500,
  barricade: 1400,
  supplyRun: 2400,
  meal: 1200,
  starved: 1700,
  nightfall: 1800,
  outOfAmmo: 1200,
  stepUp: 700,
  end: 0,
};
const ATTACK_BEATS = { miss: 600, wound: 480, kill: 620, finish: 620, death: 1500 };

export const siegeScript: Script<Siege> = { opening, beat, next };

function opening(rules: RuleValues): Siege {
  const { people, ammo, food, nights } = rules as Record<string, number>;
  const line = Array.from({ length: Math.min(people, PEOPLE_SHOWN) }, (_, id) => ({ id, name: "", ammo }));
  const now: SiegeCue = { event: "opening", day: 0, nights, food, line, alive: people, horde: 0, wounds: 0, killed: 0 };
  return { rules, now, before: now, isNight: true, isBarricaded: false, fallen: [], plans: [], caption: [] };
}

function beat(event: PlayEvent, { now }: Siege): number | undefined {
  const cue = cueOf<SiegeCue>(event);
  if (cue === undefined || isSameFamine(cue, now)) return undefined;
  return cue.event === "attack" ? ATTACK_BEATS[cue.result] : BEATS[cue.event];
}

function next(siege: Siege, event: PlayEvent): Siege {
  const cue = cueOf<SiegeCue>(event);
  if (cue === undefined || event.kind !== "line") return siege;
  const { now, caption } = siege;
  if (cue.event === "plan") {
    // The gauges say what the dawn's heading does, and the outlook needs its room.
    return { ...siege, plans: [...siege.plans, cue], caption: caption.filter(({ tone }) => tone !== "title") };
  }
  if (cue.event === "detail" || isSameFamine(cue, now)) {
    const fits = caption.length < CAPTION_LINES && now.event !== "attack" && now.event !== "end";
    return fits ? { ...siege, caption: [...caption, event.line] } : siege;
  }

  // Those who get no meal have already left its cue's line, but they stay in the picture until they starve.
  const shown = cue.event === "meal" ? { ...cue, line: now.line, alive: now.alive } : cue;
  return {
    rules: siege.rules,
    now: shown,
    before: now,
    isNight: cue.event === "nightfall" || (siege.isNight && cue.event !== "dawn"),
    isBarricaded: cue.event === "barricade" || (siege.isBarricaded && cue.event !== "dawn"),
    fallen: shown.alive < now.alive ? [...siege.fallen, ...lost(now, shown)].slice(-PEOPLE_SHOWN) : siege.fallen,
    plans: [],
    caption: cue.event === "opening" ? [] : [event.line],
  };
}

/** Those in sight who were alive at one cue and are dead by the next. */
export function lost(before: SiegeCue, now: SiegeCue): Person[] {
  return before.line.filter(({ id }) => !now.line.some((person) => person.id === id));
}

/** All who starve on one day share a beat: there may be hundreds. */
function isSameFamine(cue: SiegeCue, now: SiegeCue): boolean {
  return cue.event === "starved" && now.event === "starved";
}
