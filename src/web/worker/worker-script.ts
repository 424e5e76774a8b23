/** The address of task.worker.ts or, in a page that is a single file, its code. */
export type WorkerScript = string | Blob;

let script: WorkerScript;
let url: string;

/** Each entry point says this once, before it starts a worker. */
export function setWorkerScript(given: WorkerScript): void {
  script = given;
  // A page from disk has no origin, so a worker there can't use a blob's URL that another thread made.
  url = typeof given === "string" ? given : URL.createObjectURL(given);
}

/** The worker needs the script too, to start workers of its own. */
export function startWorker(): { worker: Worker; script: WorkerScript } {
  // Chromium starts no module worker from disk.
  return { worker: new Worker(url, { type: typeof script === "string" ? "module" : "classic" }), script };
}
