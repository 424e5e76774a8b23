// What the browser fixtures share: the built app (`npm run build`) on a plain static host, and finding a browser.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { afterAll, beforeAll, describe, expect } from "vitest";

export type BrowserName = keyof typeof BROWSERS;

/** How many milliseconds a test waits for what must happen. Only a failure takes this long. */
export const PATIENCE = Number(process.env.BROWSER_PATIENCE ?? 90_000);

const BROWSERS = {
  Chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"],
    variable: "CHROME_PATH",
  },
  Firefox: { programs: ["firefox-esr", "firefox", "firefox.exe"], variable: "FIREFOX_PATH" },
};
const FOLDER = "/some/folder";

/** Like `describe`. With no such browser, its tests are skipped, or fail if CI is set. */
export function describeWithBrowser(
  title: string,
  browser: BrowserName,
  tests: (executablePath: string, home: () => string) => void,
): void {
  const executablePath = findBrowser(browser);
  const missing = `no ${browser} was found. Install it, or set ${BROWSERS[browser].variable} to its program.`;
  const isSkipped = executablePath === undefined && !process.env.CI;
  if (isSkipped) process.stderr.write(`Skipped the browser tests of ${title}: ${missing}\n`);

  describe.skipIf(isSkipped)(title, { timeout: 10 * PATIENCE }, () => {
    const files = sirv(fileURLToPath(new URL("../../../dist/web", import.meta.url)), { dev: true });
    const host = createServer((request, response) => {
      request.url = request.url?.startsWith(`${FOLDER}/`) ? request.url.slice(FOLDER.length) : "/outside-the-folder";
      files(request, response);
    });
    beforeAll(async () => {
      if (executablePath === undefined) throw new Error(`CI is set and ${missing}`);
      await once(host.listen(0, "127.0.0.1"), "listening");
    });
    afterAll(() => void host.close());
    tests(executablePath as string, () => `http://127.0.0.1:${(host.address() as AddressInfo).port}${FOLDER}/`);
  });
}

/** Like `expect.poll`, which by itself gives up after a second. */
export function eventually<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: PATIENCE });
}

function findBrowser(browser: BrowserName): string | undefined {
  const { programs, variable } = BROWSERS[browser];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = programs.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] || paths.find((path) => existsSync(path));
}
