import type { VNode } from "preact";
import { RANDOM } from "../../game/players.js";
import { baseOf, skillOf, withSkill } from "../../game/skill.js";
import { Choice, type ChoiceProps } from "./choice.js";

const SKILLS = [1, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1];

/** A strategy, and the share of its decisions in which it is followed. */
export function StrategyChoice({ label, options, value, onPick }: ChoiceProps): VNode {
  const [base, skill] = options.includes(value) ? [value, 1] : [baseOf(value), skillOf(value)];
  // A link may give any level.
  const skills = [...new Set([...SKILLS, skill])].sort((a, b) => b - a);
  const faces = skills.map((one) => `${Number((100 * one).toPrecision(12))}%`);
  return (
    <>
      <Choice
        label={label}
        options={options}
        value={base}
        onPick={(name) => onPick(withSkill(name, name === RANDOM ? 1 : skill))}
      />
      {base !== RANDOM && (
        <Choice
          label={label === "Strategy" ? "Skill" : `Skill of ${label.toLowerCase()}`}
          options={faces}
          value={faces[skills.indexOf(skill)]}
          onPick={(face) => onPick(withSkill(base, skills[faces.indexOf(face)]))}
        />
      )}
    </>
  );
}
