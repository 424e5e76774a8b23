// The words for yes and no, as people type them, and as Excel writes TRUE and FALSE in each of its languages.

const TYPED = `true/false yes/no y/n on/off ja/nein ja/nee ja/nej ja/nei j/n oui/non sí/no sim/não tak/nie ano/ne
  igen/nem kyllä/ei evet/hayır da/nu да/нет так/ні ναι/όχι はい/いいえ 是/否 예/아니요 ✓/✗ ✔/✘ ☑/☐ ✅/❌`;
const EXCEL = `wahr/falsch vrai/faux verdadero/falso verdadeiro/falso vero/falso waar/onwaar sant/falskt sand/falsk
  sann/usann tosi/epätosi doğru/yanlış prawda/fałsz pravda/nepravda igaz/hamis adevărat/fals истина/ложь
  істина/хибність αληθές/ψευδές αληθής/ψευδής`;

const PAIRS = `${TYPED} ${EXCEL}`.split(/\s+/).map((pair) => pair.split("/"));
const MEANINGS = new Map(PAIRS.flatMap((pair) => pair.map((word, at) => [plain(word), at === 0])));

/** What people put in a cell that they would leave empty. */
const NOTHING = /^[-–—]?$/;

/** What a cell says, if it is such a word, or nothing at all. */
export function flagIn(text: string): boolean | undefined {
  return !NOTHING.test(text) && MEANINGS.get(plain(text));
}

/** Whether most of the cells that say anything are such words. */
export function areFlags(texts: string[]): boolean {
  const words = texts.filter((text) => !NOTHING.test(text)).map(plain);
  // Sand is a terrain, too.
  const isDanish = words.includes("FALSK");
  return words.filter((word) => MEANINGS.has(word) && (word !== "SAND" || isDanish)).length > words.length / 2;
}

/** A column's own words for yes and for no. One that it lacks is the other's partner. */
export function flagWordsOf(texts: string[]): [yes: string, no: string] {
  const own = [true, false].map((flag) => texts.find((text) => flagIn(text) === flag));
  const sample = own[0] ?? own[1] ?? "TRUE";
  const pair = PAIRS.find((words) => words.map(plain).includes(plain(sample))) ?? PAIRS[0];
  const [yes, no] = pair.map((word, at) => own[at] ?? (sample === sample.toUpperCase() ? word.toUpperCase() : word));
  return [yes, no];
}

/** The words that a column would hold if its letters beyond A to Z had been read in another alphabet. */
export function garbledFlagWords(texts: string[]): string[] | undefined {
  const shapeOf = (text: string): string => text.replace(/\P{ASCII}/gu, "?").toUpperCase();
  const shapes = [...new Set(texts.map(shapeOf))];
  // A sign or two, such as a dash, has the shape of anything.
  if (!shapes.some((shape) => shape.length > 2 && shape.includes("?"))) return undefined;
  const pairs = PAIRS.map((pair) => pair.map((word) => word.toUpperCase()));
  return pairs.find(
    (pair) => shapes.includes(shapeOf(pair[1])) && shapes.every((one) => pair.map(shapeOf).includes(one)),
  );
}

/** In capitals, and without accents. */
function plain(word: string): string {
  return word.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
}
