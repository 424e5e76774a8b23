import type { DuelCue } from "../../../games/index.js";
import type { RuleValues } from "../../../rules/rule.js";
import type { PlayEvent } from "../playback/batch.js";
import { cueOf, type Script } from "../playback/script.js";

export type Round = Extract<DuelCue, { kind: "round" }>;

/** A picture of the duel. */
export interface Bout {
  rules: RuleValues;
  rounds: readonly Round[];
  /** What the defender last said of its thinking, and after which round. */
  remark?: { text: string; round: number };
  end?: Extract<DuelCue, { kind: "end" }>;
  /** The expert's last word on the attacker's habits. */
  verdict?: string;
}

const ROUND_BEAT = 950;

export const boutScript: Script<Bout> = {
  opening: (rules: RuleValues): Bout => ({ rules, rounds: [] }),

  beat(event: PlayEvent): number | undefined {
    const kind = cueOf<DuelCue>(event)?.kind;
    return kind === "round" ? ROUND_BEAT : undefined;
  },

  next(bout: Bout, event: PlayEvent): Bout {
    const cue = cueOf<DuelCue>(event);
    if (event.kind !== "line") return bout;
    switch (cue?.kind) {
      case "round":
        return { ...bout, rounds: [...bout.rounds, cue] };
      case "remark":
        return { ...bout, remark: { text: event.line.text, round: bout.rounds.length } };
      case "verdict":
        return { ...bout, verdict: event.line.text };
      case "end":
        return { ...bout, end: cue };
      default:
        return bout;
    }
  },
};
