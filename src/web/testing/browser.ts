// The fixture for tests that drive the built app (`npm run build`) in a real Chromium.
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { describeWithBrowser, PATIENCE } from "./host.js";

export interface OpenOptions extends BrowserContextOptions {
  /** Code for the editor to hold. The game is then at `#play/draft`. */
  draft?: string;
}

/**
 * Opens the app, on a plain static host and in a sub-folder, at a link such as "#play/barrel?seed=1"; or opens a
 * whole URL. The page closes with the test, which fails if the page threw or asked another site for anything.
 */
export type Open = (link?: string, options?: OpenOptions) => Promise<Page>;

/** Like `describe`. With no browser, its tests are skipped, or fail if CI is set. */
export function describeInBrowser(name: string, tests: (open: Open) => void): void {
  describeWithBrowser(name, "Chromium", (executablePath, home) => {
    let browser: Browser | undefined;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath });
    });
    afterAll(() => browser?.close());
    tests((link = "", options = {}) => openPage(browser as Browser, new URL(link, home()), options));
  });
}

/** What axe-core finds on the page as it stands, one line for each rule broken. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations.map(({ id, impact, nodes }) => `${id} (${impact}): ${nodes.map((node) => node.html).join(" ")}`);
}

/** Whether the page is wider than the window. */
export function scrollsSideways(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}

async function openPage(browser: Browser, url: URL, { draft, ...options }: OpenOptions): Promise<Page> {
  const localStorage = draft === undefined ? [] : [{ name: "fairfight.draft", value: draft }];
  const storageState = { cookies: [], origins: draft === undefined ? [] : [{ origin: url.origin, localStorage }] };
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, storageState, ...options });
  context.setDefaultTimeout(PATIENCE);
  const faults: string[] = [];
  context.on("weberror", (fault) => faults.push(`Threw ${fault.error().stack}`));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== url.origin) faults.push(`Asked for ${request.url()}`);
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url.href);
  return page;
}
