// The fixture for tests that run in Chromium and in Firefox. Playwright drives only a Firefox of its own making.
import puppeteer, { type Browser, type LaunchOptions, type Page } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { type BrowserName, describeWithBrowser, eventually, PATIENCE } from "./host.js";

/** Opens the app at a link, or a whole URL, after putting `stored` in its local storage. */
export type Open = (link: string, stored?: Record<string, string>) => Promise<Page>;

/** Neither browser may look for the network by itself. */
const LAUNCH: Record<BrowserName, LaunchOptions> = {
  Chromium: {
    browser: "chrome",
    args: ["--disable-component-update", "--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  },
  Firefox: {
    browser: "firefox",
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.proxy.type": 0,
      // Puppeteer lifts this, and a page from disk must work with it.
      "security.fileuri.strict_origin_policy": true,
    },
  },
};

/** Like `describe`, once for each browser. A page closes with its test, which fails if the page threw. */
export function describeInBothBrowsers(title: string, tests: (open: Open) => void): void {
  for (const name of ["Chromium", "Firefox"] as const) {
    describeWithBrowser(`${title}, in ${name}`, name, (executablePath, home) => {
      let browser: Browser | undefined;
      beforeAll(async () => {
        browser = await puppeteer.launch({ ...LAUNCH[name], executablePath, timeout: PATIENCE });
      });
      afterAll(() => browser?.close());

      tests(async (link, stored) => {
        const context = await (browser as Browser).createBrowserContext();
        const faults: unknown[] = [];
        onTestFinished(async () => {
          await context.close();
          expect(faults).toEqual([]);
        });
        const page = await context.newPage();
        page.setDefaultTimeout(PATIENCE);
        page.on("pageerror", (fault) => faults.push(fault));
        await page.setViewport({ width: 1280, height: 900 });
        if (stored) {
          await page.goto(`${home()}licenses.txt`);
          await page.evaluate((entries) => void Object.assign(localStorage, entries), stored);
        }
        await page.goto(new URL(link, home()).href);
        return page;
      });
    });
  }
}

/** Waits until the text of what `selector` finds, one element a line, fits. */
export async function expectText(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await eventually(() => textOf(page, selector)).toMatch(text);
}

export function textOf(page: Page, selector: string): Promise<string> {
  return page.$$eval(selector, (elements) => elements.map(({ textContent }) => textContent).join("\n"));
}

/** Clicks the button, link or tab that reads so, once it can be used. */
export function press(page: Page, text: string): Promise<void> {
  return page.locator(`::-p-xpath((//button|//a)[normalize-space()="${text}"][not(@aria-disabled="true")])`).click();
}

/** Types a rule's value into its box. */
export async function setRule(page: Page, name: string, value: string): Promise<void> {
  const box = await page.waitForSelector(`::-p-xpath(//label[.="${name}"]/../input[@type="text"])`);
  await box?.evaluate((input) => {
    (input as HTMLInputElement).focus();
    (input as HTMLInputElement).select();
  });
  await page.keyboard.type(value);
  await page.keyboard.press("Enter");
}
