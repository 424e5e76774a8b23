// Rewrites a game so that the exact engine can see its local variables. Before each expression that may draw, the
// code offers to report all that matters from there on. Two paths of the dice that report the same go on as one.
import type { Node } from "estree";
import type { ParsedFile } from "../parsed-file.js";
import { isFunction } from "../syntax.js";
import { guardUnseenCalls } from "./inert-code.js";
import { obstacleIn } from "./obstacles.js";
import { offerReadings } from "./readings.js";
import { Rewriter } from "./rewriter.js";

export function addMeetingPoints(file: ParsedFile, files: readonly ParsedFile[]): void {
  if (file.ast.body.length === 0) return;
  const obstacle = obstacleIn(files);
  if (obstacle !== undefined) {
    file.wrap({ start: 0, end: file.code.length }, "", `\n;$$meeting.obstacle = "${obstacle}";`);
    return;
  }
  // No two nodes that begin in different places, in this file or another, get the same number. 0 and 1 are taken.
  const numberOf = (node: Node): number => 2 + node.start * files.length + files.indexOf(file);
  if (files.every(({ packages }) => packages.size === 0)) {
    guardUnseenCalls(file);
    offerReadings(file, numberOf);
  }
  for (const routine of file.nodes.filter(isFunction)) new Rewriter(file, files, routine, numberOf).run();
}
