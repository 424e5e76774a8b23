// What a thread that helps to explore runs.
import { type MessagePort, workerData } from "node:worker_threads";
import type { Round } from "../explore/batches/crew.js";
import { type Briefing, openHelper } from "../explore/explore.js";
import type { Program } from "../load/program.js";
import { redirectOutput } from "./game-console.js";
import { runInNode } from "./game-host.js";

// The thread that it helps has shown what the game prints.
redirectOutput(() => {});

const { program, port }: { program: Program; port: MessagePort } = workerData;
const game = await runInNode(program);
port.once("message", (briefing: Briefing) => {
  const help = openHelper(game, briefing);
  port.on("message", (round: Round) => help(round, (answer) => port.postMessage(answer)));
});
