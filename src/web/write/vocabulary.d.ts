// The build makes this module, with `scripts/vocabulary.ts`.
declare module "virtual:vocabulary" {
  const words: import("./completions.js").Word[];
  export default words;
}
