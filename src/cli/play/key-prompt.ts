import { paint, printable } from "../terminal.js";

/** The options, each with the key that picks it: "[s]tay  [f]ood", or "[1] heal  [2] hit". */
export function keyPrompt(question: string, options: readonly string[], keys: readonly string[]): string {
  const labels = options.map((option, index) => {
    const text = printable(option).replace(/\s/g, " ");
    const isInitial = text.toLowerCase().startsWith(keys[index]);
    const key = paint(["bold", "cyan"], `[${isInitial ? text[0] : keys[index]}]`);
    return isInitial ? key + text.slice(1) : `${key} ${text}`;
  });
  return `${paint("bold", question)}  ${labels.join("  ")}`;
}
