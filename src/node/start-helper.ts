import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Helper } from "../explore/batches/crew.js";
import type { Program } from "../load/program.js";

/** A thread that helps to explore. Exploring never yields to the event loop, so its answers are fetched by hand. */
export function startHelper(program: Program): Helper {
  const { port1, port2 } = new MessageChannel();
  const script = new URL("helper-thread.js", import.meta.resolve("fairfight"));
  const worker = new Worker(script, { workerData: { program, port: port2 }, transferList: [port2] });
  // The explorer does a failed helper's work itself, and meets whatever was wrong with it.
  worker.on("error", () => {}).unref();
  return {
    post: (message) => port1.postMessage(message),
    receive: () => receiveMessageOnPort(port1)?.message,
    close(): void {
      port1.close();
      worker.terminate();
    },
  };
}
