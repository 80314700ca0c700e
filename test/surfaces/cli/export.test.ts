import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { statusOf } from "../../../src/reasoning/status.ts";
import { createSchedules } from "../../../src/store/schedules.ts";
import { exportRecords, exportSchedules } from "../../../src/surfaces/cli/node/export.ts";
import { CHAT, openDesk } from "../../reasoning/desk.ts";
import { memoryDatabase } from "../../support/database.ts";
import { temporaryFolder } from "../../support/world.ts";

function setUp() {
  const desk = openDesk();
  const home = temporaryFolder();
  const path = (...parts) => join(home, "state", "reasoning", ...parts);
  const list = (...parts) => readdirSync(path(...parts)).sort();
  return { ...desk, path, list, run: () => exportRecords(desk.archive, home) };
}

it("writes each record and the report, under names that Windows takes", async () => {
  const { assess, plan, book, run, path, list } = setUp();
  plan(assess({}, { task: "缓存" }));
  expect(await run()).toMatchObject({ tasks: 1, records: 2, removed: 0 });
  expect(list("缓存")).toEqual(["0001-assessment.json", "0002-plan.json", "report.md"]);
  const records = book.ofTask(CHAT, "缓存");
  expect(JSON.parse(readFileSync(path("缓存", "0002-plan.json"), "utf8"))).toEqual(records[1]);
  expect(readFileSync(path("缓存", "report.md"), "utf8")).toBe(statusOf(records).report);
});

it("keeps apart tasks whose names differ only in case", async () => {
  const { assess, run, list } = setUp();
  for (const task of ["Cache", "cache"]) assess({}, { task });
  await run();
  expect(list()).toEqual(["Cache", "cache~2"]);
});

it("goes through every page of tasks", async () => {
  const { assess, run, list } = setUp();
  for (let index = 0; index < 501; index++) assess({}, { task: `t-${index}` });
  await run();
  expect(list()).toHaveLength(501);
});

it("removes a forgotten task, and nothing that it did not write", async () => {
  const { assess, book, run, path, list } = setUp();
  for (const task of ["kept", "gone", "annotated"]) assess({}, { task });
  await run();
  mkdirSync(path("mine"));
  for (const file of ["xiaren.db", "mine/report.md", "annotated/notes.txt"]) writeFileSync(path(file), "mine");
  for (const task of ["gone", "annotated"]) book.forget(CHAT.chat, task);
  expect(await run()).toMatchObject({ tasks: 1, removed: 2 });
  expect(list()).toEqual(["annotated", "kept", "mine", "xiaren.db"]);
  expect([list("annotated"), list("mine")]).toEqual([["notes.txt"], ["report.md"]]);
});

it("keeps nothing of a forgotten task whose name was taken again, or of an interrupted export", async () => {
  const { assess, plan, book, run, path, list } = setUp();
  plan(assess({ subject: "private" }));
  await run();
  writeFileSync(path("t-1", "report.md.99.tmp"), "priv");
  book.forget(CHAT.chat, "t-1");
  assess();
  await run();
  expect(list("t-1")).toEqual(["0001-assessment.json", "report.md"]);
  expect(readFileSync(path("t-1", "0001-assessment.json"), "utf8")).not.toContain("private");
});

it("writes no report over records that it could not write", async () => {
  const { assess, plan, run, path } = setUp();
  plan(assess());
  mkdirSync(path("t-1", "0002-plan.json"), { recursive: true });
  await expect(run()).rejects.toThrow();
  expect(existsSync(path("t-1", "report.md"))).toBe(false);
});

it("writes the schedules, and removes their file with the last one", async () => {
  const { path } = setUp();
  mkdirSync(path(), { recursive: true });
  const schedules = createSchedules(memoryDatabase());
  const told = { chat: "oc_a", author: "ou_a", kind: "reminder", text: "喝水", cron: "0 9 * * *" } as const;
  const rest = { direct: false, language: "zh", madeBy: "t-1", people: [], timeZone: "UTC", createdAt: 0, dueAt: 1000 };
  const { id } = schedules.add({ ...told, ...rest });
  const file = await exportSchedules(schedules.list("operator"), path("..", ".."));
  expect(file).toBe(path("..", "schedules.json"));
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject([{ ...told, id, due_at: "1970-01-01T00:00:01.000Z" }]);
  await exportSchedules([], path("..", ".."));
  expect(existsSync(file)).toBe(false);
});
