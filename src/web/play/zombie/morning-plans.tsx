import type { VNode } from "preact";
import { percent } from "../../../games/zombie/wording.js";
import type { Hints } from "../../../play/screen.js";
import { Choices } from "../parts/choices.js";
import { Glyph } from "../parts/glyph.js";
import type { PlanCue } from "./siege.js";

const FACES = {
  stay: { icon: "planks", title: "Stay in" },
  food: { icon: "food", title: "Food run" },
  ammo: { icon: "ammo", title: "Ammo run" },
} as const;

interface MorningPlansProps {
  plans: readonly PlanCue[];
  hints?: Hints;
  onChoose(plan: string): void;
}

/** The campaign's decision: what each plan brings, and what it risks. */
export function MorningPlans({ plans, hints, onChoose }: MorningPlansProps): VNode {
  const names = plans.map(({ plan }) => plan);
  return (
    <div class="plans">
      <Choices
        label="What will you do today?"
        options={names}
        hints={hints}
        face={(name: PlanCue["plan"]) => <PlanCard {...plans[names.indexOf(name)]} />}
        onChoose={onChoose}
      />
    </div>
  );
}

function PlanCard({ plan, offer, risk }: PlanCue): VNode {
  return (
    <>
      <Glyph name={FACES[plan].icon} />
      <span class="plan">
        <b>{FACES[plan].title}</b> <small>{offer}</small>{" "}
        <small data-tone={risk > 0 ? "bad" : "good"}>{risk > 0 ? `${percent(risk)} risk of death` : "No risk"}</small>
      </span>
    </>
  );
}
