import { useLayoutEffect } from "preact/hooks";

/** Whether the focus was last moved by a click, which says nothing of where the next key is meant to go. */
let wasClicked = false;
addEventListener("pointerdown", () => (wasClicked = true), true);
addEventListener("keydown", ({ key }) => (wasClicked &&= key !== "Tab"), true);

/** Runs an action for each key, named as `KeyboardEvent.key` names it but in lower case. Controls keep their keys. */
export function useHotkeys(actions: ReadonlyMap<string, () => void>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const action = actions.get(event.key.toLowerCase());
      if (action === undefined || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
      event.preventDefault();
      // Firefox opens a list at Space whatever is prevented.
      if (event.target instanceof HTMLSelectElement) event.target.blur();
      // A key that is held down must not go on to answer questions that the player hasn't seen.
      if (!event.repeat) action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

/** Letters are only for typing. Space presses buttons too, and arrows and digits work lists and scroll. */
function isForControl({ key, target }: KeyboardEvent): boolean {
  const isLetter = /^[a-z]$/i.test(key);
  const takers = isLetter || wasClicked ? "input" : `input, select, [role=log]${key === " " ? ", button" : ""}`;
  return target instanceof Element && target.closest(takers) !== null;
}
