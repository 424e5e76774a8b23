/** What `await` and `JSON.stringify` look for on any object. */
const PROBES = ["then", "toJSON"];

/**
 * A prototype that hands each read of a property that isn't there to `onMiss`. It is met only by a miss, so what is
 * there costs no more to read than any field.
 */
export function catchingMisses(onMiss: (name: string, object: Record<string, unknown>) => unknown, base = {}): object {
  const trap = new Proxy(base, {
    get(plain, name, object): unknown {
      const isUsual = typeof name === "symbol" || name in plain || PROBES.includes(name) || object === prototype;
      return isUsual ? Reflect.get(plain, name, object) : onMiss(name, object);
    },
  });
  // Objects made straight from a Proxy each get a shape of their own, which slows all code that meets several.
  const prototype: object = Object.create(trap);
  return prototype;
}
