import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { type Problem, placeText } from "../source/problem.js";
import { IsForAuthor, withUsableAdvice } from "./audience.js";

/** An error or a notice, led by its place in the user's code. */
export function ProblemMessage({ problem: { kind, message, place } }: { problem: Problem }): VNode {
  const isForAuthor = useContext(IsForAuthor);
  return (
    <p class={kind === undefined ? "message" : "message bad"} role={kind === undefined ? undefined : "alert"}>
      {kind === "bug" && <strong>This is a bug in fairfight. </strong>}
      {place && <strong>{placeText(place)}: </strong>}
      {withUsableAdvice(message, isForAuthor)}
    </p>
  );
}

/** Most notices are for the game's author. What any reader must know of some odds is in the report itself. */
export function Notices({ notices }: { notices: readonly (Problem & { isForPlayer?: true })[] }): VNode {
  const isForAuthor = useContext(IsForAuthor);
  const shown = notices.filter(({ isForPlayer }) => isForAuthor || isForPlayer);
  return (
    <>
      {shown.map((notice) => (
        <ProblemMessage key={notice.message} problem={notice} />
      ))}
    </>
  );
}

export function LinkDamage({ damage }: { damage: string }): VNode {
  return (
    <p class="message" role="alert">
      <strong>This link is damaged, so these are the defaults.</strong>
      {`\n${damage}`}
    </p>
  );
}
