// Several sets of targets over the same parameters. Five levels with a boss each are five small searches and not one
// large one, so the sets that share no parameter are searched apart. The whole is then searched from where they ended,
// which only confirms that point unless the parts did bear on each other, as through an order to keep.
import { highest } from "../../base/collections.js";
import { FIDELITY, type Measurement, type Point, type Space } from "./archive.js";
import type { SearchLimits } from "./multistart.js";
import { type SearchResult, search } from "./search.js";

/** One set of targets, which says how hard to search so many parameters for it. */
export interface Aim extends Pick<Space, "targets" | "measure"> {
  limits(parameters: number): SearchLimits;
}

type Setting = Pick<Space, "parameters" | "order">;

interface Part {
  aims: Aim[];
  /** The places of its parameters. */
  places: number[];
}

/** In positions: how far a parameter is turned, each way, to see which aims it bears on. */
const TELLING_TURN = 1 / 4;

export async function searchInParts(aims: Aim[], setting: Setting, signal?: AbortSignal): Promise<SearchResult> {
  const { parameters } = setting;
  const home = parameters.map((parameter) => parameter.home);
  const searchPart = (part: Part, start?: Point): Promise<SearchResult> => {
    const limits = part.aims.map((aim) => aim.limits(part.places.length));
    return search(
      { ...spaceOf(part, setting, home), start },
      highest(limits, ({ points }) => -points),
      signal,
    );
  };
  const whole = { aims, places: [...parameters.keys()] };
  const parts = aims.length > 1 && parameters.length > 1 ? await partsOf(aims, setting, home) : [];
  if (parts.length < 2) return searchPart(whole);

  const found = await Promise.all(parts.map((part) => searchPart(part)));
  const start = parts.reduce((point: Point, part, at) => withSettings(point, part, found[at].closest?.point), home);
  const result = await searchPart(whole, start);
  // A stop leaves the whole unmeasured.
  const some = signal?.aborted ? found.find(({ closest }) => closest)?.closest : undefined;
  return { ...result, closest: result.closest ?? (some && { ...some, point: start }) };
}

/** Every point plays the same dice, so a parameter that bears on none of an aim's figures changes no digit of them. */
async function partsOf(aims: Aim[], { parameters }: Setting, home: Point): Promise<Part[]> {
  const figuresAt = async (aim: Aim, point: Point): Promise<string | undefined> => {
    const { estimates, proxies = {} } = (await aim.measure(point, FIDELITY.roughest)) ?? {};
    const figures = estimates?.map(({ value }) => value).concat(Object.values(proxies));
    return figures?.map((figure) => figure.toPrecision(8)).join();
  };
  const atHome = await Promise.all(aims.map((aim) => figuresAt(aim, home)));
  let parts: Part[] = [];
  for (const [place, parameter] of parameters.entries()) {
    const turned = parameter.neighbors(home[place], TELLING_TURN).map((to) => home.with(place, to));
    const figures = await Promise.all(aims.map((aim) => Promise.all(turned.map((point) => figuresAt(aim, point)))));
    const moved = aims.filter((_, at) => figures[at].some((one) => one !== undefined && one !== atHome[at]));
    if (moved.length === 0) continue;
    const joined = parts.filter((part) => part.aims.some((aim) => moved.includes(aim)));
    const part = {
      aims: aims.filter((aim) => moved.includes(aim) || joined.some((one) => one.aims.includes(aim))),
      places: [...joined.flatMap(({ places }) => places), place],
    };
    if (part.aims.length === aims.length) return [part];
    parts = [...parts.filter((one) => !joined.includes(one)), part];
  }
  return parts;
}

/** A part's own parameters, with the others at home. */
function spaceOf(part: Part, { parameters, order = [] }: Setting, home: Point): Space {
  const { aims, places } = part;
  return {
    parameters: places.map((place) => parameters[place]),
    targets: aims.flatMap(({ targets }) => targets),
    order: order
      .map(([lesser, greater]) => [places.indexOf(lesser), places.indexOf(greater)] as const)
      .filter((pair) => !pair.includes(-1)),
    async measure(point, fidelity) {
      const whole = withSettings(home, part, point);
      const found = await Promise.all(aims.map((aim) => aim.measure(whole, fidelity)));
      return found.includes(undefined) ? undefined : joinMeasurements(found as Measurement[]);
    },
  };
}

function withSettings(point: Point, { places }: Part, settings: Point = []): Point {
  return point.map((setting, place) => settings[places.indexOf(place)] ?? setting);
}

export function joinMeasurements(parts: readonly Measurement[]): Measurement {
  const proxies: Record<string, number> = {};
  for (const [name, figure] of parts.flatMap((part) => Object.entries(part.proxies ?? {})))
    proxies[name] = (proxies[name] ?? 0) + figure;
  return {
    estimates: parts.flatMap((part) => part.estimates),
    isFinal: parts.every(({ isFinal }) => isFinal),
    proxies,
  };
}
