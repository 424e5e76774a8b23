import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { FairfightError } from "../base/error.js";
import { SERVED_FILE_URL, type ServedFile } from "../format/served-file.js";

/** The editor's draft is kept by address, so the port stays the same whenever it can. */
export const USUAL_PORT = 5050;

const HOST = "127.0.0.1";

/** Another site can point a name of its own at this computer, but its pages then send that name as the Host. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const HEADERS = new Map([
  // Users' games and the exact engine's fast loop are run from text. Neither can reach another site.
  [
    "Content-Security-Policy",
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
      "img-src 'self' data:; frame-ancestors 'none'",
  ],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
]);

/** Serves the browser app, and at most one game file, to this computer alone. Gives the app's address. */
export async function serveApp(port: number | undefined, readFile?: () => Promise<ServedFile>): Promise<string> {
  const server = createServer(answerer(readFile));
  try {
    await once(server.listen(port ?? USUAL_PORT, HOST), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    if (port === undefined) return serveApp(0, readFile);
    const cause = code === "EACCES" ? "is not open to this user" : "is in use";
    throw new FairfightError(`Port ${port} ${cause}. Choose another, or use --port 0 for any free one.`);
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

function answerer(readFile?: () => Promise<ServedFile>): RequestListener {
  // sirv lists the folder once, and never looks up on disk a path that a request names.
  const app = sirv(fileURLToPath(new URL("web", import.meta.resolve("fairfight"))), { etag: true, maxAge: 0 });
  return async (request, response) => {
    response.setHeaders(HEADERS);
    if (!OWN_HOST.test(request.headers.host ?? "")) {
      response
        .writeHead(403, { "Content-Type": "text/plain" })
        .end(`fairfight answers only at ${HOST} or localhost.\n`);
    } else if (readFile !== undefined && request.url === `/${SERVED_FILE_URL}`) {
      const body = JSON.stringify(await readFile());
      response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-store" }).end(body);
    } else app(request, response);
  };
}
