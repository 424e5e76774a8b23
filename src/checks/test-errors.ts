// For tests: holds some faulty games to their errors, however each is run.
import { describe, expect, test } from "vitest";
import * as library from "../index.js";
import { WAYS } from "./test-brawl.js";
import { faultOf, imported, loaded } from "./test-games.js";

/** `when` says that a script's own import can't show it. */
type FaultyGame = [name: string, source: string, message: RegExp, when?: "loaded"];

export function testErrors(fault: string, games: FaultyGame[]): void {
  describe.each(Object.entries(WAYS))(`${fault} is an error at its line, from %s`, (way, run) => {
    // They all come down to the same checks, so the other ways take a sample.
    test.each(games.filter((_, index) => way === "odds" || index % 4 === way.length % 4))(
      "%s",
      async (...[, source, message]) => {
        const found = await faultOf(async () => run(await loaded(library, source)));
        expect(found).toEqual({ message: expect.stringMatching(message), isAtMark: true });
      },
    );
  });

  test.each(games.filter(([, , , when]) => when !== "loaded"))(
    "%s is an error in a game that a script imported",
    async (...[, source, message]) => {
      expect((await faultOf(() => WAYS.simulate(imported(library, source))))?.message).toMatch(message);
    },
  );
}
