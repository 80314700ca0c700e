import { expect, test } from "vitest";
import { citationsIn } from "../../src/assistant/context/citations.ts";
import { cardsOf, renderCards } from "../../src/feishu/cards/render.ts";
import { forOneSlice } from "../../src/support/gradual.ts";

test.each(["a\n", "`a", "|a|\n|-|\n\n"])(
  "a long answer of %j is laid out in many slices, to the same cards",
  (unit) => {
    const view = { blocks: [{ kind: "markdown" as const, text: unit.repeat(80_000 / unit.length) }] };
    let now = 0;
    const clock = { monotonic: () => (now += 30) };
    const work = cardsOf(view);
    let [cards, slices] = [undefined, 0];
    for (; !cards; slices++) cards = forOneSlice(work, clock);
    expect(slices).toBeGreaterThan(2);
    expect(cards).toEqual(renderCards(view));
  },
);

test("citations cannot name numbers without end", () => {
  expect(citationsIn("[1-999] [2-4]")).toEqual([[], [2, 3, 4]]);
  expect(citationsIn("[1]".repeat(5000))).toHaveLength(1000);
});
