import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { isSame } from "../answers/asked.js";
import { useSaved } from "../kept/kept.js";
import { Working } from "../odds/working.js";
import { Icon } from "../shell/icon.js";
import { Choice, picked } from "./choice.js";
import type { PanelProps } from "./panel-props.js";
import { GoBack, Solutions, useSolutions } from "./solutions.js";
import { useStudy } from "./study.js";
import { Findings } from "./study-view.js";

/** Searches for rule values that meet some targets, and puts the best of them in force. */
export function TargetPanel(panel: PanelProps): VNode {
  const { description, question, figures, variables } = panel;
  const { outcomes } = description;
  const [edited, setRows] = useSaved<{ name: string; typed: string }[] | undefined>("targets", () => undefined);
  const rows = edited ?? [outcomes.length > 1 ? { name: outcomes[0], typed: "50%" } : { name: figures[0], typed: "" }];
  const [ticked, setTicked] = useSaved("searched", () => variables.slice(0, 1));
  const vary = variables.filter((name) => ticked.includes(name));
  const openTo = (row?: number): string[] =>
    figures.filter((name) => !rows.some((other, index) => index !== row && other.name === name));
  const targets = Object.fromEntries(rows.map(({ name, typed }, row) => [picked(name, openTo(row)), typed]));

  const study = useStudy(panel, { task: "balance", form: { targets, vary }, ignores: vary });
  const solutions = useSolutions(panel);
  const form = useRef<HTMLFormElement>(null);

  const search = async (event: Event): Promise<void> => {
    event.preventDefault();
    const found = await study.run();
    // Rules that have been changed meanwhile, or that are out of sight, are left alone.
    const isWanted =
      form.current !== null && study.isCurrent(study.found) && isSame(study.panel.question.rules, question.rules);
    if (found !== undefined && found.solutions.length > 0 && isWanted) solutions.use(found, found.closest);
  };

  return (
    <form class="target" ref={form} onSubmit={search}>
      {rows.map(({ name, typed }, row) => (
        <div class="study-form" key={row}>
          <Choice
            label={row === 0 ? "Make" : "And make"}
            options={openTo(row)}
            value={picked(name, openTo(row))}
            onPick={(name) => setRows(rows.with(row, { name, typed }))}
          />
          <label class="labelled">
            <span class="eyebrow">Come to</span>
            <input
              type="text"
              required
              value={typed}
              placeholder={outcomes.includes(name) ? "50% or 45%..55%" : "10 or 8..12"}
              onInput={(event) => setRows(rows.with(row, { name, typed: event.currentTarget.value }))}
            />
          </label>
          {row > 0 ? (
            <button type="button" class="button small" onClick={() => setRows(rows.toSpliced(row, 1))}>
              Drop this target
            </button>
          ) : (
            <button
              type="button"
              class="button small"
              disabled={openTo().length === 0}
              onClick={() => setRows([...rows, { name: openTo().at(-1) ?? "", typed: "" }])}
            >
              Add a target
            </button>
          )}
        </div>
      ))}
      <fieldset class="chips">
        <legend class="eyebrow">By changing</legend>
        {variables.map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={vary.includes(name)}
              onChange={() => setTicked(vary.includes(name) ? vary.filter((one) => one !== name) : [...vary, name])}
            />
            {name}
          </label>
        ))}
      </fieldset>
      <div class="actions">
        <button type="submit" class="button primary">
          <Icon name="balance" />
          Balance to the target
        </button>
        {study.running && <Working label="Searching" progress={study.running.progress} onStop={() => study.stop()} />}
      </div>
      <div class="target-result" aria-live="polite">
        <Findings study={study}>{(found) => <Solutions {...found} {...solutions} />}</Findings>
        <GoBack declared={description.rules} {...solutions} />
      </div>
    </form>
  );
}
