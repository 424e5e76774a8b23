import type { VNode } from "preact";
import { HEIGHTS } from "../../../games/duel/heights.js";
import type { Height } from "../../../games/index.js";
import { Choices } from "../parts/choices.js";
import { At, Banner, Gauge, Impact, Shout, Stage } from "../parts/stage.js";
import type { SceneProps } from "../show.js";
import { Attacker } from "./attacker.js";
import type { Bout, Round } from "./bout.js";
import { Courtyard } from "./courtyard.js";
import { Defender } from "./defender.js";
import { GuardChart } from "./guard-chart.js";
import "./scenery.css";
import "./action.css";
import "./panels.css";

const GROUND = 380;
const STRIKE_Y: Record<Height, number> = { high: 212, medium: 272, low: 330 };
const ARROWS: Record<Height, string> = { high: "↑", medium: "→", low: "↓" };
const ARROW_KEYS: Record<string, Height> = { arrowup: "high", arrowright: "medium", arrowdown: "low" };
const ENDINGS = {
  attacker: { title: "The attacker wins", tone: "good" },
  defender: { title: "The defender wins", tone: "bad" },
  draw: { title: "A draw", tone: "warning" },
} as const;

export function DuelScene({ picture, hasStarted, onAnswerAhead, children }: SceneProps<Bout>): VNode {
  const { rules, rounds, remark, end, verdict } = picture;
  const last = rounds.at(-1);
  const isStriking = hasStarted && rules.attacker === "human" && end === undefined;
  const action = last ? `strike-${last.attack} guard-${last.guard} ${last.result}` : "";
  const art = (
    <>
      <Courtyard />
      <g key={rounds.length}>
        <At x={604} y={GROUND}>
          <ellipse rx="62" ry="9" fill="#0003" />
          <g class="defender">
            <Defender />
          </g>
        </At>
        <At x={350} y={GROUND}>
          <g class="attacker">
            <ellipse rx="62" ry="9" fill="#0003" />
            <Attacker />
          </g>
        </At>
        {last && <Blow {...last} />}
      </g>
    </>
  );
  return (
    <>
      <Stage
        mood={`bout ${action} won-by-${end?.outcome ?? "nobody"}`}
        label="A fox with a staff faces a clockwork guard"
        art={art}
      >
        {hasStarted ? (
          <ul class="gauges">
            <Gauge>Hits {last?.hits ?? 0}</Gauge>
            <Gauge>
              Round {rounds.length} of {rules.rounds}
            </Gauge>
            <Gauge>Blocks {last?.blocks ?? 0}</Gauge>
          </ul>
        ) : (
          <Banner title="The Duel" tone="title" />
        )}
        {remark && !end && (
          <p key={remark.round} class="reading">
            {remark.text}
          </p>
        )}
        {end && <Banner {...ENDINGS[end.outcome]}>{verdict}</Banner>}
      </Stage>
      <p class="unseen" role="status">
        {last && `Round ${last.round}: strike ${last.attack}, guard ${last.guard}, ${last.result}. `}
        {remark?.round === rounds.length && remark.text}
        {end && ENDINGS[end.outcome].title}
      </p>
      {isStriking && (
        <div class="strikes">
          <Choices
            label="Strike"
            options={HEIGHTS}
            face={strikeFace}
            moreKeys={ARROW_KEYS}
            isRapid
            onChoose={onAnswerAhead}
          />
        </div>
      )}
      {children}
      {hasStarted && <GuardChart rounds={rounds} length={Number(rules.rounds)} />}
    </>
  );
}

function strikeFace(height: Height): VNode {
  return (
    <>
      <span aria-hidden="true" data-height={height}>
        {ARROWS[height]}
      </span>
      {height}
    </>
  );
}

function Blow({ attack, result }: Round): VNode {
  const isHit = result === "hit";
  return (
    <g class="blow">
      <Impact x={isHit ? 572 : 530} y={STRIKE_Y[attack]} color={isHit ? "#ffd35c" : "#9fe3ff"} />
      <Shout x={476} y={404} tone={isHit ? "good" : "bad"}>
        {isHit ? "HIT!" : "BLOCKED"}
      </Shout>
    </g>
  );
}
