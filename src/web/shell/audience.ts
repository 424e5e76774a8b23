import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** False in a page that was sent to someone who doesn't have the game's code. */
export const IsForAuthor = createContext(true);

const NAMES_A_COMMAND = / --[a-z]|"fairfight [a-z]+"/;
const NAMES_CODE = /\w\(\)/;

/**
 * The engine words a message for an author at a command line: its cause, and then advice. This leaves out the advice
 * that the reader can't follow here.
 */
export function withUsableAdvice(message: string, isForAuthor: boolean): string {
  const [cause, ...advice] = message.split(/(?<=[.?])(?=\s)|(?=\n)/);
  const isUsable = (sentence: string): boolean =>
    !NAMES_A_COMMAND.test(sentence) && (isForAuthor || !NAMES_CODE.test(sentence));
  return [cause, ...advice.filter(isUsable)].join("");
}

/** What an answer rests on is a matter for the game's author alone. */
export function useForReader(): <Answer extends { restsOn?: unknown }>(answer: Answer) => Answer {
  const isForAuthor = useContext(IsForAuthor);
  return (answer) => (isForAuthor ? answer : { ...answer, restsOn: undefined });
}
