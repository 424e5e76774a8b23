import { createContext } from "preact";

/** False in a page that was sent to someone who doesn't have the game's code. */
export const IsForAuthor = createContext(true);
