import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/support/clock.ts";
import { CHAT, openDesk } from "../reasoning/desk.ts";

const CALL = { provider: "ash", model: "ash-1", inputTokens: 100, outputTokens: 10, purpose: "draft" };

test("spend is summed by Beijing day, for everyone, a person, a chat and a task", async () => {
  const { shared, clock } = openDesk();
  await shared.addSpend({ ...CALL, yuan: 0.5, chat: CHAT.chat, user: "ou_1", task: "t-1" });
  await shared.addSpend({ ...CALL, chat: CHAT.chat, user: "ou_1", task: "t-1" });
  await shared.addSpend({ ...CALL, yuan: 2, chat: "oc_other", user: "ou_2", task: "t-2" });
  await shared.addSpend({ ...CALL, yuan: 0.25, model: "ash-2", purpose: "peer" });
  await clock.advance(14 * HOUR - 1);
  expect(await shared.spentToday("ou_1")).toEqual({ total: 2.75, user: 0.5 });
  await clock.advance(1);
  expect(await shared.spentToday("ou_1")).toEqual({ total: 0, user: 0 });
  const ours = { calls: 2, unpricedCalls: 1, estimatedCalls: 0, inputTokens: 200, outputTokens: 20, yuan: 0.5 };
  expect(await shared.usageOfTask("t-1")).toEqual(ours);
  expect(await shared.usage(CHAT, 2)).toEqual([{ day: "2026-12-01", provider: "ash", model: "ash-1", ...ours }]);
  expect((await shared.usage("operator", 2)).map(({ yuan }) => yuan)).toEqual([2.5, 0.25]);
  expect(await shared.usage("operator", 1)).toEqual([]);
});

test("a task is listed from its first record, with its first assessment and its newest standing", async () => {
  const { shared, assess, plan, conclude, validate, write, clock } = openDesk();
  const entry = { task: "t-1", ...CHAT, asker: "ou_1", startedAt: clock.now(), words: "how long?" };
  await shared.noteTask({ ...entry, status: "running", outcome: "working" });
  expect([await shared.latestTask(), (await shared.tasks({ limit: 9 })).tasks]).toEqual([undefined, []]);
  write({ kind: "attempt", attempt: "fetch the URL", observed_failure: "403" }, { task: "t-1" });
  const first = conclude(assess({ confidence_score: 0.35, triggers: ["low_confidence"] })).id;
  plan(assess({ subject: "second round", follows: "t-1:2" }));
  validate(first, "fail");
  await shared.noteTask({ ...entry, status: "done", outcome: "not_solved" });
  expect((await shared.tasks({ limit: 9 })).tasks).toEqual([
    {
      task: "t-1",
      chat: CHAT.chat,
      startedAt: clock.now(),
      subject: "cache lifetime",
      standing: "planned",
      triggers: ["low_confidence"],
      confidence: 0.35,
      status: "done",
    },
  ]);
});

test("paging skips and repeats nothing while tasks are written to", async () => {
  const { shared, assess } = openDesk();
  for (const task of ["a", "b", "c", "d"]) assess({}, { task });
  const first = await shared.tasks({ limit: 2 });
  for (const task of ["e", "a"]) assess({}, { task });
  const second = await shared.tasks({ cursor: first.next, limit: 2 });
  expect([...first.tasks, ...second.tasks].map(({ task }) => task)).toEqual(["d", "c", "b", "a"]);
  expect([second.next, await shared.latestTask()]).toEqual([undefined, "a"]);
});

test("statistics count consultations, tasks, and of their answers only the rated", async () => {
  const { shared, assess, plan, consult, conclude, validate, clock } = openDesk();
  const sure = assess({ confidence_score: 1 });
  validate(conclude(sure).id);
  await clock.advance(DAY);
  const doubt = assess(
    { confidence_score: 0.3, follows: sure, triggers: ["user_challenge", "low_confidence"] },
    { task: "t-2" },
  );
  const { id } = plan(doubt);
  const consultations = [consult(id, "ash", "completed", { duration_ms: 1500 })];
  consult(id, "birch", "timeout");
  validate(conclude(doubt, { consultations }).id);
  validate("t-1:2");
  assess({}, { task: "t-3" });
  const statistics = await shared.statistics(2);
  expect(statistics.tasks).toBe(3);
  expect(statistics.ratings).toEqual([
    { confidence: 0.3, rating: "solved", count: 1 },
    { confidence: 1, rating: "solved", count: 1 },
  ]);
  expect(statistics.advisors).toEqual([
    { advisor: "ash", status: "completed", count: 1, timed: 1, totalMs: 1500 },
    { advisor: "birch", status: "timeout", count: 1, timed: 0, totalMs: 0 },
  ]);
  expect(statistics.triggers).toHaveLength(4);
  expect((await shared.statistics(1)).ratings).toHaveLength(1);
});

test("an incident opens once until it is closed", async () => {
  const { shared } = openDesk();
  expect(await Promise.all(["arrears", "arrears", "quota"].map((key) => shared.openIncident(key)))).toEqual([
    true,
    false,
    true,
  ]);
  await shared.closeIncident("arrears");
  expect([await shared.openIncident("arrears"), await shared.openIncident("quota")]).toEqual([true, false]);
});
