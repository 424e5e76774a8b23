// The fixture for tests that drive the built app (`npm run build`) in a real browser.
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, firefox, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { type BrowserName, describeWithBrowser, PATIENCE } from "./host.js";

export interface OpenOptions extends BrowserContextOptions {
  /** Code for the editor to hold. The game is then at `#play/draft`. */
  draft?: string;
}

/**
 * Opens the app, on a plain static host and in a sub-folder, at a link such as "#play/barrel?seed=1"; or opens a
 * whole URL. The page closes with the test, which fails if the page threw or asked another site for anything.
 */
export type Open = (link?: string, options?: OpenOptions) => Promise<Page>;

const LAUNCH: Record<BrowserName, (executablePath: string) => Promise<Browser>> = {
  Chromium: (executablePath) => chromium.launch({ executablePath }),
  // This channel drives a stock Firefox, over WebDriver BiDi. From 1.65, Playwright sends a command that Firefox ESR 153
  // lacks, so package.json holds it back.
  Firefox: (executablePath) => firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: FIREFOX }),
};

const FIREFOX = {
  // It may not look for the network by itself.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.proxy.type": 0,
  // Playwright lifts this, and a page from disk must work with it.
  "security.fileuri.strict_origin_policy": true,
};

/** Like `describe`. With no such browser, its tests are skipped, or fail if CI is set. */
export function describeInBrowser(title: string, tests: (open: Open) => void, name: BrowserName = "Chromium"): void {
  describeWithBrowser(title, name, (executablePath, home) => {
    let browser: Browser | undefined;
    beforeAll(async () => {
      browser = await LAUNCH[name](executablePath);
    });
    afterAll(() => browser?.close());
    tests((link = "", options = {}) => openPage(browser as Browser, new URL(link, home()), options));
  });
}

export function describeInBothBrowsers(title: string, tests: (open: Open) => void): void {
  for (const name of ["Chromium", "Firefox"] as const) describeInBrowser(`${title}, in ${name}`, tests, name);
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
