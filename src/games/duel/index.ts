// The duel.
//
// Each round an attacker strikes high, medium or low, and the computer's defender guards one height without seeing
// the strike. The same height is a block, and any other is a hit. The attacker wins with more hits than blocks.
//
// The attacker is a mix of three chances, a repeating pattern, or a human. The defender has one of three tactics:
// `unskilled` guesses, `adaptive` copies how often each height has come, and `expert` predicts the next strike.
import { defineGame } from "fairfight";
import { Manager } from "./manager.js";
import { checkPattern, rules } from "./rules.js";
import { askQuestions } from "./setup.js";
import { strategies } from "./strategies.js";

export type { DuelCue, DuelOutcome } from "./cue.js";

export default defineGame({
  name: "duel",
  about: "The duel: strike high, medium or low at a defender that learns",
  rules,
  drawsScene: true,
  outcomes: ["attacker", "defender", "draw"],
  start: (rules) => new Manager(rules),
  sums: [["high", "medium", "low"]],
  check: checkPattern,
  setup: askQuestions,
  strategies,
});
