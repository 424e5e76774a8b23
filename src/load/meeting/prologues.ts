import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";

/** Statements to put first in a function's body, a block or a loop's body, with braces where there are none. */
export class Prologues {
  private readonly prologues = new Map<Node, Set<string>>();

  constructor(private readonly file: ParsedFile) {}

  add(body: Node, statement: string): void {
    this.prologues.set(body, (this.prologues.get(body) ?? new Set<string>()).add(statement));
  }

  insert(): void {
    const { file } = this;
    for (const [node, statements] of this.prologues) {
      const text = [...statements].join("");
      const parent = file.parentOf(node) as Node;
      if (node.type === "BlockStatement") {
        const start = node.body.find((statement) => !("directive" in statement))?.start;
        if (start !== undefined) file.wrap({ start, end: node.end - 1 }, text, "");
      } else if (parent.type === "ArrowFunctionExpression") {
        // The body's own range leaves out the parentheses around it.
        const from = parent.params.at(-1)?.end ?? parent.start;
        const head = /^(?:\/\*.*?\*\/|\/\/[^\n]*|.)*?=>/s.exec(file.code.slice(from, node.start)) as string[];
        file.wrap({ start: from + head[0].length, end: parent.end }, `{${text}return (`, ")}");
      } else file.wrap(node, `{${text}`, "}");
    }
  }
}
