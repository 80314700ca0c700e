import { expect, test } from "vitest";
import { chanceOfSplit, medianOf } from "../../src/cli/eval/statistics.ts";
import { shareOf } from "../../src/support/share.ts";

test.each([
  [0, 10, [0, 0.2775]],
  [10, 10, [0.7225, 1]],
  [81, 263, [0.2553, 0.3662]],
  [0, 0, null],
])("Wilson's interval for %i of %i", (count, of, interval) => {
  expect(shareOf(count, of).interval).toEqual(interval);
});

test.each([
  [0, 0, 1],
  [5, 0, 2 / 32],
  [0, 6, 2 / 64],
  [8, 2, 112 / 1024],
  [1500, 1500, 1],
])("the chance of %i against %i", (one, other, chance) => {
  expect(chanceOfSplit(one, other)).toBeCloseTo(chance, 8);
});

test("medians", () => {
  expect([[], [10, 9, 100], [4, 1]].map(medianOf)).toEqual([undefined, 10, 2.5]);
});
