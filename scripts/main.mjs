// Runs a built-in game's own main method, as in `npm run barrel -- --seed 7`.
import { Manager, MarioAndTheBarrel, ZombieAttack } from "fairfight/games";

const applications = { zombie: ZombieAttack, barrel: MarioAndTheBarrel, duel: Manager };
const [name, ...args] = process.argv.slice(2);
await applications[name].main(args);
