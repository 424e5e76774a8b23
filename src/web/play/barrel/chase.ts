import type { BarrelCue } from "../../../games/index.js";
import type { RuleValues } from "../../../rules/rule.js";
import type { Line, PlayEvent } from "../playback/batch.js";
import { cueOf, type Script } from "../playback/script.js";

/** A picture of Mario and the Barrel. */
export interface Chase {
  start: BarrelCue;
  now: BarrelCue;
  /** Mario has just changed places. */
  hasRun?: boolean;
  /** The latest line that tells more than where everyone is. */
  news?: Line;
}

/** A jump's beat takes in the miss or the win that follows it. */
const BEATS: Partial<Record<BarrelCue["event"], number>> = { start: 900, move: 520, jump: 1100, hurt: 1300, lose: 0 };

export const chaseScript: Script<Chase> = {
  opening(rules: RuleValues): Chase {
    const { gorilla, mario, barrel, health } = rules as Record<string, number>;
    const start: BarrelCue = { event: "start", move: 0, gorilla, mario, barrel, health };
    return { start, now: start };
  },

  beat(event: PlayEvent): number | undefined {
    const cue = cueOf<BarrelCue>(event);
    return cue && BEATS[cue.event];
  },

  next(chase: Chase, event: PlayEvent): Chase {
    const now = cueOf<BarrelCue>(event);
    if (now === undefined || event.kind !== "line") return chase;
    const news = now.event === "start" || now.event === "move" ? chase.news : event.line;
    return { start: chase.start, now, hasRun: now.mario !== chase.now.mario, news };
  },

  waitsBefore: (event: PlayEvent): boolean => cueOf<BarrelCue>(event)?.event === "jump",
};
