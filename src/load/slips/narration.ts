import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { faultAt } from "../place.js";
import { lastName, perProgram, propertyName, rootOf, writeOf } from "../syntax.js";
import { SAY_CHANGES, SAY_ROLLS } from "./slip.js";

const DICE_METHODS = ["chance", "between", "pick", "successes", "pool", "roll"];
const LIST_CHANGERS = ["push", "pop", "shift", "unshift", "splice"];

/** Refuses a roll, or a change to the fight, that is written out in `say?.(…)`, however rarely it is reached. */
export function rejectBusyNarration(file: ParsedFile, files: readonly ParsedFile[]): void {
  for (const node of file.nodes.filter(isSay).flatMap((say) => file.within(say))) {
    const callee = node.type === "CallExpression" && node.callee.type === "MemberExpression" ? node.callee : undefined;
    const method = propertyName(callee) ?? "";
    if (callee && DICE_METHODS.includes(method) && lastName(callee.object) === "dice") {
      throw faultAt(file, file.lineOf(node), SAY_ROLLS);
    }
    const changed = LIST_CHANGERS.includes(method) ? callee?.object : writeOf(file, node) && node;
    if (changed && rootOf(changed).type === "ThisExpression" && namesInPlay(files).has(propertyName(changed))) {
      throw faultAt(file, file.lineOf(node), SAY_CHANGES);
    }
  }
}

export function isSay(node: Node): boolean {
  return node.type === "CallExpression" && node.optional && lastName(node.callee) === "say";
}

/** The properties that are read outside narration. Any other is the narrator's own to change. */
const namesInPlay = perProgram((files) => {
  const reads = files.flatMap((file) =>
    file.nodes.filter(
      (node) => node.type === "MemberExpression" && !writeOf(file, node) && ![...file.ancestorsOf(node)].some(isSay),
    ),
  );
  return new Set<string | undefined>(reads.flatMap((read) => propertyName(read) ?? []));
});
