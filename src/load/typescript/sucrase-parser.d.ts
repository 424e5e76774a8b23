// Sucrase ships its parser's types, but not beside the parser.
declare module "sucrase/dist/esm/parser/index.js" {
  export { parse } from "sucrase/dist/types/parser/index.js";
}
declare module "sucrase/dist/esm/parser/traverser/base.js" {
  export { state } from "sucrase/dist/types/parser/traverser/base.js";
}
declare module "sucrase/dist/esm/parser/tokenizer/types.js" {
  export { formatTokenType } from "sucrase/dist/types/parser/tokenizer/types.js";
}
declare module "sucrase/dist/esm/util/isIdentifier.js" {
  export default function isIdentifier(name: string): boolean;
}
