import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../../../base/error.js";
import { download } from "../../download.js";
import { Button } from "../../shell/controls.js";
import type { Line } from "../playback/batch.js";
import "./transcript.css";

/** A game can run to a million lines, so the page holds only this many at a time. */
const PAGE = 400;
/** A reader this near the bottom, in pixels, is following the game. */
const NEAR_BOTTOM = 40;

export function Transcript({ lines, fileName }: { lines: readonly Line[]; fileName: string }): VNode {
  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const followedTo = useRef(0);
  // Where the page ends, once the reader has turned back.
  const [pageEnd, setPageEnd] = useState<number>();
  const end = Math.min(pageEnd ?? lines.length, lines.length);
  const start = Math.max(0, end - PAGE);

  useLayoutEffect(() => {
    if (!log.current || !isFollowing.current) return;
    log.current.scrollTop = log.current.scrollHeight;
    followedTo.current = log.current.scrollTop;
  }, [end]);

  function turnTo(line: number): void {
    if (line === 0 || (line > end && end === lines.length)) return;
    isFollowing.current = line < end || line >= lines.length;
    followedTo.current = 0;
    log.current?.scrollTo(0, 0);
    setPageEnd(line >= lines.length ? undefined : Math.max(PAGE, line));
  }

  return (
    <section class="card transcript" aria-label="Transcript">
      <header>
        <h2 class="eyebrow">Transcript</h2>
        <Button
          label="Download"
          icon="download"
          look="control"
          disabled={lines.length === 0}
          onClick={() => download(fileName, lines.map(({ text }) => `${text}\n`).join(""))}
        />
      </header>
      <div
        ref={log}
        role="log"
        aria-label="Lines of the game"
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          // Lines that arrive push the bottom away too, but only the reader scrolls up.
          if (scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM) isFollowing.current = true;
          else if (scrollTop < followedTo.current) isFollowing.current = false;
        }}
      >
        {lines.length === 0 && <p data-tone="quiet">The game will be written down here, as a terminal prints it.</p>}
        {lines.slice(start, end).map(({ text, tone, voice }, index) => (
          <p key={start + index} data-tone={tone} data-voice={voice}>
            {text}
          </p>
        ))}
      </div>
      {lines.length > PAGE && (
        <footer>
          <Button label="Earlier" look="control" aria-disabled={start === 0} onClick={() => turnTo(start)} />
          {grouped(start + 1)}–{grouped(end)} of {grouped(lines.length)}
          <Button
            label="Later"
            look="control"
            aria-disabled={end === lines.length}
            onClick={() => turnTo(end + PAGE)}
          />
        </footer>
      )}
    </section>
  );
}
