// The pieces that every scene is built from.
import type { ComponentChildren, VNode } from "preact";
import type { Tone } from "../../../game/fight.js";
import type { Line } from "../playback/batch.js";
import { Glyph, type GlyphName } from "./glyph.js";
import "./stage.css";

interface StageProps {
  /** The classes that tell the style sheet what is happening. */
  mood: string;
  /** The picture in words. */
  label: string;
  /** Drawn on 960 × 420. A phone shows only the middle 600. */
  art: ComponentChildren;
  /** Text to lay over the picture. It is HTML, so that it stays readable when the picture shrinks. */
  children: ComponentChildren;
}

export function Stage({ mood, label, art, children }: StageProps): VNode {
  return (
    <div class={`stage ${mood}`}>
      <svg class="art" viewBox="0 0 960 420" preserveAspectRatio="xMidYMax slice" role="img" aria-label={label}>
        {art}
      </svg>
      {children}
    </div>
  );
}

/** Fills the stage, from the scene's --sky-top to its --sky-low at `horizon`, a share of the way down. */
export function Sky({ horizon }: { horizon: number }): VNode {
  return (
    <>
      <linearGradient id="sky" x2="0" y2="1">
        <stop class="sky-top" />
        <stop class="sky-low" offset={horizon} />
      </linearGradient>
      <rect width="960" height="420" fill="url(#sky)" />
    </>
  );
}

/** Puts a figure's feet at a point, and glides it there when the point changes. `x` may be a CSS sum. */
export function At({ x, y, children }: { x: number | string; y: number; children: ComponentChildren }): VNode {
  return (
    <g class="gliding" style={{ translate: `calc(${x} * 1px) ${y}px` }}>
      {children}
    </g>
  );
}

/** A word that jumps out of the action. */
export function Shout({ x, y, tone, children }: { x: number; y: number; tone: Tone; children: string }): VNode {
  return (
    <g transform={`translate(${x} ${y})`}>
      <text class={`shout ${tone}`}>{children}</text>
    </g>
  );
}

/** The star where a blow lands. */
export function Impact({ x, y, color }: { x: number; y: number; color: string }): VNode {
  return (
    <g transform={`translate(${x} ${y})`}>
      <g class="impact" style={{ color }}>
        <path d="m0-26 6 15 16-8-8 15 15 7-17 3 4 17L2 12-10 25l-1-17-17-1 14-10-9-15 16 6z" fill="currentColor" />
        <path d="M-30-26h0M32-24h0M34 22h0M-28 28h0M4-38h0" stroke="currentColor" stroke-width="5" />
        <circle r="7" fill="#fff" />
      </g>
    </g>
  );
}

/** One figure of the score, along the top of the stage. */
export function Gauge({ icon, children }: { icon?: GlyphName; children: ComponentChildren }): VNode {
  return (
    <li>
      {icon && <Glyph name={icon} />}
      {children}
    </li>
  );
}

/** A title or an ending, across the stage. */
export function Banner({ title, tone, children }: { title: string; tone: Tone; children?: ComponentChildren }): VNode {
  return (
    <div class={`banner ${tone}`}>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

/** The latest of the narration, under the stage. */
export function Caption({ lines }: { lines: readonly Pick<Line, "text" | "tone">[] }): VNode {
  return (
    <p class="caption" role="status">
      {lines.map(({ text, tone }, index) => (
        <span key={index} data-tone={tone}>
          {text}{" "}
        </span>
      ))}
    </p>
  );
}
