// Zombie Attack.
//
// People shelter in a building called CBT. Each day everyone eats one ration, and whoever gets none starves,
// from the back of the line. Each night a horde gets in, and must be destroyed one zombie at a time. The first
// in line fights until dead: with a gun while it has ammo, then with a blunt object. A hit kills or wounds,
// and a miss can be fatal. They win if anyone is alive after the last night.
//
// With `scavenging` on, each morning they choose: stay and build barricades, or risk a life for food or ammo.
//
// Start reading at `main` in zombie-attack.ts.
export type { ZombieCue, ZombieEvent, ZombieScene } from "./cue.js";
export { ZombieAttack, zombie as default } from "./zombie-attack.js";
