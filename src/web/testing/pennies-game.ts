/**
 * The code of a game of one secret pick each. Matching on left wins, matching on right draws, and the rest loses. A
 * draw scores a half, so each side does best to take left one time in three, and the score is then a third.
 */
export const PENNIES = `import { defineGame } from "fairfight";

export default defineGame({
  name: "pennies",
  outcomes: ["win", "draw", "lose"],
  start: () => ({
    end: undefined,
    choices: () => ["left", "right"],
    rivalChoices: () => ["left", "right"],
    step({ choice, rivalChoice }) {
      this.end = choice !== rivalChoice ? "lose" : choice === "left" ? "win" : "draw";
    },
    outcome() {
      return this.end;
    },
  }),
});
`;
