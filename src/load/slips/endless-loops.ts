import type { ForStatement, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionAround, lastName, writeOf } from "../syntax.js";

/** A local count, which calls out once in 1,024 laps. */
const COUNT_LAP = "++$$laps & 1023 || ($$since = $$checks.lap($$laps, $$since))";

const GROWERS = ["push", "unshift", "splice", "add", "set"];

/** Has each loop that might never end count its laps. */
export function countLaps(file: ParsedFile): void {
  for (const loop of file.nodes) {
    if (!("body" in loop) || !mayNeverEnd(file, loop)) continue;
    // These may be meant to go on for ever, a lap at a time.
    const { generator, async } = functionAround(file, loop) ?? {};
    if (generator || async) continue;
    let labelled: Node = loop;
    while (file.parentOf(labelled)?.type === "LabeledStatement") labelled = file.parentOf(labelled) as Node;
    if (loop.type !== "DoWhileStatement" && "test" in loop && loop.test) file.wrap(loop.test, `(${COUNT_LAP}, `, ")");
    else file.wrap(loop.body as Node, `{${COUNT_LAP};`, "}");
    file.wrap(labelled, "{let $$laps = 0, $$since = 0; ", "}");
  }
}

function mayNeverEnd(file: ParsedFile, loop: Node): boolean {
  if (loop.type === "ForOfStatement") return grows(file, loop.body);
  if (loop.type === "ForStatement") return !hasFixedCount(file, loop);
  return loop.type === "WhileStatement" || loop.type === "DoWhileStatement";
}

/** As `for (let i = 0; i < n; i++)` has, where the body changes neither `i` nor `n`. */
function hasFixedCount(file: ParsedFile, { test, update, body }: ForStatement): boolean {
  if (test?.type !== "BinaryExpression" || update?.type !== "UpdateExpression") return false;
  const { left, right, operator } = test;
  if (operator[0] !== (update.operator === "++" ? "<" : ">") || left.type !== "Identifier") return false;
  const names = file.within(test).map(lastName).filter(Boolean);
  const isChanged = file.within(body).some((node) => writeOf(file, node) && names.includes(lastName(node)));
  const isSized = file.within(right).some((node) => ["length", "size"].includes(lastName(node) ?? ""));
  return lastName(update.argument) === left.name && !isChanged && !(isSized && grows(file, body));
}

function grows(file: ParsedFile, body: Node): boolean {
  return file
    .within(body)
    .some((node) => node.type === "CallExpression" && GROWERS.includes(lastName(node.callee) ?? ""));
}
