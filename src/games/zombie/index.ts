// Zombie Attack.
//
// People shelter in a building called CBT. Each day everyone eats one ration, and whoever gets none starves,
// from the back of the line. Each night a horde gets in, and must be destroyed one zombie at a time. The first
// in line fights until dead: with a gun while it has ammo, then with a blunt object. A hit kills or wounds,
// and a miss can be fatal. They win if anyone is alive after the last night.
//
// With `scavenging` on, each morning they choose: stay and build barricades, or risk a life for food or ammo.
import { defineGame } from "fairfight";
import { presets, rules } from "./rules.js";
import { askScenario } from "./setup.js";
import { strategies } from "./strategies.js";
import { ZombieAttack } from "./zombie-attack.js";

export type { ZombieCue, ZombieEvent, ZombieScene } from "./cue.js";

export default defineGame({
  name: "zombie",
  about: "Zombie Attack: hold a building against the horde, night after night",
  rules,
  presets,
  strategies,
  outcomes: ["win", "lose"],
  start: (rules) => new ZombieAttack(rules),
  check({ hordeMin, hordeMax }) {
    return hordeMin <= hordeMax ? undefined : `hordeMin (${hordeMin}) can't be more than hordeMax (${hordeMax}).`;
  },
  setup: askScenario,
  drawsScene: true,
  playAgain: "Play again? (yes, no)",
});
