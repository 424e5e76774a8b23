import type { ComponentChildren, VNode } from "preact";
import { formatEndless, isCertain, outcomeFigure } from "../../format/chance.js";
import { namedFigure } from "../../format/figure.js";
import { describeMethod, describeRestsOn, describeStrategies } from "../../format/report.js";
import { goalName } from "../../game/goal.js";
import { STEPS } from "../../game/referee.js";
import type { Report } from "../../game/report.js";
import { Dated, METHOD_NAMES, MethodBadge } from "../answers/dated.js";
import { Notices, ProblemMessage } from "../shell/problem-message.js";
import { useWait } from "../shell/use-wait.js";
import { Scales } from "./scales.js";
import type { LiveOdds } from "./use-odds.js";
import { Working } from "./working.js";
import "./odds.css";

/** What the first outcome's chance amounts to, up to each limit. */
const JUDGMENTS = [
  [0.001, "All but impossible"],
  [0.2, "A long shot"],
  [0.45 - 1e-9, "An uphill fight"],
  [0.55, "A fair fight"],
  [0.8, "The favorite"],
  [0.999, "A walkover"],
  [1, "All but certain"],
] as const;

const OUTCOME_COLORS = 5;
const MILLISECONDS_TO_SHOW_WORK = 400;
const MILLISECONDS_TO_SUSPECT_A_LOOP = 4000;

/** The card that gives a game's odds, and says how far to trust them. `children` are its buttons. */
export function Verdict({ odds, children }: { odds: LiveOdds; children?: ComponentChildren }): VNode {
  const { report, problem, notices, isCurrent, status } = odds;
  const isWorking = useWait(status === "working", MILLISECONDS_TO_SHOW_WORK);
  const isStuck = useWait(status === "working" && !isCurrent && !odds.progress, MILLISECONDS_TO_SUSPECT_A_LOOP);
  const weighed = report?.outcomes[headline(report).name];

  return (
    <section class="card verdict" aria-label="Odds" aria-busy={status === "working"}>
      <Dated isOld={!isCurrent} class="verdict-main">
        <Scales chance={weighed?.probability} />
        {report ? (
          <Figures report={report} isFinal={status === "done"} />
        ) : (
          <div class="verdict-blank">
            {problem ? <ProblemMessage problem={problem} /> : <h2>{status === "stopped" ? "Stopped" : "Weighing…"}</h2>}
            {isStuck && <p class="message">No game has ended yet. A loop in the code may never end.</p>}
          </div>
        )}
      </Dated>
      <div class="verdict-basis">
        {report && <Basis report={report} isOld={!isCurrent} />}
        {isWorking && <Working label={report ? "Refining" : "Working"} progress={odds.progress} onStop={odds.stop} />}
        {status === "stopped" && (
          <button type="button" class="button small" onClick={odds.resume}>
            Start again
          </button>
        )}
      </div>
      <Notices notices={notices} />
      {children && <div class="actions">{children}</div>}
    </section>
  );
}

/** The figure that sums a game up: its first outcome's chance or, where it always ends one way, a measure's mean. */
export function headline(report: Report): { name: string; text: string } {
  const [first, second] = Object.keys(report.outcomes);
  const measure = report.goal ? goalName(report.goal) : Object.keys(report.measures).find((name) => name !== STEPS);
  const name = second !== undefined || report.endless > 0 ? first : (measure ?? STEPS);
  return { name, text: namedFigure(report, name).text };
}

function Figures({ report, isFinal }: { report: Report; isFinal: boolean }): VNode {
  const rows = Object.entries(report.outcomes).map(([name, { probability }], index) => ({
    name,
    probability,
    color: `var(--outcome-${index % OUTCOME_COLORS})`,
    ...outcomeFigure(report, name),
  }));
  const { endless: probability } = report;
  if (probability > 0)
    rows.push({ name: "never ends", probability, color: "var(--quiet)", text: formatEndless(report) });
  const { name, text } = headline(report);
  return (
    <div class="figures">
      <h2 class="judgment">{Object.hasOwn(report.outcomes, name) ? judge(report) : "On average"}</h2>
      <p class="headline">
        <strong>{text}</strong> <span class="outcome-name">{name}</span> <MethodBadge method={report.method} />
      </p>
      <p class="unseen" role="status">
        {isFinal && `${name}: ${text}, ${METHOD_NAMES[report.method]}`}
      </p>
      <div class="outcome-bar" aria-hidden="true">
        {rows.map(({ name, probability, color }) => (
          <span key={name} style={{ width: `${100 * probability}%`, background: color }} />
        ))}
      </div>
      <dl class="outcomes">
        {rows.map(({ name, color, text, interval }) => (
          <div key={name} style={{ "--color": color }}>
            <dt>{name}</dt>
            <dd>
              <b>{text}</b> {interval && <small>{interval}</small>}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Basis({ report, isOld }: { report: Report; isOld: boolean }): VNode {
  return (
    <p data-old={isOld || undefined}>
      {[describeMethod(report), describeRestsOn(report), describeStrategies(report)].filter(Boolean).join(" ")}
    </p>
  );
}

function judge(report: Report): string {
  const [[name, { probability, low, high }]] = Object.entries(report.outcomes);
  const judgment = (chance: number): string => (JUDGMENTS.find(([limit]) => chance <= limit) ?? JUDGMENTS[6])[1];
  if (high === 0) return "Impossible";
  if (isCertain(report, name)) return "Certain";
  if (report.method === "bounded" && judgment(low) !== judgment(high)) return "Too wide to call";
  // A few games that all went one way don't show that the other is all but impossible.
  return judgment(probability === 0 ? high : probability === 1 ? low : probability);
}
