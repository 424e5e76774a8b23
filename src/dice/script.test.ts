import fc from "fast-check";
import { expect, test } from "vitest";
import { DrawTables } from "./draw-tables.js";
import { ReplayDice } from "./replay-dice.js";
import { Script } from "./script.js";
import { branchAt, fixedRandom, naturally } from "./steering.js";

/** A tree of draws is a list of subtrees, and a leaf is an empty list. */
const trees = fc.letrec((tie) => ({
  tree: fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(tie("tree"), { minLength: 1, maxLength: 3 })),
})).tree;

const leavesOf = (tree) =>
  tree.length === 0 ? [[]] : tree.flatMap((subtree, branch) => leavesOf(subtree).map((path) => [branch, ...path]));

test("a script takes every path of any tree once, in order", () => {
  fc.assert(
    fc.property(trees, (tree) => {
      const [script, paths, leaves] = [new Script(), [], leavesOf(tree)];
      do {
        for (let [node, depth] = [tree, 0]; node.length > 0; depth++) {
          node = node[depth < script.length ? script.follow(depth, node.length) : script.extend(node.length)];
        }
        paths.push(script.path());
      } while (script.advance() && paths.length <= leaves.length);
      expect(paths).toEqual(leaves);
    }),
    { seed: 1 },
  );
});

test("a draw that has changed its size is refused", () => {
  const script = new Script();
  script.extend(6);
  expect(() => script.follow(0, 8)).toThrow(/drew different dice/);
});

test("a path that stops short of its script is refused", () => {
  const dice = new ReplayDice(new DrawTables());
  dice.between(1, 6);
  dice.advance();
  expect(() => dice.advance()).toThrow(/drew different dice/);
});

test.each([false, true])("the paths of replay dice have their true chances (sampling tables: %s)", (isSampling) => {
  const dice = new ReplayDice(new DrawTables(isSampling));
  let [total, mean] = [0, 0];
  do {
    const damage = dice.chance(0.3) ? dice.pool(2, 4)[0] + dice.roll("2d3") : dice.pick([1, 9, 5], [3, 0, 1]);
    total += dice.weight;
    mean += dice.weight * damage;
  } while (dice.advance());
  // The higher of two d4 averages 25/8.
  expect([total, mean]).toEqual([expect.closeTo(1, 12), expect.closeTo(0.3 * (25 / 8 + 4) + 0.7 * 2, 12)]);
});

test("equal options of a pick are one path, and only those that no code could tell apart", () => {
  const dice = new ReplayDice(new DrawTables());
  const pathsOf = (options, weights?) => {
    const paths = [];
    dice.reset();
    do paths.push([dice.pick(options, weights), dice.weight]);
    while (dice.advance());
    return paths;
  };
  expect(pathsOf(["a", "b", "a", "a"]).join(" ")).toBe("a,0.75 b,0.25");
  expect(pathsOf(["a", "b", "a", "b"], [0, 1, 2, 5]).join(" ")).toBe("b,0.75 a,0.25");
  expect(pathsOf([0, -0, "0", {}, {}])).toHaveLength(5);
});

test("sampling tables roll what is too large to list", () => {
  const dice = new ReplayDice(new DrawTables(true));
  dice.reset(naturally(fixedRandom(0)));
  // Within five standard deviations.
  expect(Math.abs(dice.roll("10000d1000") - 5_005_000)).toBeLessThan(145_000);
  expect(Math.abs(dice.pool(1000, 100).reduce((a, b) => a + b) - 50_500)).toBeLessThan(4600);
});

test("a number falls in the branch whose chance covers it, and never in one with none", () => {
  expect([0, 0.24, 0.25, 0.99].map((spot) => branchAt(spot, 4, [0, 0.25, 0, 0.75]))).toEqual([1, 1, 3, 3]);
  expect([0, 0.34, 0.99].map((spot) => branchAt(spot, 3, undefined))).toEqual([0, 1, 2]);
});
