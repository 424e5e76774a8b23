import fc from "fast-check";
import { expect, test } from "vitest";
import { play } from "../../../evaluate/play.js";
import { zombie } from "../../../games/index.js";
import { siegeScript } from "./siege.js";
import { abridge, PEOPLE_SHOWN } from "./siege-cue.js";

/** Every picture of one game, and how the game itself says that it ended. */
async function watch(rules, seed) {
  const pictures = [];
  const screen = {
    beginGame: (start) => void pictures.push(siegeScript.opening(start.rules)),
    say(text, cue, voice) {
      const event = { kind: "line", line: { text, voice, tone: cue?.tone }, cue: cue?.event && abridge(cue) };
      pictures.push(siegeScript.next(pictures.at(-1), event));
    },
  };
  const { games } = await play(zombie, { rules, seed, screen, setup: false, strategy: "random" });
  return { pictures, ...games[0] };
}

test("under any rules, the pictures keep count of the living and the dead, and end as the game does", async () => {
  const anyRules = fc.record({
    people: fc.integer({ min: 1, max: 30 }),
    nights: fc.integer({ min: 1, max: 4 }),
    ammo: fc.integer({ min: 0, max: 8 }),
    food: fc.integer({ min: 0, max: 70 }),
    hordeMin: fc.constant(0),
    hordeMax: fc.integer({ min: 0, max: 8 }),
    gunHit: fc.constantFrom(0, 0.7, 1),
    scavenging: fc.boolean(),
  });
  const law = fc.asyncProperty(anyRules, fc.nat(), async (rules, seed) => {
    const { pictures, outcome, measures } = await watch(rules, seed);
    for (const { now, fallen, isNight } of pictures) {
      const ids = [...now.line, ...fallen].map(({ id }) => id);
      expect(new Set(ids).size).toBe(ids.length);
      expect(ids.length).toBeGreaterThanOrEqual(Math.min(rules.people, PEOPLE_SHOWN));
      if (now.event === "attack") expect(isNight).toBe(true);
      if (now.event === "meal") expect(isNight).toBe(false);
    }
    const { survivors, zombiesKilled } = measures;
    expect(pictures.at(-1).now).toMatchObject({ event: "end", outcome, alive: survivors, killed: zombiesKilled });
  });
  await fc.assert(law, { seed: 1 });
});

test("those who get no food stay in the picture through the meal, and then fall together", async () => {
  const { pictures } = await watch({ people: 5, food: 2 }, 1);
  const at = (event) => pictures.find(({ now }) => now.event === event);
  expect(at("meal").now.alive).toBe(5);
  expect(at("starved").fallen.map(({ name }) => name)).toEqual(["Cleo", "Dev", "Elena"]);
});
