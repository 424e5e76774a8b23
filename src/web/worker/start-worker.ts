// The page starts every worker, those that a worker wants included: Firefox can hang when one starts another.

/** The address of task.worker.ts or, in a page that is a single file, its code. */
export type WorkerScript = string | Blob;

/** Starts a worker that talks over `port`, and gives the function that ends it and all that it has asked for. */
type Starter = (port: MessagePort, onFault: (message: string) => void) => () => void;

const LOST = "The worker that runs the game didn't start. Check that the app is still being served, and reload.";

export let startWorker: Starter = askThePage;

/** Each page says this once, before it starts a worker. */
export function setWorkerScript(script: WorkerScript): void {
  const url = typeof script === "string" ? script : URL.createObjectURL(script);
  // Chromium starts no module worker from disk.
  const type = typeof script === "string" ? "module" : "classic";
  startWorker = (port, onFault) => {
    const worker = new Worker(url, { type });
    const ends = new Set([(): void => worker.terminate()]);
    worker.postMessage(undefined, [port]);
    worker.onerror = (event) => {
      event.preventDefault();
      onFault(event.message ?? LOST);
    };
    worker.onmessage = ({ ports: [itsPort, control] }) => {
      if (control === undefined || ends.size === 0) return;
      const end = startWorker(itsPort, (message) => control.postMessage(message));
      ends.add(end);
      control.onmessage = () => {
        ends.delete(end);
        end();
      };
    };
    return () => {
      for (const end of ends) end();
      ends.clear();
    };
  };
}

/** Over the second channel, the page tells of a fault, and is told to end the worker. */
function askThePage(port: MessagePort, onFault: (message: string) => void): () => void {
  const { port1: control, port2 } = new MessageChannel();
  postMessage(undefined, { transfer: [port, port2] });
  control.onmessage = ({ data }) => onFault(data);
  return () => control.postMessage(undefined);
}
