export { type BarrelCue, default as barrel, MarioAndTheBarrel } from "./barrel/index.js";
export type { ByHeight, Height } from "./duel/heights.js";
export { type DuelCue, type DuelOutcome, default as duel, Manager } from "./duel/index.js";
export { createTactic, type TacticName } from "./duel/tactics/create-tactic.js";
export type { Tactic } from "./duel/tactics/tactic.js";
export { default as zombie, ZombieAttack, type ZombieCue, type ZombieEvent, type ZombieScene } from "./zombie/index.js";
