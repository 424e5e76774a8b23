import { Line } from "./line.js";
import { cluesIn } from "./plateau.js";
import { FINE, type Reading, ROUGH, type Space } from "./space.js";

const MOST_PEAKS = 4;
/** Each halves the gaps on both sides of a peak. */
const CLIMBS = { small: 8, large: 3, costly: 2 };

/** Finds a value at every crossing of the targets that the grid reveals, and adds each once it is confirmed. */
export async function searchOneRule(space: Space, grid: number[], solutions: Reading[]): Promise<void> {
  const line = new Line(space, space.home, 0);
  await line.scan(grid);
  if (line.dial.isOrdered) {
    const isFlat = line.known.every((reading) => reading.isFlat) && line.stretches().length === 0;
    for (const score of isFlat ? cluesIn(line.known) : []) await climbPeaks(space, line, score);
    // Far from the target a few games were enough to say so, but not to say which value comes nearest.
    if (line.stretches().length === 0) await line.scan(grid, FINE, ROUGH);
    await climbPeaks(space, line, ({ miss }) => -miss);
  }
  await space.study.map(line.stretches(), async (stretch) => {
    const solution = await line.narrow(stretch);
    if (solution !== undefined) solutions.push(solution);
  });
}

/** Where the odds come toward the target and turn back, they may touch it between two values of the grid. */
async function climbPeaks(space: Space, line: Line, score: (reading: Reading) => number): Promise<void> {
  for (let climb = 0; climb < CLIMBS[space.size]; climb++) {
    const { known } = line;
    const crossings = line.stretches().flat();
    const peaks = known
      .map((reading, place) => ({ reading, neighbors: [known[place - 1], known[place + 1]].filter(Boolean) }))
      .filter(({ reading, neighbors }) => {
        const rises = neighbors.map((neighbor) => score(reading) - score(neighbor));
        const isPeak = Math.min(...rises) >= 0 && Math.max(...rises) > 1e-9;
        // With a crossing in hand, only a peak that is sharp enough to reach the target is worth the time.
        const mayReach = crossings.length === 0 || (neighbors.length === 2 && Math.max(...rises) > reading.miss);
        return isPeak && mayReach && !crossings.includes(reading) && (neighbors.length === 2 || climb === 0);
      })
      .sort((a, b) => score(b.reading) - score(a.reading))
      .slice(0, space.size === "small" ? MOST_PEAKS : MOST_PEAKS / 2);
    const halfway = peaks.flatMap(({ reading, neighbors }) =>
      neighbors.map((neighbor) => space.between(reading.point, neighbor.point, 0.5)[0]),
    );
    await space.study.map(halfway, (setting) => line.scan([setting], FINE, ROUGH));
  }
}
