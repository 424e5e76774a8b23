import type { VNode } from "preact";
import { nameOf, parseQuantity, type Quantity } from "../../evaluate/quantity-name.js";
import { Choice, picked } from "./choice.js";
import type { PanelProps } from "./panel-props.js";

/** What can be asked of a measure, beyond its mean. A tail has an edge to type. */
const PARTS: Readonly<Record<string, Pick<Quantity, "form"> & { amount?: number }>> = {
  median: { form: "p", amount: 50 },
  "10th percentile": { form: "p", amount: 10 },
  "90th percentile": { form: "p", amount: 90 },
  "99th percentile": { form: "p", amount: 99 },
  "chance of over": { form: "over" },
  "chance of at least": { form: "atLeast" },
  "chance of at most": { form: "atMost" },
  "chance of under": { form: "under" },
  "rate per step": { form: "perStep", amount: 0 },
};
const MEAN = "mean";

interface Props extends Pick<PanelProps, "figures" | "amounts"> {
  label: string;
  /** From `pickedFigure`. */
  value: string;
  onPick(name: string): void;
}

/** Picks an outcome, a measure, or a part of a measure's distribution such as "steps.over8". */
export function FigureChoice({ label, figures, amounts, value, onPick }: Props): VNode {
  const quantity = figures.includes(value) ? undefined : parseQuantity(value);
  const measure = quantity?.measure ?? value;
  const parts = { ...PARTS };
  let part = MEAN;
  if (quantity !== undefined) {
    const { form, amount } = quantity;
    const fits = (name: string): boolean =>
      parts[name].form === form && (form !== "p" || parts[name].amount === amount);
    part = Object.keys(parts).find(fits) ?? `percentile ${amount}`;
    parts[part] ??= quantity;
  }
  const pickPart = (name: string): void =>
    onPick(name === MEAN ? measure : nameOf({ measure, amount: Math.round(amounts[measure] ?? 0), ...parts[name] }));

  return (
    <>
      <Choice label={label} options={[...new Set([...figures, measure])]} value={measure} onPick={onPick} />
      {Object.hasOwn(amounts, measure) && (
        <Choice label="Its" options={[MEAN, ...Object.keys(parts)]} value={part} onPick={pickPart} />
      )}
      {quantity && parts[part].amount === undefined && (
        <label class="labelled narrow">
          <span class="eyebrow">Amount</span>
          <input
            type="number"
            step="any"
            value={quantity.amount}
            onInput={({ currentTarget: { valueAsNumber: amount } }) =>
              Number.isFinite(amount) && onPick(nameOf({ ...quantity, amount }))
            }
          />
        </label>
      )}
    </>
  );
}

/** What was picked if the game still has it, and else its first figure. */
export function pickedFigure(choice: string | undefined, figures: readonly string[]): string {
  const measure = choice && parseQuantity(choice)?.measure;
  return measure && figures.includes(measure) ? choice : picked(choice, figures);
}
