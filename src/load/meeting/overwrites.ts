// A step that deals a new hand over the old one goes on alike whatever the old one was, so its paths can meet those
// from other positions. This finds the fields that straight code sets before it reads them.
//
// Such code comes to `this` only as `this.name`, and never calls that. So it can read no other field, provided that
// each name is a plain field and nothing else leads to the fight. The engine tests both at the meeting point.
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { functionIn, isCalled, propertyName, subtree, variableAt } from "../syntax.js";
import type { Overwrites } from "./runtime.js";

/** For the code from a statement on. No `catch` or `finally` may be waiting, as it could see the old values. */
export function overwritesFrom(file: ParsedFile, first: Node): Overwrites | undefined {
  const parent = file.parentOf(first);
  const block: Node[] =
    parent?.type === "BlockStatement" ? parent.body : parent?.type === "SwitchCase" ? parent.consequent : [first];
  const [dead, used] = [[] as string[], new Set<string>()];
  let overwrites: Overwrites | undefined;
  for (const statement of block.slice(block.indexOf(first))) {
    if (statement.type !== "ExpressionStatement" && statement.type !== "VariableDeclaration") break;
    const assignment = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    const isSet = assignment?.type === "AssignmentExpression" && assignment.operator === "=";
    const target = isSet ? fieldAt(assignment.left) : undefined;
    const read = fieldsUsedBy(file, isSet && target !== undefined ? assignment.right : statement);
    if (read === undefined) break;
    for (const field of read) used.add(field);
    if (target === undefined || used.has(target)) continue;
    dead.push(target);
    overwrites = { dead, used: [...used.add(target)] };
  }
  return overwrites;
}

/** There is no answer if the code may come to `this` in any other way. */
function fieldsUsedBy(file: ParsedFile, code: Node): string[] | undefined {
  const fields: string[] = [];
  for (const node of subtree(code)) {
    const variable = variableAt(file, node);
    if (node.type === "Super" || (functionIn(file, variable) && variable?.scope.block.type !== "Program"))
      return undefined;
    if (node.type !== "ThisExpression") continue;
    const member = file.parentOf(node) as Node;
    const [field, user] = [fieldAt(member), file.parentOf(member)];
    const isDeleted = user?.type === "UnaryExpression" && user.operator === "delete";
    if (field === undefined || isDeleted || isCalled(file, member)) return undefined;
    fields.push(field);
  }
  return fields;
}

/** The name in `this.name`. */
function fieldAt(node: Node): string | undefined {
  const isField = node.type === "MemberExpression" && node.object.type === "ThisExpression" && !node.optional;
  return isField ? propertyName(node) : undefined;
}
