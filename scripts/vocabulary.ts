// What the editor offers as completions. The type checker reads it from the package's own types, and each word's help
// is the first paragraph of its comment.
import { fileURLToPath } from "node:url";
import { API, ModifierFlags, SymbolFlags, type Symbol as TsSymbol, type Type, TypeFlags } from "typescript/sync";
import type { Word } from "../src/web/write/completions.js";

/** The exports that a game's file has a use for. The others are for scripts. */
const FOR_GAMES = "defineGame rule Deck defineRoll Dice Fight Turn SimultaneousTurn RulesOf Row".split(" ");
/** As deep as the keys of `goal` lie in `defineGame`. */
const DEPTH = 2;
/** Symbols, and what only the language calls. */
const UNSPOKEN = /^__@|^to(String|JSON)$/;

const path = (relative: string): string => fileURLToPath(new URL(`../${relative}`, import.meta.url));

export function readVocabulary(): Word[] {
  const api = new API();
  try {
    const [{ checker }] = api.createSnapshot({ openProjects: [path("tsconfig.types.json")] }).getProjects();
    const library = checker.getSymbolOfSourceFile(path("src/index.ts")) as TsSymbol;

    const wordFor = (symbol: TsSymbol, depth: number): Word => {
      const isType = (symbol.flags & SymbolFlags.Type) !== 0;
      const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
      const parameters = checker.getNonNullableType(type).getCallSignatures()[0]?.getParameters();
      const holder = parameters?.length ? checker.getTypeOfSymbol(parameters[parameters.length - 1]) : type;
      return {
        name: symbol.name,
        help: symbol.getDocumentationComment(checker).split("\n\n")[0].replaceAll("\n", " "),
        parameters: parameters?.map(({ name }) => name),
        parts: depth < DEPTH ? partsOf(holder).map((part) => wordFor(part, depth + 1)) : [],
      };
    };
    const partsOf = (type: Type): TsSymbol[] =>
      (type.isUnionType() ? type.getTypes() : [type])
        .flatMap((each) => each.getProperties())
        .filter((part) => isPublic(part) && checker.getTypeOfSymbol(part).flags !== TypeFlags.Never);

    const exported = FOR_GAMES.map((name) => checker.getMemberInModuleExports(library, name) as TsSymbol);
    return exported.map((alias) => wordFor(checker.getAliasedSymbol(alias), 0));
  } finally {
    api.close();
  }
}

/** Of this package, and not of the language, as a list's methods are. */
function isPublic({ name, declarations: [declaration] }: TsSymbol): boolean {
  if (declaration === undefined || UNSPOKEN.test(name) || /\/lib\.[\w.]+\.d\.ts$/.test(declaration.path)) return false;
  return (declaration.resolve().modifierFlags & ModifierFlags.Private) === 0;
}
