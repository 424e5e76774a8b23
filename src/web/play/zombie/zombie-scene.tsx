import type { VNode } from "preact";
import { grouped } from "../../../base/error.js";
import { count } from "../../../games/zombie/wording.js";
import { Banner, Caption, Gauge, Stage } from "../parts/stage.js";
import type { SceneProps } from "../show.js";
import { Barricade, Building, Graves } from "./building.js";
import { City } from "./city.js";
import { Defenders } from "./defenders.js";
import { Effects } from "./effects.js";
import { Helicopter } from "./helicopter.js";
import { Horde } from "./horde.js";
import { MorningPlans } from "./morning-plans.js";
import { Roster } from "./roster.js";
import type { Siege } from "./siege.js";
import "./scenery.css";
import "./action.css";
import "./panels.css";

/** The zombies that loiter outside on the title screen. */
const LOITERERS = 9;

export function ZombieScene({ picture, hasStarted, beat, decision, onAnswer, children }: SceneProps<Siege>): VNode {
  const { now, rules, isNight } = picture;
  const outcome = now.event === "end" ? now.outcome : undefined;
  const isTitle = now.event === "opening";
  const action = now.event === "attack" ? `${now.weapon} ${now.result}` : "";
  const time = now.day > now.nights ? "Last dawn" : `${isNight ? "Night" : "Day"} ${now.day}/${now.nights}`;
  const art = (
    <>
      <City />
      <Building larder={Math.min(1, now.food / Math.max(1, Number(rules.food)))} />
      <Graves count={Number(rules.people) - now.alive} />
      {outcome === "win" && <Helicopter />}
      {picture.isBarricaded && <Barricade />}
      <Horde now={isTitle ? { ...now, horde: LOITERERS } : now} beat={beat} />
      <Defenders siege={picture} beat={beat} />
      <Effects key={beat} now={now} />
    </>
  );
  return (
    <>
      <Stage
        mood={`siege ${isNight ? "night" : "day"} at-${outcome ?? now.event} ${action}`}
        label={`The building CBT, with ${count(now.alive, "person", "people")} and ${count(now.horde, "zombie")}`}
        art={art}
      >
        {isTitle ? (
          <Banner title="Zombie Attack" tone="title" />
        ) : (
          <ul class="gauges">
            <Gauge icon={isNight ? "moon" : "sun"}>{time}</Gauge>
            <Gauge icon="person">{grouped(now.alive)} alive</Gauge>
            <Gauge icon="food">{grouped(now.food)} food</Gauge>
            {isNight && <Gauge icon="skull">{count(now.horde, "zombie")}</Gauge>}
          </ul>
        )}
        {outcome && (
          <Banner title={outcome === "win" ? "Rescued" : "CBT has fallen"} tone={outcome === "win" ? "good" : "bad"}>
            {count(now.day - 1, "night")} survived · {count(now.killed, "zombie")} destroyed
          </Banner>
        )}
      </Stage>
      {hasStarted && <Caption lines={picture.caption} />}
      {decision && <MorningPlans plans={picture.plans} hints={decision.hints} onChoose={onAnswer} />}
      {children}
      {hasStarted && <Roster siege={picture} />}
    </>
  );
}
