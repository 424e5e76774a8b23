import { render } from "preact";
import { App } from "./shell/app.js";
import { fetchServedFile } from "./source/use-served-file.js";
import { setWorkerScript } from "./worker/start-worker.js";
import workerUrl from "./worker/task.worker.ts?worker&url";

setWorkerScript(new URL(workerUrl, location.href).href);
fetchServedFile().then((file) => render(<App firstFile={file} />, document.getElementById("app") as HTMLElement));
