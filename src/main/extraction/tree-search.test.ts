import * as fc from "fast-check";
import { expect, test } from "vitest";
import { searchTrees } from "./tree-search.ts";

// A tree is its list of branches; every node can also stop, for nothing.
const treeOf = (depth) =>
  depth === 0
    ? fc.constant([])
    : fc.array(
        fc.record({
          reward: fc.integer({ min: -4, max: 4 }).map((quarters) => quarters / 4),
          weight: fc.integer({ min: 1, max: 5 }),
          tree: treeOf(depth - 1),
        }),
        { maxLength: 3 },
      );

const policy = {
  expand: async (trees) =>
    trees.map((tree) => {
      const total = tree.reduce((sum, { weight }) => sum + weight, 1);
      const actions = tree.map(({ reward, weight }, move) => ({ move, reward, prior: weight / total }));
      return { actions: [{ prior: 1 / total, reward: 0 }, ...actions], value: 0 };
    }),
  next: (tree, move) => tree[move].tree,
};

const bruteForce = (tree) => Math.max(0, ...tree.map((branch) => branch.reward + bruteForce(branch.tree)));
const returnOf = (choices) => choices.reduce((sum, { chosen }) => sum + chosen.reward, 0);

test("with enough plays, the search finds what brute force finds", async () => {
  const property = fc.property(fc.array(treeOf(3), { minLength: 1, maxLength: 4 }), async (trees) => {
    const choices = await searchTrees(policy, trees, { waves: 1500, parallel: 3, exploration: 4 });
    expect(choices.map(returnOf)).toEqual(trees.map(bruteForce));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("it takes a loss, against the prior, for a larger gain behind it", async () => {
  const tree = [
    { reward: 0.25, weight: 5, tree: [] },
    { reward: -0.25, weight: 1, tree: [{ reward: 1, weight: 1, tree: [] }] },
  ];
  const [choices] = await searchTrees(policy, [tree], { waves: 300, parallel: 2, exploration: 4 });
  expect(choices.map(({ chosen }) => chosen.move)).toEqual([1, 0, undefined]);
});

test("the most visited action is chosen, and a tree's result does not depend on the others in its batch", async () => {
  const budget = { waves: 3, parallel: 3, exploration: 2 };
  const property = fc.property(treeOf(3), treeOf(3), async (tree, other) => {
    const [[alone], [, batched]] = [
      await searchTrees(policy, [tree], budget),
      await searchTrees(policy, [other, tree], budget),
    ];
    expect(batched).toEqual(alone);
    expect(alone[0].outcomes.reduce((sum, { visits }) => sum + visits, 0)).toBe(9);
    for (const { chosen, outcomes } of alone)
      expect(chosen.visits).toBe(Math.max(...outcomes.map(({ visits }) => visits)));
  });
  await fc.assert(property, { seed: 2 });
});

test("the leaves of all trees are expanded together", async () => {
  const sizes = [];
  const counting = { ...policy, expand: (trees) => (sizes.push(trees.length), policy.expand(trees)) };
  const tree = [1, 1].map((weight) => ({ reward: 1, weight, tree: [] }));
  await searchTrees(counting, [tree, tree, tree], { waves: 1, parallel: 3, exploration: 2 });
  expect(sizes).toEqual([3, 6]);
});
