import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** False in a page that was sent to someone who doesn't have the game's code. */
export const IsForAuthor = createContext(true);

/** What an answer rests on is a matter for the game's author alone. */
export function useForReader(): <Answer extends { restsOn?: unknown }>(answer: Answer) => Answer {
  const isForAuthor = useContext(IsForAuthor);
  return (answer) => (isForAuthor ? answer : { ...answer, restsOn: undefined });
}
