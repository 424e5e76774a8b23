import type { GameResult } from "../../../play/screen.js";
import type { Line, PlayEvent } from "../playback/batch.js";
import type { Script } from "../playback/script.js";

/** A picture of a game that has no scene of its own: its latest lines. */
export interface Tale {
  step: number;
  /** The end of the narration. `passage` counts the runs of lines: a step or an answer begins a new one. */
  lines: readonly (Line & { passage: number })[];
  passage: number;
  result?: GameResult;
}

const PASSAGE_BEAT = 1100;
const LINES_KEPT = 12;

export const taleScript: Script<Tale> = {
  opening: (): Tale => ({ step: 0, lines: [], passage: 0 }),

  beat(event: PlayEvent, { lines, passage, result }: Tale): number | undefined {
    const opens = !result && event.kind === "line" && isNarration(event.line) && lines.at(-1)?.passage !== passage;
    return opens ? PASSAGE_BEAT : undefined;
  },

  next(tale: Tale, event: PlayEvent): Tale {
    const { lines, passage } = tale;
    if (event.kind === "step") return { ...tale, step: event.step, passage: passage + 1 };
    if (event.kind === "end") return { ...tale, result: event.result };
    if (event.kind !== "line" || tale.result) return tale;
    if (event.line.voice === "answer") return { ...tale, passage: passage + 1 };
    if (!isNarration(event.line)) return tale;
    return { ...tale, lines: [...lines.slice(1 - LINES_KEPT), { ...event.line, passage }] };
  },
};

function isNarration({ voice, text }: Line): boolean {
  return (voice === "game" || voice === "host") && text.trim() !== "";
}
