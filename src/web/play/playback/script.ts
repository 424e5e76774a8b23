import type { RuleValues } from "../../../rules/rule.js";
import type { PlayEvent } from "./batch.js";

/** How one game's events become pictures, and at what pace. */
export interface Script<Picture> {
  /** The picture before anything has happened. */
  opening(rules: RuleValues): Picture;
  /** If this event opens a beat, the milliseconds that the beat lasts. Any other event is shown with the one before. */
  beat(event: PlayEvent, picture: Picture): number | undefined;
  /** The picture after an event. */
  next(picture: Picture, event: PlayEvent): Picture;
  /** Whether a running game waits for the player before the beat that this event opens. */
  waitsBefore?(event: PlayEvent): boolean;
}

/** An event's cue, as the type that its game gives it. */
export function cueOf<GameCue>(event: PlayEvent): GameCue | undefined {
  return event.kind === "line" ? (event.cue as GameCue | undefined) : undefined;
}
