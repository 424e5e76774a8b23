// Results own stdout, so what a game prints goes to stderr.
import { Console } from "node:console";
import { Writable } from "node:stream";
import { LIMITS } from "../base/limits.js";

export function redirectConsole(stream: Writable): void {
  Object.assign(console, new Console(stream));
}

/** Takes over the console and `process.stdout.write`, and falls silent past a limit: a step may run millions of times. */
export function redirectOutput(write: (text: string) => void): void {
  let messages = 0;
  const stream = new Writable({
    write(text, _encoding, done): void {
      if (messages < LIMITS.logs) write(String(text));
      if (++messages === LIMITS.logs) {
        write("note: The game's further console output is hidden. To see all of one game's, use fairfight play.\n");
        // Even formatting a message would take longer than a step.
        for (const method of ["log", "info", "debug", "warn", "error"] as const) console[method] = () => {};
        process.stdout.write = () => true;
      }
      done();
    },
  });
  redirectConsole(stream);
  process.stdout.write = stream.write.bind(stream) as typeof process.stdout.write;
}
