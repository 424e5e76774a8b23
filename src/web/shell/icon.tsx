import type { VNode } from "preact";

/** Outlines on a 24 × 24 grid. */
const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  balance: "M12 4v16M8 20h8M4.5 7h15M5 7l-3 7a3.2 3.2 0 0 0 6 0zM19 7l-3 7a3.2 3.2 0 0 0 6 0z",
  write: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  zombie: "M8 20v-3c-2.5-1-4-3.2-4-6a8 7.5 0 0 1 16 0c0 2.8-1.5 5-4 6v3zM12 17v3M7.5 9.5l3 3m0-3l-3 3M15 11h.5",
  barrel: "M7 3.5h10c3 5 3 12 0 17H7c-3-5-3-12 0-17zM5.2 8.5h13.6M5.2 15.5h13.6M12 8.5v7",
  duel: "M4 4l14.5 14.5M20 4L5.5 18.5M14 18l4-4M6 14l4 4M4 4h2.5M4 4v2.5M20 4h-2.5M20 4v2.5",
  draft: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  file: "M6 3h8l5 5v13H6zM13.5 3v5.5H19",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  link: "M10 14l4-4M8.5 11l-2.5 2.5a3.2 3.2 0 0 0 4.5 4.5l2.5-2.5M15.5 13l2.5-2.5a3.2 3.2 0 0 0-4.5-4.5L11 8.5",
  undo: "M9 5L4.5 9.5 9 14M5 9.5h9.5a4.75 4.75 0 0 1 0 9.5H10",
  stop: "M7 7h10v10H7z",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
