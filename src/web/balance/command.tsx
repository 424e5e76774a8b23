import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { formatRuleValue } from "../../format/rule.js";
import type { Report } from "../../game/report.js";
import type { SheetFile } from "../../load/data-files.js";
import type { RuleValues } from "../../rules/rule.js";
import { isSame } from "../answers/asked.js";
import { download } from "../download.js";
import { IsForAuthor } from "../shell/audience.js";
import type { ViewProps } from "../shell/view-props.js";

/** For the author, the command that gives these odds. It opens once there is a rules file, which is only part of it. */
export function Command(props: ViewProps & { report?: Report; rulesFile?: string }): VNode | null {
  const { source, description, fileName, rulesFile, report } = props;
  const { preset, rules, strategy, rival, strategies = {}, seed } = props;
  if (!useContext(IsForAuthor)) {
    return rulesFile === undefined ? null : (
      <p class="command" role="status">
        {rulesFile} holds these rules. Send it to the game's author, who can load it.
      </p>
    );
  }
  const flag = (name: string, value: string | number | undefined): string[] =>
    value === undefined ? [] : [`--${name}`, shellWord(String(value))];
  const sets = Object.entries(rules).map(
    ([name, value]) => `${name}=${formatRuleValue(description.rules[name], value)}`,
  );
  const files: SheetFile[] = source.kind === "file" ? source.program.files : [];
  const words = [
    shellWord(fileName ?? description.name),
    ...flag("roster", files.find(({ isSwapped }) => isSwapped)?.name),
    ...(rulesFile ? flag("rules", rulesFile) : [...flag("preset", preset), ...sets.flatMap((set) => flag("set", set))]),
    ...flag("strategy", strategy),
    ...Object.entries(strategies).flatMap((entry) => flag("strategy", entry.join("="))),
    ...flag("rival", rival),
    ...flag("seed", report?.seed === undefined ? undefined : seed),
  ];
  return (
    <details class="command" open={rulesFile !== undefined}>
      <summary>The command that gives these odds</summary>
      <code>fairfight odds {words.join(" ")}</code>
    </details>
  );
}

/** `nameFor` gives the file's name if these are the values that were last downloaded. */
export function useRulesFile(game: string): {
  download(values: RuleValues): void;
  nameFor(values: RuleValues): string | undefined;
} {
  const [downloaded, setDownloaded] = useState<RuleValues>();
  const name = `${game.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-/, "")}-rules.json`;
  return {
    download(values) {
      download(name, `${JSON.stringify(values, null, 2)}\n`);
      setDownloaded(values);
    },
    nameFor: (values) => (isSame(values, downloaded) ? name : undefined),
  };
}

/** Text that a POSIX shell passes on as it is. */
function shellWord(text: string): string {
  return /^[\w%+,./:=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
