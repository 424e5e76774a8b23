import { findName } from "../../base/names.js";
import type { Kind } from "./kind.js";

/** Its value is a row's name. Only a fight gets the row itself. */
export const unit: Kind<string> = {
  parse: (typed, { options = [] }) => findName(String(typed), options, "unit"),
  usualValues: (_, { options = [] }) => [...options],
  // Another unit is another fight, and no small change to this one.
  nudges: () => [],
};
