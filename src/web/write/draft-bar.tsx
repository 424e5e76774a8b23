import type { VNode } from "preact";
import { isSame } from "../answers/asked.js";
import { download } from "../download.js";
import { type Draft, type Drafts, nameInCode, newDraftId } from "../kept/drafts.js";
import { formatAddress } from "../shell/address.js";
import { Button, Select } from "../shell/controls.js";
import { EXAMPLES } from "./examples.js";

/** Names the draft, and opens the others. An example opens as a draft of its own, so it never replaces one. */
export function DraftBar({ drafts, draft }: { drafts: Drafts; draft: Draft }): VNode {
  const names = new Map(drafts.all.map(({ id, name }) => [id, name]));
  const open = (id: string): void => {
    location.hash = formatAddress({ view: "write", game: "draft", draft: id || undefined, rules: {} });
  };
  const add = (made: Omit<Draft, "id">): void => {
    const id = newDraftId();
    drafts.save({ ...made, id, name: freeName(made.name, drafts.all) });
    open(id);
  };
  const openExample = (name: string): void => {
    const example = EXAMPLES.get(name) as Omit<Draft, "id">;
    const untouched = drafts.all.find(({ code, sheets }) => isSame([code, sheets], [example.code, example.sheets]));
    if (untouched) open(untouched.id);
    else add(example);
  };
  const remove = (): void => {
    if (!confirm(`Delete the draft "${draft.name}"? That can't be undone.`)) return;
    open(drafts.all.find((other) => other !== draft)?.id ?? "");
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
          onPick={open}
        />
        <select
          aria-label="Start from an example"
          onChange={({ currentTarget }) => {
            openExample(currentTarget.value);
            currentTarget.value = "";
          }}
        >
          <option value="" disabled selected>
            Examples…
          </option>
          {[...EXAMPLES.keys()].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      <div class="actions">
        <Button
          label="Rename"
          onClick={() => drafts.save({ ...draft, name: prompt("The draft's name", draft.name)?.trim() || draft.name })}
        />
        <Button label="Copy" onClick={() => add(draft)} />
        <Button label="Delete" disabled={drafts.all.length === 1} onClick={remove} />
        <Button label="Download" icon="download" onClick={() => download(`${nameInCode(draft.code)}.ts`, draft.code)} />
      </div>
    </>
  );
}

function freeName(wanted: string, drafts: readonly Draft[]): string {
  let name = wanted;
  for (let number = 2; drafts.some((draft) => draft.name === name); number++) name = `${wanted} ${number}`;
  return name;
}
