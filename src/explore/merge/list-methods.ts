import type { Listener, ListUse } from "../../load/meeting/runtime.js";
import { isPlainList } from "./parts.js";

type Callback = (this: unknown, ...args: unknown[]) => unknown;

/** No meeting point in a game's text has this number. */
const BEFORE_LAP = 1;

/**
 * A stand-in with the one method, if that is Array's own `map`, `filter`, `from` or the like. The real method still does
 * the work, while the stand-in keeps a copy of its result so far, and meets before each lap.
 */
export function countingLaps(listener: Listener, receiver: unknown, method: string, use: ListUse): object | undefined {
  const isFrom = method === "from";
  if (isFrom ? receiver !== Array : !isPlainList(receiver) || Object.hasOwn(receiver, method)) return undefined;
  const native = (receiver as Record<string, Callback>)[method];
  const isFold = method === "reduce" || method === "reduceRight";
  const standIn = (...args: unknown[]): unknown => {
    const callback = args[Number(isFrom)];
    if (typeof callback !== "function" || (isFrom && !isByIndex(args[0]))) return native.apply(receiver, args);
    const call = listener.enter(0, undefined, [isFrom ? undefined : receiver, ...args]);
    const gathered: unknown[] = [];
    args[Number(isFrom)] = function (this: unknown, ...lap: unknown[]): unknown {
      if (call.isAt(BEFORE_LAP)) call.meet(isFold ? [lap[2], lap[0]] : [lap[1], call.part(gathered, use)]);
      const result = callback.apply(this, lap);
      if (method === "map" || isFrom) gathered.push(result);
      else if (method === "flatMap") gathered.push(...[result].flat());
      else if (method === "filter" && result) gathered.push(lap[0]);
      return result;
    };
    const result = native.apply(receiver, args);
    call.leave(call.part(result, use));
    return result;
  };
  return { [method]: standIn };
}

/** Whether `Array.from` goes through this by index, with no iterator of unknown state. */
function isByIndex(source: unknown): boolean {
  return typeof source === "string" || isPlainList(source) || !(Symbol.iterator in Object(source));
}
