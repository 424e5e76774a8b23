import { stripVTControlCharacters, styleText } from "node:util";
import { Help } from "commander";

export type Style = Parameters<typeof styleText>[0];

/** Styles text for a stream: only in a terminal, and never under NO_COLOR. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const hasColor = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return hasColor ? styleText(style, text, { validateStream: false }) : text;
}

/** A user's text without the control characters that a terminal would obey. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, "\ufffd");
}

/** How many columns of a terminal some text fills: none for an accent, and two for 勇 or 🎲. */
export function widthOf(text: string): number {
  // Latin text and bars need no segmenter, which is slow to start.
  if (/^[ -\u02ff▀-▟]*$/.test(text)) return text.length;
  const wide = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]|\ufe0f/u;
  return [...new Intl.Segmenter().segment(text)].reduce((sum, { segment }) => sum + (wide.test(segment) ? 2 : 1), 0);
}

const wrapper = new Help();
wrapper.minWidthToWrap = 20;
wrapper.displayWidth = (text) => widthOf(stripVTControlCharacters(text));

/** In a terminal, breaks text that starts `indent` characters into the line between its words. */
export function wrap(text: string, indent = 0): string {
  const room = process.stdout.isTTY ? process.stdout.columns - indent : 0;
  return room < wrapper.minWidthToWrap ? text : wrapper.boxWrap(text, room).replaceAll("\n", `\n${" ".repeat(indent)}`);
}

/** Kept from before a game file is loaded, which takes `process.stdout.write` over. */
const writeResults = process.stdout.write.bind(process.stdout);

/** Prints results, a line each. Whatever a game or a user wrote must have gone through `printable`. */
export function print(...lines: string[]): void {
  writeResults(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}
