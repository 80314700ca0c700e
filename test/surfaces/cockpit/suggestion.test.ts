import { expect, test } from "vitest";
import { suggestionFor } from "../../../src/surfaces/cockpit/suggestion.ts";

const rated = (confidence: number | null, wrong: number, right: number) => [
  { confidence, rating: "not_solved", count: wrong },
  { confidence, rating: "upheld", count: right },
];
const doubted = (correct: number, keep: number, trigger = "low_confidence") => [
  { trigger, verdict: "correct", count: correct },
  { trigger, verdict: "keep", count: keep },
  { trigger, verdict: "undecided", count: 100 },
];
const advised = (count: number) => [{ trigger: "low_confidence", status: "completed", count }];

test.each([
  ["too few, though all wrong", 0.5, rated(0.55, 19, 0), [], undefined],
  ["half wrong, which chance could do", 0.5, rated(0.55, 10, 10), [], undefined],
  ["clearly over a third wrong", 0.5, rated(0.55, 11, 9), [], "raise 0.6"],
  ["the nearest tenth with enough answers below it", 0.5, [...rated(0.5, 9, 0), ...rated(0.7, 9, 2)], [], "raise 0.8"],
  ["wrong below the line, or with no confidence", 0.75, [...rated(0.72, 50, 0), ...rated(null, 50, 0)], [], undefined],
  ["surer answers fare no better", 0.5, [...rated(0.6, 30, 10), ...rated(0.95, 30, 10)], [], undefined],
  ["only the surest are wrong", 0.5, rated(0.95, 50, 0), [], undefined],
  ["asking changed nothing in 34", 0.75, [], doubted(0, 34), undefined],
  ["asking changed nothing in 35", 0.75, [], doubted(0, 35), "lower 0.7"],
  ["another trigger changed nothing", 0.5, [], doubted(0, 99, "high_stakes"), undefined],
  ["there is no tenth below", 0.1, [], doubted(0, 99), undefined],
  ["the figures point both ways", 0.5, rated(0.55, 20, 0), doubted(0, 99), undefined],
])("%s", (_, threshold, ratings, verdicts, expected) => {
  const suggestion = suggestionFor({ ratings, verdicts, triggers: advised(99) }, threshold);
  expect(suggestion && `${suggestion.move} ${suggestion.to}`).toBe(expected);
});

test("drafts that were kept for want of advice are no reason to ask less", () => {
  expect(suggestionFor({ ratings: [], verdicts: doubted(0, 99), triggers: advised(10) }, 0.5)).toBeUndefined();
});
