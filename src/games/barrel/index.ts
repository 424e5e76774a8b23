// Mario and the Barrel.
//
// Gorilla, Mario and Barrel stand on a line, in that order. Each move, Mario and Barrel go one to the left.
// Once Mario is next to Gorilla he jumps instead: a random 1 kills Gorilla and wins, and on a 0 he stays put
// while Barrel rolls on. When Barrel reaches him he loses one health. With none left he dies and loses;
// otherwise Barrel starts again from its place.
//
// Start reading at `main` in mario-and-the-barrel.ts.
export type { BarrelCue } from "./cue.js";
export { barrelGame as default, MarioAndTheBarrel } from "./mario-and-the-barrel.js";
