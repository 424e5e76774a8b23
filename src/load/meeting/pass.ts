// Rewrites a game so that the exact engine can see its local variables. Before each expression that may draw, the
// code offers to report all that matters from there on. Two paths of the dice that report the same go on as one.
import type { ParsedFile } from "../parsed-file.js";
import { Rewriter } from "./rewriter.js";
import { Survey } from "./survey.js";

const surveys = new WeakMap<readonly ParsedFile[], Survey>();

export function addMeetingPoints(file: ParsedFile, files: readonly ParsedFile[]): void {
  const survey = surveys.get(files) ?? new Survey(files);
  surveys.set(files, survey);
  if (file.ast.body.length === 0) return;
  const whole = { start: 0, end: file.code.length };
  if (survey.obstacle !== undefined) {
    file.wrap(whole, "", `\n;$$meeting.obstacle = "${survey.obstacle}";`);
    return;
  }
  new Rewriter(file, survey).run();
  file.wrap(whole, "", `\n;$$meeting.deletes = ${survey.deletes};`);
}
