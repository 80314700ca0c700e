import { describe, expect, test } from "vitest";
import { DAY, MINUTE, SECOND } from "../../src/support/clock.ts";
import { advice, cast, drafted, JUDGING, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

describe.each([-10, 10])("a clock step of %i minutes", (minutes) => {
  test("delays no reply", async () => {
    const w = new VirtualWorld({ script: cast({ draft: drafted("好了。") }) });
    for (let asked = 0; asked < 6; asked++) await w.say("多少钱", 2);
    w.clockErrorMs = minutes * MINUTE;
    expect(await w.ask("多少钱", 2)).toContain("好了");
  });

  test("is not blamed on the advisor, nor counted as work", async () => {
    const doubao = (_, nth) =>
      nth === 1 ? { text: [advice("doubao"), "。", "。"], paceMs: 15 * SECOND } : advice("doubao");
    const w = new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), doubao }) });
    const id = await w.say("图片怎样才能出现在群里");
    w.clockErrorMs = minutes * MINUTE;
    await w.pass(60);
    expect(w.bodies(id, "consultation")).toMatchObject([{ advisor: "doubao", status: "completed" }]);
    for (const ms of [w.bodies(id, "consultation")[0].duration_ms, w.task(id).state.workedMs]) {
      expect(ms).toBeGreaterThanOrEqual(45 * SECOND);
      expect(ms).toBeLessThanOrEqual(65 * SECOND);
    }
  });
});

test.each([
  ["while it runs", 10 * MINUTE, false],
  ["between two starts", 365 * DAY, true],
])("a clock set back %s keeps no advisor out for longer", async (_, ms, restarts) => {
  const w = new VirtualWorld({ script: cast({}) });
  const status = async () =>
    (await w.bot.services.roster.availability("en", "standard")).find(({ id }) => id === "doubao").status;
  await w.bot.services.shared.noteOutcome({ advisor: "doubao", status: "rate_limited" });
  expect(await status()).toBe("rate_limited");
  w.clockErrorMs = -ms;
  if (restarts) await w.crash();
  else expect(await status()).toBe("rate_limited");
  await w.pass(61);
  expect(await status()).toBe("available");
});

test("a question that is sent again minutes after a crash is the same question", async () => {
  const doubao = (_, nth) => (nth === 1 ? { text: "先", end: "hang" } : advice("doubao"));
  const w = new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), doubao }) });
  await w.say("图片怎样才能出现在群里");
  w.clockErrorMs = 2 * MINUTE;
  await w.crash();
  await w.pass(10);
  const [first, again] = w.models.callsTo("doubao");
  expect(again.prompt).toBe(first.prompt);
});
