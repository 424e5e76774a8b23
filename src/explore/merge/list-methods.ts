import { type Call, type Callback, Demand, type Listener, type ListMethod } from "../../load/meeting/runtime.js";
import { isPlainList } from "./parts.js";

/** No place in a game's text has this number. */
const AFTER_CALLBACK = 1;

/**
 * Wraps the callback of `map`, `filter` and their like. The list's own method still does the work, while this keeps a
 * copy of its result so far, and meets after each lap.
 */
export function reportingLaps(
  listener: Listener,
  callback: Callback,
  method: ListMethod,
  demand: Demand,
  source: unknown,
): Callback {
  const isFold = method === "reduce" || method === "reduceRight";
  const gathered: unknown[] = [];
  let call: Call | undefined;
  let isFirst = true;
  return function (...args): unknown {
    if (isFirst) {
      const list = method === "from" ? source : args[isFold ? 3 : 2];
      if (isPlainList(list) || (method === "from" && isByIndex(list)))
        call = listener.enter([this, callback, list, args[0]]);
      isFirst = false;
    }
    call?.hears(AFTER_CALLBACK);
    const result = callback.apply(this, args);
    if (method === "map" || method === "from") gathered.push(result);
    else if (method === "flatMap") gathered.push(...[result].flat());
    else if (result && (method === "filter" || method.startsWith("find"))) gathered.push(args[0]);
    if (call?.hears(AFTER_CALLBACK)) {
      const isListed = ["map", "from", "flatMap", "filter"].includes(method);
      const soFar = isListed && demand !== Demand.all ? call.part(gathered, demand) : gathered;
      const verdict = method === "some" || method === "every" ? Boolean(result) : undefined;
      call.meet([args[isFold ? 2 : 1], isFold ? result : (verdict ?? soFar)]);
    }
    return result;
  };
}

/** Whether `Array.from` goes through this by index, with no iterator of unknown state. */
function isByIndex(source: unknown): boolean {
  return typeof source === "string" || !(Symbol.iterator in Object(source));
}
