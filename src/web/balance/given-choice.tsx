import type { VNode } from "preact";
import { figuresIn, subjectIn } from "../../evaluate/quantity.js";
import { isChance } from "../../game/targets.js";
import { Choice } from "./choice.js";
import type { PanelProps } from "./panel-props.js";

/** Picks the fights that a study is about. An empty value stands for all. */
export function GivenChoice(props: PanelProps & { value: string; onPick(name: string): void }): VNode {
  const { description, odds, value, onPick } = props;
  const { report } = odds;
  const chances = report ? figuresIn([report]).filter((name) => isChance(subjectIn([report], name))) : [];
  const options = [...new Set(["", ...description.outcomes, ...chances, value])];
  const face = (name: string): string =>
    name === "" ? "all" : `${description.outcomes.includes(name) ? "that end in" : "with"} ${name}`;
  return <Choice label="Fights" {...{ options, value, onPick, face }} />;
}
