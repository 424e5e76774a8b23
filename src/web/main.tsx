import { render } from "preact";
import { App } from "./shell/app.js";
import { fetchServedFile } from "./source/use-served-file.js";
import workerUrl from "./worker/task.worker.ts?worker&url";
import { setWorkerScript } from "./worker/worker-script.js";

setWorkerScript(new URL(workerUrl, location.href).href);
fetchServedFile().then((file) => render(<App firstFile={file} />, document.getElementById("app") as HTMLElement));
