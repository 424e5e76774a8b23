import type { VNode } from "preact";
import { describeValues } from "../../../format/rule.js";
import type { Rules, RuleValues } from "../../../rules/rule.js";
import { Button } from "../../shell/controls.js";

interface ChangedRulesProps {
  declared: Rules;
  rules: RuleValues;
  /** Rules that are shown elsewhere. */
  except: readonly string[];
  onChange(rules: RuleValues): void;
}

/** Lists the rules that a link or the Balance view has changed, so that nobody plays under them unawares. */
export function ChangedRules({ declared, rules, except, onChange }: ChangedRulesProps): VNode | null {
  const entries = Object.entries(rules);
  const listed = entries.filter(([name]) => !except.includes(name));
  if (listed.length === 0) return null;
  const kept = Object.fromEntries(entries.filter(([name]) => except.includes(name)));
  return (
    <p class="changed-rules">
      House rules: <code>{describeValues(declared, Object.fromEntries(listed))}</code>{" "}
      <Button label="Drop them" look="control" onClick={() => onChange(kept)} />
    </p>
  );
}
