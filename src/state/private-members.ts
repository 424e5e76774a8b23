/** In a class's text: a comment, a string, or else the declaration of an instance's `#private` member. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|(["'`])(?:\\[\s\S]|(?!\1)[^\\])*\1|(?<!\.|static\s+)(#[\p{ID_Start}_$][\p{ID_Continue}$]*)/gu;

const known = new WeakMap<object, string | undefined>();

/**
 * The name of a `#private` member of the object, if it has any. No code outside its class can read one, or learn that
 * it is there in any other way than from the class's text.
 */
export function privateMemberOf(object: object): string | undefined {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null) return undefined;
  if (!known.has(prototype)) {
    const tokens = [...String(prototype.constructor).matchAll(TOKEN)];
    known.set(prototype, tokens.find(([, , name]) => name)?.[2] ?? privateMemberOf(prototype));
  }
  return known.get(prototype);
}
