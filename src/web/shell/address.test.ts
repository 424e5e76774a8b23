import fc from "fast-check";
import { expect, test } from "vitest";
import { FairfightError } from "../../base/error.js";
import { formatAddress, GAME_IDS, parseAddress, VIEWS } from "./address.js";

const HOME = { view: "play", game: "zombie", rules: {} };

// People keep links, so every later release must read these as they are read here.
test.each([
  ["", HOME],
  ["#balance", { ...HOME, view: "balance" }],
  ["#write", { view: "write", game: "draft", rules: {} }],
  ["#/Balance/Barrel/", { view: "balance", game: "barrel", rules: {} }],
  [
    "#balance/zombie?preset=campaign&seed=7&strategy=careful&set.gunHit=0.8&set.seed=1%2F3&fromALaterRelease=1",
    {
      ...HOME,
      view: "balance",
      preset: "campaign",
      seed: "7",
      strategy: "careful",
      rules: { gunHit: "0.8", seed: "1/3" },
    },
  ],
])("reads the link %j", (link, address) => {
  expect(parseAddress(link, HOME)).toEqual(address);
});

test("any address reads back from its link", () => {
  const text = fc.string({ unit: "grapheme" });
  const addresses = fc.record({
    view: fc.constantFrom("play", "balance"),
    game: fc.constantFrom(...GAME_IDS),
    preset: fc.option(text, { nil: undefined }),
    rules: fc.dictionary(text, text, { noNullPrototype: true }),
  });
  fc.assert(
    fc.property(addresses, (address) => {
      expect(parseAddress(new URL(formatAddress(address), "http://localhost").hash, HOME)).toEqual(address);
    }),
    { seed: 1 },
  );
});

test("any text is an address or a clean error", () => {
  const pieces = fc.array(fc.oneof(fc.constantFrom("#", "/", "?", "&", "=", "%", "play", "duel", "set."), fc.string()));
  fc.assert(
    fc.property(pieces, (link) => {
      try {
        expect(VIEWS).toContain(parseAddress(link.join(""), HOME).view);
      } catch (error) {
        expect(error).toBeInstanceOf(FairfightError);
      }
    }),
    { seed: 1 },
  );
});
