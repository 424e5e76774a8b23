import type { Page } from "playwright-core";
import { eventually } from "./host.js";

/** Waits until the odds card's headline reads so, as in "75% win Exact". */
export function expectOdds(page: Page, headline: string | RegExp): Promise<void> {
  return expectText(page, ".headline, [role=alert]", headline);
}

/** Waits until one of the elements that `selector` finds reads so. */
export async function expectText(page: Page, selector: string, text: string | RegExp): Promise<void> {
  const read = async (): Promise<string> => (await page.locator(selector).allTextContents()).join("\n");
  await eventually(read).toMatch(typeof text === "string" ? exactly(text) : text);
}

function exactly(text: string): RegExp {
  return new RegExp(`^${text.replace(/[^\w ]/g, "\\$&")}$`, "m");
}
