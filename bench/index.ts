// Run from the project's root: `npm run bench`, or `npm run bench -- engine` for one table.
import { cpus } from "node:os";
import { benchAtOnce } from "./at-once.js";
import { benchBalance } from "./balance.js";
import { benchDice } from "./dice.js";
import { benchDuel } from "./duel.js";
import { benchEngine } from "./engine.js";
import { benchExplain } from "./explain.js";
import { benchLearn } from "./learn.js";
import { benchLearnViews } from "./learn-views.js";
import { benchLoops } from "./loops.js";
import { benchPlayer } from "./player.js";
import { benchRoster } from "./roster.js";
import { benchSeats } from "./seats.js";
import { benchSecrets } from "./secrets.js";
import { benchStudies } from "./studies.js";

const BENCHES: Record<string, () => Promise<void> | void> = {
  engine: benchEngine,
  balance: benchBalance,
  explain: benchExplain,
  studies: benchStudies,
  dice: benchDice,
  loops: benchLoops,
  "at-once": benchAtOnce,
  seats: benchSeats,
  secrets: benchSecrets,
  learn: benchLearn,
  player: benchPlayer,
  "learn-views": benchLearnViews,
  roster: benchRoster,
  duel: benchDuel,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in BENCHES));
if (unknown !== undefined) {
  console.error(`There is no bench "${unknown}". Choose from: ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} cores`);
for (const name of asked.length > 0 ? asked : Object.keys(BENCHES)) {
  console.log(`\n## ${name}\n`);
  await BENCHES[name]();
}
