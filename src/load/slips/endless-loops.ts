// A loop that might never end counts its laps. Laps may be slow, so all the code that it can reach counts its work.
import type { ForStatement, Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import {
  functionAround,
  functionName,
  isFunction,
  isLoop,
  lastName,
  perProgram,
  propertyName,
  variableAt,
  writeOf,
} from "../syntax.js";

const GROWERS = ["push", "unshift", "splice", "add", "set"];
/** The methods that go through a list with no callback to count. */
const WALKERS = ["concat", "includes", "indexOf", "join", "reverse", "toReversed", "sort", "toSorted", "flat", "with"];

export function countLaps(file: ParsedFile, files: readonly ParsedFile[]): void {
  for (const node of file.nodes.filter((each) => codeInLoops(files).has(each))) {
    const list = listWalkedBy(file, node);
    if (list !== undefined) file.wrap(list, "$$checks.walked(", ")");
    if (!isLoop(node) && !isFunction(node)) continue;
    const isOpen = mayNeverEnd(file, node);
    file.prepend(node.body, isOpen ? "$$checks.lap(++$$laps, $$since);" : "$$checks.work++;");
    let labelled: Node = node;
    while (file.parentOf(labelled)?.type === "LabeledStatement") labelled = file.parentOf(labelled) as Node;
    if (isOpen) file.wrap(labelled, "{let $$laps = 0, $$since = $$checks.work; ", "}");
  }
}

/** The loops that might never end, the functions that they name, and so on. */
const codeInLoops = perProgram((files) => {
  const code = new Set<Node>();
  const names = new Set<string | undefined>();
  for (let known = -1; code.size > known; ) {
    known = code.size;
    for (const file of files) {
      const isReached = (node: Node): boolean =>
        isFunction(node) ? names.has(functionName(file, node) ?? "") : mayNeverEnd(file, node);
      for (const node of file.nodes.filter((each) => !code.has(each) && isReached(each)).flatMap(file.within, file)) {
        code.add(node);
        names.add(lastName(node));
      }
    }
  }
  return code;
});

function listWalkedBy(file: ParsedFile, node: Node): Node | undefined {
  if (node.type === "SpreadElement") return node.argument;
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  // A call around part of `a?.b.c` would stop it from being cut short.
  if (file.within(node.callee).some((part) => part.type === "Super" || ("optional" in part && part.optional))) return;
  const method = propertyName(node.callee) ?? "";
  return method === "slice" && !node.optional ? node : WALKERS.includes(method) ? node.callee.object : undefined;
}

function mayNeverEnd(file: ParsedFile, loop: Node): boolean {
  if (!isLoop(loop) || loop.type === "ForInStatement") return false;
  // These may be meant to go on for ever, a lap at a time.
  const { generator, async } = functionAround(file, loop) ?? {};
  if (generator || async) return false;
  if (loop.type === "ForOfStatement") return grows(file, loop.body);
  return loop.type !== "ForStatement" || !isCounted(file, loop);
}

/** As `for (let i = 0; i < n; i++)` is, where the body changes neither `i` nor `n`. */
function isCounted(file: ParsedFile, { test, update, body }: ForStatement): boolean {
  if (test?.type !== "BinaryExpression" || update?.type !== "UpdateExpression") return false;
  const meaningOf = (node: Node): unknown => variableAt(file, node) ?? propertyName(node);
  const parts = file.within(test).map(meaningOf).filter(Boolean);
  const isChanged = file.within(body).some((node) => writeOf(file, node) && parts.includes(meaningOf(node)));
  const isGrown = (parts.includes("length") || parts.includes("size")) && grows(file, body);
  const isToward = test.operator[0] === (update.operator === "++" ? "<" : ">");
  return isToward && meaningOf(update.argument) === meaningOf(test.left) && !isChanged && !isGrown;
}

function grows(file: ParsedFile, body: Node): boolean {
  return file.within(body).some((node) => GROWERS.includes(propertyName(node) ?? ""));
}
