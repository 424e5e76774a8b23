import type { ComponentChildren, VNode } from "preact";
import { outcomeRows } from "../../format/chance.js";
import { namedFigure } from "../../format/figure.js";
import { standInOf } from "../../format/floor.js";
import { describeBasis, describeMethod, describeOpening } from "../../format/report.js";
import { said } from "../../format/summary.js";
import { describeVerdict } from "../../format/targets.js";
import { SCORE } from "../../game/goal.js";
import type { Report } from "../../game/report.js";
import { Dated, METHOD_NAMES, MethodBadge } from "../answers/dated.js";
import { useForReader } from "../shell/audience.js";
import { Button } from "../shell/controls.js";
import { Notices, ProblemMessage } from "../shell/problem-message.js";
import { useWait } from "../shell/use-wait.js";
import { headline, judge, opposingChance, wantedChances } from "./judgment.js";
import { Scales } from "./scales.js";
import type { LiveOdds } from "./use-odds.js";
import { Working } from "./working.js";
import "./odds.css";

/** How much of one hue each outcome gets. Hues of their own would belie outcomes such as "red" and "blue". */
const SHADES = [100, 38, 68, 20, 53, 84];
const MILLISECONDS_TO_SHOW_WORK = 400;
const MILLISECONDS_TO_SUSPECT_A_LOOP = 4000;

interface Props {
  odds: LiveOdds;
  /** Who is fighting. */
  subject?: string;
  /** The card's buttons. */
  children?: ComponentChildren;
}

/** The card that gives a game's odds, and says how far to trust them. */
export function Verdict({ odds, subject, children }: Props): VNode {
  const { report, problem, notices, isCurrent, status } = odds;
  const isWorking = useWait(status === "working", MILLISECONDS_TO_SHOW_WORK);
  const isStuck = useWait(status === "working" && !isCurrent && !odds.progress, MILLISECONDS_TO_SUSPECT_A_LOOP);
  const weighed = report?.outcomes[headline(report).name];

  return (
    <section class="card verdict" aria-label="Odds" aria-busy={status === "working"}>
      <Dated isOld={!isCurrent} class="verdict-main">
        <Scales
          {...(weighed && {
            chance: weighed.probability,
            opposing: opposingChance(report),
            wanted: wantedChances(report),
          })}
        />
        {report ? (
          <Figures report={report} subject={subject} isFinal={status === "done"} />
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
        {status === "stopped" && <Button label="Start again" onClick={odds.resume} />}
      </div>
      <Notices notices={notices} />
      {children && <div class="actions">{children}</div>}
    </section>
  );
}

function Figures({ report, subject, isFinal }: { report: Report; subject?: string; isFinal: boolean }): VNode {
  const rows = outcomeRows(report).map((row, index) => ({
    ...row,
    color: Object.hasOwn(report.outcomes, row.name)
      ? `color-mix(in srgb, var(--accent) ${SHADES[index % SHADES.length]}%, var(--card))`
      : "var(--quiet)",
  }));
  const { name, text } = headline(report);
  const { low, high } = wantedChances(report);
  const sentences = [
    ...(SCORE in report.measures ? [`The mean score is ${namedFigure(report, SCORE).text}.`] : []),
    ...describeOpening(report),
  ];
  return (
    <div class="figures">
      {subject && <p class="subject">{subject}</p>}
      <h2 class="judgment">{report.standsIn && !isFinal ? `So far, with ${standInOf(report)} play` : judge(report)}</h2>
      <p class="headline">
        <strong>{text}</strong> <span class="outcome-name">{name}</span> <MethodBadge method={report.method} />
      </p>
      <p class="unseen" role="status">
        {isFinal && `${name}: ${text}, ${METHOD_NAMES[report.method]}`}
      </p>
      <div class="outcome-bar" aria-hidden="true" style={{ "--low": low, "--high": high }}>
        {rows.map(({ name, chance, color }) => (
          <span key={name} style={{ width: `${100 * chance}%`, background: color }} />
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
      {report.targets?.map((target) => (
        <p key={target.name} class={`finding ${target.verdict}`}>
          {describeVerdict(report, target)}
        </p>
      ))}
      {sentences.length > 0 && <p class="finding">{sentences.join(" ")}</p>}
    </div>
  );
}

function Basis({ report, isOld }: { report: Report; isOld: boolean }): VNode {
  const forReader = useForReader();
  const basis = [describeMethod(report), ...describeBasis([forReader(report)])];
  return <p data-old={isOld || undefined}>{said(basis).join(" ")}</p>;
}
