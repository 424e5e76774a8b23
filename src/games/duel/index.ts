// The duel.
//
// Each round an attacker strikes high, medium or low, and the computer's defender guards one height without seeing
// the strike. The same height is a block, and any other is a hit. The attacker wins with more hits than blocks.
//
// The attacker is a mix of three chances, a repeating pattern, or a human. The defender has one of three tactics:
// `unskilled` guesses, `adaptive` copies how often each height has come, and `expert` predicts the next strike.
//
// Start reading at `main` in manager.ts.
export type { DuelCue, DuelOutcome } from "./cue.js";
export { duel as default, Manager } from "./manager.js";
