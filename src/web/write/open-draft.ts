import { isSame } from "../answers/asked.js";
import { type Draft, type Drafts, newDraftId } from "../kept/drafts.js";
import { formatAddress } from "../shell/address.js";

export type NewDraft = Omit<Draft, "id">;

export function showDraft(id: string): void {
  location.hash = formatAddress({ view: "write", game: "draft", draft: id || undefined, rules: {} });
}

/** Shows a game as a draft of its own, so that it never replaces one. */
export function addDraft(drafts: Drafts, made: NewDraft): void {
  const id = newDraftId();
  let { name } = made;
  for (let number = 2; drafts.all.some((draft) => draft.name === name); number++) name = `${made.name} ${number}`;
  drafts.save({ ...made, id, name });
  showDraft(id);
}

/** Like `addDraft`, unless a draft holds just this game already. */
export function openDraft(drafts: Drafts, made: NewDraft): void {
  const twin = drafts.all.find(({ code, sheets }) => isSame([code, sheets], [made.code, made.sheets]));
  if (twin) showDraft(twin.id);
  else addDraft(drafts, made);
}
