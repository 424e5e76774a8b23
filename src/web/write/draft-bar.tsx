import type { VNode } from "preact";
import type { Draft, Drafts } from "../kept/drafts.js";
import { Button, Select } from "../shell/controls.js";
import { downloadDraft } from "./draft-files.js";
import { EXAMPLES, NEW_GAME, summaryOf } from "./examples.js";
import { addDraft, type NewDraft, openDraft, showDraft } from "./open-draft.js";
import { FILE_CHOOSER } from "./sheets.js";

/** Names the draft, and opens the others. */
export function DraftBar({ drafts, draft }: { drafts: Drafts; draft: Draft }): VNode {
  const names = new Map(drafts.all.map(({ id, name }) => [id, name]));
  const remove = (): void => {
    if (!confirm(`Delete the draft "${draft.name}"? That can't be undone.`)) return;
    showDraft(drafts.all.find((other) => other !== draft)?.id ?? "");
    drafts.remove(draft);
  };

  return (
    <>
      <div class="actions">
        <Select
          aria-label="Draft"
          options={[...names.keys()]}
          value={draft.id}
          face={(id) => String(names.get(id))}
          onPick={showDraft}
        />
        <Button label="New draft" onClick={() => addDraft(drafts, NEW_GAME)} />
        <select
          aria-label="Start from an example"
          onChange={({ currentTarget }) => {
            openDraft(drafts, EXAMPLES.get(currentTarget.value) as NewDraft);
            currentTarget.value = "";
          }}
        >
          <option value="" disabled selected>
            Examples…
          </option>
          {[...EXAMPLES.values()].map(({ name, code }) => (
            <option key={name} value={name}>{`${name} – ${summaryOf(code)}`}</option>
          ))}
        </select>
        <Button label="Open" onClick={() => document.getElementById(FILE_CHOOSER)?.click()} />
      </div>
      <div class="actions">
        <Button
          label="Rename"
          onClick={() => drafts.save({ ...draft, name: prompt("The draft's name", draft.name)?.trim() || draft.name })}
        />
        <Button label="Copy" onClick={() => addDraft(drafts, draft)} />
        <Button label="Delete" disabled={drafts.all.length === 1} onClick={remove} />
        <Button label="Download" icon="download" onClick={() => downloadDraft(draft)} />
      </div>
    </>
  );
}
