import type { FunctionComponent, VNode } from "preact";
import { Distributions } from "../odds/distributions.js";
import { lazyView } from "../shell/lazy-view.js";
import type { PanelProps } from "./panel-props.js";
import "./studies.css";

interface Tab {
  name: string;
  Panel: FunctionComponent<PanelProps>;
  /** By default, it suits every game. */
  suits?(panel: PanelProps): boolean;
}

const MatchupsPanel = lazyView(async () => (await import("./matchups-panel.js")).MatchupsPanel);
const SweepPanel = lazyView(async () => (await import("./sweep-panel.js")).SweepPanel);
const LeversPanel = lazyView(async () => (await import("./levers-panel.js")).LeversPanel);
const TargetPanel = lazyView(async () => (await import("./target-panel.js")).TargetPanel);
const CheckPanel = lazyView(async () => (await import("./check-panel.js")).CheckPanel);
const ComparePanel = lazyView(async () => (await import("./compare-panel.js")).ComparePanel);
const FightsPanel = lazyView(async () => (await import("./fights-panel.js")).FightsPanel);
const ExplainPanel = lazyView(async () => (await import("./explain-panel.js")).ExplainPanel);
const TrainPanel = lazyView(async () => (await import("./train-panel.js")).TrainPanel);

const hasVariables = ({ variables }: PanelProps): boolean => variables.length > 0;

/** To add a study, give it a task in worker/tasks.ts, a panel that is a form and a `StudyView`, and a line here. */
const TABS: readonly Tab[] = [
  { name: "Measures", Panel: MeasuresPanel },
  { name: "Matchups", Panel: MatchupsPanel, suits: ({ description }) => description.hasMatchups },
  { name: "Sweep", Panel: SweepPanel, suits: hasVariables },
  { name: "Levers", Panel: LeversPanel, suits: hasVariables },
  { name: "Target", Panel: TargetPanel, suits: hasVariables },
  { name: "Check", Panel: CheckPanel, suits: ({ description }) => description.hasTargets },
  { name: "Compare", Panel: ComparePanel },
  { name: "Fights", Panel: FightsPanel },
  { name: "Explain", Panel: ExplainPanel, suits: ({ hasChoices }) => hasChoices },
  { name: "Train", Panel: TrainPanel, suits: ({ hasChoices }) => hasChoices },
];

/** Opens the Target tab, and takes the keyboard and the eye there. */
export function openTarget(): void {
  const tab = document.getElementById("tab-Target");
  tab?.click();
  tab?.focus();
  requestAnimationFrame(() => tab?.closest("section")?.scrollIntoView({ block: "nearest" }));
}

/** The tabs under the odds. */
export function Studies({ onTab, ...panel }: PanelProps & { onTab(name: string): void }): VNode {
  const tabs = TABS.filter(({ suits }) => suits?.(panel) ?? true);
  const shown = tabs.find(({ name }) => name === panel.tab) ?? tabs[0];

  const move = (event: KeyboardEvent): void => {
    const index = tabs.indexOf(shown);
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const { name } = tabs[(next + tabs.length) % tabs.length];
    onTab(name);
    document.getElementById(`tab-${name}`)?.focus();
  };

  return (
    <section class="card studies" aria-label="A closer look">
      <div role="tablist">
        {tabs.map(({ name }) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-controls="study-panel"
            aria-selected={name === shown.name}
            tabIndex={name === shown.name ? 0 : -1}
            onClick={() => onTab(name)}
            onKeyDown={move}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" id="study-panel" aria-labelledby={`tab-${shown.name}`}>
        <shown.Panel {...panel} tab={shown.name} />
      </div>
    </section>
  );
}

function MeasuresPanel({ odds }: PanelProps): VNode | null {
  return odds.report ? <Distributions report={odds.report} odds={odds} /> : null;
}
