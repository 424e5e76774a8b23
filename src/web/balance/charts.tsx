// Fetched when the first chart is drawn: Plot is larger than all the rest of this view.
import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { sweepChart, trackChart } from "../../format/charts.js";
import type { Report } from "../../game/report.js";
import type { Rules, RuleValue, RuleValues } from "../../rules/rule.js";
import type { Sweep } from "../../studies/sweep.js";

/** Below this, labels collide, so the chart scrolls instead. */
const LEAST_WIDTH_WITH_LABELS = 520;
/** Low enough to be seen beside the odds. */
const LINE_HEIGHT = 330;
/** A dot on the frame's edge reaches this many pixels beyond it. */
const REACH = 4;

interface SweepProps {
  declared: Rules;
  sweep: Sweep;
  values: RuleValues;
  onRules(changes: RuleValues): void;
}

/** On a line, the rule's present value is marked, and a click moves it to a value that has an answer. */
export function SweepChart({ declared, sweep, values, onRules }: SweepProps): VNode {
  const [{ rule, values: tried }, second] = sweep.axes;
  const isLine = second === undefined && typeof tried[0] === "number";
  const draw = (width: number): Drawing => {
    const chart = sweepChart(declared, sweep, isLine ? width : Math.max(width, LEAST_WIDTH_WITH_LABELS));
    if (!isLine) return Plot.plot(chart);
    const [now, ends] = [Number(values[rule]), tried.map(Number)];
    const isWithin = ends.some((end) => end <= now) && ends.some((end) => end >= now);
    const marker = Plot.ruleX(isWithin ? [now] : [], {
      stroke: "var(--accent)",
      strokeDasharray: "4 3",
      strokeWidth: 2,
    });
    const drawing = Plot.plot({
      ...chart,
      height: LINE_HEIGHT,
      y: { ...chart.y, label: null },
      marks: [marker, ...(chart.marks ?? [])],
    });
    const valueAt = ({ clientX, clientY }: MouseEvent): RuleValue | undefined => {
      const { x, y } = drawing.getBoundingClientRect();
      const [bottom, top] = drawing.scale("y")?.range ?? [];
      const [left, right] = drawing.scale("x")?.range ?? [];
      const isInside = (at: number, from: number, to: number): boolean => at >= from - REACH && at <= to + REACH;
      if (!isInside(clientX - x, left, right) || !isInside(clientY - y, top, bottom)) return undefined;
      const pointed = drawing.scale("x")?.invert?.(clientX - x);
      const distance = (value: RuleValue): number => Math.abs(Number(value) - pointed);
      const nearest = tried.reduce((best, value) => (distance(value) < distance(best) ? value : best));
      return sweep.points.some(({ rules }) => rules[rule] === nearest) ? nearest : undefined;
    };
    drawing.onpointermove = (event) => {
      drawing.style.cursor = valueAt(event) === undefined ? "" : "pointer";
    };
    drawing.onclick = (event) => {
      const value = valueAt(event);
      if (value !== undefined) onRules({ [rule]: value });
    };
    return drawing;
  };
  return <Chart draw={draw} subject={[sweep, JSON.stringify(values)]} />;
}

export function TrackChart({ report }: { report: Report }): VNode {
  const draw = (width: number): Drawing => Plot.plot({ ...trackChart(report, width), height: LINE_HEIGHT });
  return <Chart draw={draw} subject={[report]} />;
}

type Drawing = ReturnType<typeof Plot.plot>;

/** Draws again when its width or anything in `subject` changes. */
function Chart({ draw, subject }: { draw(width: number): Drawing; subject: unknown[] }): VNode {
  const host = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(host.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0 || host.current === null) return;
    const drawing = draw(width);
    // A screen reader gets the title here and the figures from the table that follows.
    host.current.ariaLabel = drawing.ariaLabel;
    drawing.ariaHidden = "true";
    host.current.replaceChildren(drawing);
  }, [width, ...subject]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a chart that scrolls must be within reach of the keyboard.
  return <div class="chart" role="img" aria-label="Chart" tabIndex={0} ref={host} />;
}
