import { type Call, type Callback, Demand, type Listener, type ListSite } from "../../load/meeting/runtime.js";
import { isPlainList } from "./parts.js";

/** No place in a game's text has this number. */
const AFTER_CALLBACK = 1;

/**
 * Wraps the callback of `map`, `filter` and their like. The list's own method still does the work, while this keeps a
 * copy of its result so far, and meets after each lap.
 */
export function reportingLaps(listener: Listener, callback: Callback, site: ListSite): Callback {
  const { place, method, demand, tests, source } = site;
  const isFold = method === "reduce" || method === "reduceRight";
  const isListed = method === "map" || method === "from" || method === "flatMap" || method === "filter";
  const gathered: unknown[] = [];
  let call: Call | undefined;
  let list: unknown;
  /** The method goes by the length that the list had at first. */
  let length = -1;
  const progress = (call: Call, args: unknown[]): unknown[] => {
    const soFar = isListed && demand !== Demand.all ? call.part(gathered, demand, tests) : gathered;
    return [list, length, callback, args[isFold ? 2 : 1], soFar];
  };
  return function (...args): unknown {
    if (length === -1) {
      list = method === "from" ? source : args[isFold ? 3 : 2];
      const isKnown = isPlainList(list) || (method === "from" && isByIndex(list));
      length = isKnown ? (list as unknown[]).length : 0;
      if (isKnown) call = listener.enter(place, this, [callback, list, args[0]]);
    }
    const mayKeep = method === "filter" || method.startsWith("find");
    if (call?.lends()) call.lend(AFTER_CALLBACK, callback, [...progress(call, args), mayKeep ? args[0] : undefined]);
    const result = callback.apply(this, args);
    if (method === "map" || method === "from") gathered.push(result);
    else if (method === "flatMap") gathered.push(...[result].flat());
    else if (result && mayKeep) gathered.push(args[0]);
    if (call?.hears(AFTER_CALLBACK)) {
      call.meet([
        ...progress(call, args),
        isFold ? result : (method === "some" || method === "every") && Boolean(result),
      ]);
    }
    return result;
  };
}

/** Whether `Array.from` goes through this by index, with no iterator of unknown state. */
function isByIndex(source: unknown): boolean {
  return typeof source === "string" || !(Symbol.iterator in Object(source));
}
