import type { VNode } from "preact";
import { useState } from "preact/hooks";
import {
  describeShare,
  describeSpread,
  describeTextShare,
  distributionRows,
  textRows,
} from "../../format/distribution.js";
import { namedFigure } from "../../format/figure.js";
import { formatNumber } from "../../format/number.js";
import { SCORE } from "../../game/goal.js";
import type { Report } from "../../game/report.js";
import { Dated } from "../answers/dated.js";
import { Button } from "../shell/controls.js";
import type { LiveOdds } from "./use-odds.js";

const MOST_BARS = 24;
const MOST_TEXTS = 10;

/** Each measure's mean, and its distribution. Those that are slow to find wait for a button. */
export function Distributions({ odds, report }: { odds: LiveOdds; report: Report }): VNode {
  const { isCurrent, addDetail } = odds;
  const lacksOne = Object.values(report.measures).some(
    ({ mean, isChance, distribution }) => mean !== null && !isChance && !distribution,
  );
  return (
    <>
      <Dated isOld={!isCurrent} class="distributions">
        <MeasureCards report={report} isCurrent={isCurrent} />
      </Dated>
      {addDetail && lacksOne && <Button label="Work out the whole distributions" onClick={addDetail} />}
    </>
  );
}

export function MeasureCards({ report, isCurrent }: { report: Report; isCurrent: boolean }): VNode {
  const names = Object.keys(report.measures).filter((name) => name !== SCORE);
  const cards = names.sort().map((name) => {
    const { isChance, isText, share } = report.measures[name];
    const { text, interval } = namedFigure(report, name);
    const kind = !isCurrent ? "was" : share === 0 ? "" : isChance ? "chance" : "mean";
    return (
      <figure key={name} class="distribution">
        <figcaption>
          <span>{name}</span>
          {!isText && (
            <span>
              <small>{kind}</small> <b>{text}</b> {interval && <small>{interval}</small>}
            </span>
          )}
        </figcaption>
        {share !== undefined && <small>{isText ? describeTextShare(report, name) : describeShare(report, name)}</small>}
        {isText ? <Texts report={report} name={name} /> : !isChance && <Bars report={report} name={name} />}
      </figure>
    );
  });
  return <>{cards}</>;
}

function Texts({ report, name }: { report: Report; name: string }): VNode {
  const rows = textRows(report, name, MOST_TEXTS);
  const tallest = Math.max(...rows.map(({ chance }) => chance));
  return (
    <dl class="texts">
      {rows.map(({ label, chance, chanceText }) => (
        <div key={label} style={{ "--length": `${(100 * chance) / tallest}%` }}>
          <dt>{label}</dt>
          <dd>{chanceText}</dd>
        </div>
      ))}
    </dl>
  );
}

// Plain elements, not Plot: these are redrawn at every move of a slider.
function Bars({ report, name }: { report: Report; name: string }): VNode | null {
  const [pointed, setPointed] = useState<number>();
  const rows = distributionRows(report, name, MOST_BARS, 3);
  if (rows.length === 0) return null;
  const tallest = Math.max(...rows.map(({ chance }) => chance));
  const shown = rows[pointed ?? -1] ?? rows.find(({ chance }) => chance === tallest);

  return (
    <>
      <div
        class={`bars ${report.measures[name].games ? "simulation" : report.method}`}
        role="img"
        aria-label={rows.map(({ label, chanceText }) => `${label}: ${chanceText}`).join(", ")}
        onPointerLeave={() => setPointed(undefined)}
      >
        {rows.map((row, index) => (
          <span
            key={index}
            class={row === shown ? "pointed" : undefined}
            style={{ "--height": `${(100 * row.chance) / tallest}%` }}
            onPointerEnter={() => setPointed(index)}
          />
        ))}
      </div>
      <div class="bar-ends" aria-hidden="true">
        <span>{formatNumber(rows[0].low)}</span>
        <b>
          {shown.label}: {shown.chanceText}
          {rows.length > 1 && (
            <small>
              at most {formatNumber(shown.high)}: {shown.atMostText}
            </small>
          )}
        </b>
        <span>{formatNumber(rows[rows.length - 1].high)}</span>
      </div>
      {report.measures[name].percentiles && rows.length > 1 && <p class="note">{describeSpread(report, name)}</p>}
    </>
  );
}
