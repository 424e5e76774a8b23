import { SeededDice } from "../../dice/seeded-dice.js";
import type { Dial } from "./dial.js";
import type { Point } from "./space.js";

const DRAWS_PER_POINT = 200;
const POSITIONS = 20;

/**
 * Up to `count` round points that the game allows, the same ones every time: some near the starting rules, some
 * anywhere, and many at the dials' ends, where a hopeless game is likeliest to turn.
 */
export function scatter(dials: readonly Dial[], count: number, allows: (point: Point) => boolean): Point[] {
  const dice = new SeededDice(0);
  const points = new Map<string, Point>();
  for (let draw = 0; draw < count * DRAWS_PER_POINT && points.size < count; draw++) {
    const spread = draw % 3 === 0 ? 0.4 : 1;
    const point = dials.map((dial) => {
      const anywhere = Math.max(0, Math.min(1, dice.between(-3, POSITIONS + 3) / POSITIONS));
      const home = dial.position(dial.home);
      return dial.settingAt(home + spread * (anywhere - home), 0.2 / POSITIONS);
    });
    if (allows(point)) points.set(String(point), point);
  }
  return [...points.values()];
}
