import { afterAll, describe, expect, test } from "vitest";
import { MINUTE } from "../../src/support/clock.ts";
import { type Outcome, Pool } from "./pool.ts";
import { SCENARIOS, storyOf } from "./story.ts";

const SEEDS = 200;

const pool = new Pool(2);
afterAll(() => pool.close());

const broken = (outcomes: Outcome[]) =>
  [...new Set(outcomes.flatMap(({ violations }) => violations.map(({ invariant }) => invariant)))].sort();

describe("the simulation", { timeout: 10 * MINUTE }, () => {
  test(`every invariant holds in ${SEEDS} seeds`, async () => {
    const seeds = Array.from({ length: SEEDS }, (_, index) => index + 1);
    const outcomes = await Promise.all(seeds.map((seed) => pool.run({ story: storyOf(seed) })));
    const failures = outcomes.flatMap(({ violations }, index) =>
      violations.map(
        ({ invariant, detail }) => `npm run simulate -- --replay ${seeds[index]}: ${invariant}: ${detail}`,
      ),
    );
    expect(failures).toEqual([]);
    // Stories that all failed early would hold too.
    const endings = outcomes.flatMap((outcome) => outcome.endings);
    expect(new Set(endings)).toEqual(new Set(["done", "cancelled", "expired", "failed"]));
    expect(endings.filter((ending) => ending === "done").length).toBeGreaterThan(endings.length / 2);
    expect(outcomes.filter(({ schedules }) => schedules > 0).length).toBeGreaterThan(SEEDS / 10);
  });

  test("a seed replays exactly, whatever ran before it", async () => {
    const digests = (seeds) =>
      Promise.all(seeds.map(async (seed) => (await pool.run({ story: storyOf(seed) })).digest));
    const first = await digests([1, 2, 3, 4, 5]);
    expect((await digests([5, 4, 3, 2, 1])).reverse()).toEqual(first);
    expect(new Set(first).size).toBe(5);
  });

  test.each(["picture", "approval", "consultation"])("%s ends done after a crash at any step", async (name) => {
    const outcomes = await pool.sweep(SCENARIOS[name], ["before", "after"]);
    const amiss = outcomes.filter(
      ({ violations, deaths, endings }) => violations.length > 0 || deaths !== 1 || String(endings) !== "done",
    );
    expect(amiss).toEqual([]);
  });

  test.each([
    ["approval", "done"],
    ["expiry", "expired"],
  ])("%s ends %s after a disk that fills at any step", async (name, ending) => {
    const outcomes = await pool.sweep(SCENARIOS[name], ["full"]);
    expect(outcomes.filter(({ violations, endings }) => violations.length > 0 || String(endings) !== ending)).toEqual(
      [],
    );
  });

  test.each([
    ["unrecordedStart", "no side effect is repeated"],
    ["earlyAck", "every message has one answer"],
    ["unsentForgotten", "nothing is left unfinished"],
  ] as const)("the planted bug %s shows only in a crash, and breaks: %s", async (bug, invariant) => {
    expect(broken([await pool.run({ story: SCENARIOS.picture, bug })])).toEqual([]);
    expect(broken(await pool.sweep(SCENARIOS.picture, ["before"], bug))).toContain(invariant);
  });

  test.each([
    ["reminder", ["before", "after", "full"]],
    ["digest", ["after"]],
  ])("a %s runs once for each due time, whatever step is hit by: %s", async (name, blows) => {
    const outcomes = await pool.sweep(SCENARIOS[name], blows);
    expect(outcomes.filter(({ violations, schedules }) => violations.length > 0 || schedules !== 1)).toEqual([]);
  });

  test.each([
    ["lateReminder", "ran 0 times"],
    ["lateAdvance", "ran 2 times"],
  ] as const)("the planted bug %s shows only in a crash, when a reminder %s", async (bug, detail) => {
    expect(broken([await pool.run({ story: SCENARIOS.reminder, bug })])).toEqual([]);
    const outcomes = await pool.sweep(SCENARIOS.reminder, ["before"], bug);
    expect(outcomes.flatMap(({ violations }) => violations)).toContainEqual({
      invariant: "each due time runs once",
      detail: expect.stringContaining(detail),
    });
  });

  test.each([
    ["lateMarker", "markers are in order"],
    ["blankConclusion", "no record is refused"],
  ] as const)("the planted bug %s breaks: %s", async (bug, invariant) => {
    expect(broken([await pool.run({ story: SCENARIOS.consultation, bug })])).toContain(invariant);
  });
});
