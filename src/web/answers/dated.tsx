import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Method } from "../../game/report.js";
import "./dated.css";

export const METHOD_NAMES: Readonly<Record<Method, string>> = {
  exact: "Exact",
  bounded: "Bounded",
  equilibrium: "Equilibrium",
  simulation: "Simulated",
};

const IsOld = createContext(false);

/** Holds figures. Once they are for an earlier question they lose their color, and every badge among them says so. */
export function Dated(props: { isOld: boolean; class?: string; children: ComponentChildren }): VNode {
  return (
    <div class={`dated ${props.class ?? ""}`} data-old={props.isOld || undefined}>
      <IsOld.Provider value={props.isOld}>{props.children}</IsOld.Provider>
    </div>
  );
}

export function useIsOld(): boolean {
  return useContext(IsOld);
}

export function MethodBadge({ method }: { method: Method }): VNode {
  return useIsOld() ? <OldBadge /> : <span class={`badge ${method}`}>{METHOD_NAMES[method]}</span>;
}

export function OldBadge(): VNode {
  return <span class="badge old">Out of date</span>;
}
