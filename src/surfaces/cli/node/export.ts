import { mkdir, readdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { StoredRecord } from "../../../reasoning/records.ts";
import { reportOf } from "../../../reasoning/report.ts";
import type { Archive } from "../../../store/archive.ts";
import type { Schedule } from "../../../store/schedules.ts";

const TASKS_PER_PAGE = 500;
const REPORT = "report.md";
const RECORD_FILE = /^\d{4,}-[a-z]+\.json(\.\d+\.tmp)?$/;
const REPORT_FILE = /^report\.md(\.\d+\.tmp)?$/;

const exportFolder = (home: string): string => resolve(home, "state", "reasoning");

const unless =
  <Value>(codes: string[], otherwise: Value) =>
  (error: NodeJS.ErrnoException): Value => {
    if (codes.includes(error.code ?? "")) return otherwise;
    throw error;
  };

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(unless(["ENOENT", "ENOTDIR"], []));

/** Each task's folder. Windows and macOS take `Cache` and `cache` for one name, so the later task gets `~2`. */
async function foldersOf(archive: Archive): Promise<Map<string, string>> {
  const tasks: string[] = [];
  let cursor: number | undefined;
  do {
    const page = await archive.tasks({ cursor, limit: TASKS_PER_PAGE });
    tasks.push(...page.tasks.map(({ task }) => task));
    cursor = page.next;
  } while (cursor !== undefined);
  const counts = new Map<string, number>();
  return new Map(
    tasks.reverse().map((task) => {
      const folded = task.normalize("NFD").toUpperCase();
      const count = (counts.get(folded) ?? 0) + 1;
      counts.set(folded, count);
      return [count === 1 ? task : `${task}~${count}`, task];
    }),
  );
}

async function writeWhole(path: string, text: string): Promise<void> {
  if ((await readFile(path, "utf8").catch(unless(["ENOENT"], undefined))) === text) return;
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(temporary, text, { mode: 0o600 });
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

async function writeTask(folder: string, records: StoredRecord[]): Promise<void> {
  // Files are numbered because record ids hold a colon, which Windows forbids in file names. The report is written last
  // because it refers to the other files.
  const files = new Map(
    records.map((record, index) => [
      `${String(index + 1).padStart(4, "0")}-${record.body.kind}.json`,
      `${JSON.stringify(record, null, 2)}\n`,
    ]),
  ).set(REPORT, reportOf(records));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const [name, text] of files) await writeWhole(join(folder, name), text);
  const stale = (await namesIn(folder)).filter(
    (name) => !files.has(name) && (RECORD_FILE.test(name) || REPORT_FILE.test(name)),
  );
  for (const name of stale) await rm(join(folder, name), { force: true });
}

/** Removes what an export wrote for a task, and nothing that anyone else put there. False if there was nothing. */
export async function removeExported(home: string, task: string): Promise<boolean> {
  const folder = join(exportFolder(home), task);
  const names = await namesIn(folder);
  const records = names.filter((name) => RECORD_FILE.test(name));
  if (records.length === 0) return false;
  // Record files are deleted last, so that after an interruption the folder is still recognised as an export.
  const reports = names.filter((name) => REPORT_FILE.test(name));
  for (const name of [...reports, ...records]) await rm(join(folder, name), { force: true });
  await rmdir(folder).catch(unless(["ENOTEMPTY", "EEXIST", "ENOENT"], undefined));
  return true;
}

export async function exportRecords(
  archive: Archive,
  home: string,
): Promise<{ folder: string; tasks: number; records: number; removed: number }> {
  const folder = exportFolder(home);
  const done = { folder, tasks: 0, records: 0, removed: 0 };
  const folders = await foldersOf(archive);
  for (const name of await namesIn(folder)) {
    if (!folders.has(name) && (await removeExported(home, name))) done.removed++;
  }
  for (const [name, task] of folders) {
    const records = await archive.ofTask(task);
    if (records.length > 0) {
      await writeTask(join(folder, name), records);
      done.tasks++;
      done.records += records.length;
    } else if (await removeExported(home, name)) done.removed++;
  }
  return done;
}

const exported = (schedule: Schedule): object => {
  const { id, chat, author, kind, text, cron, status } = schedule;
  return {
    ...{ id, chat, author, kind, text, cron, status },
    time_zone: schedule.timeZone,
    created_at: new Date(schedule.createdAt).toISOString(),
    due_at: new Date(schedule.dueAt).toISOString(),
  };
};

/** Returns the file's path. With no schedules there is no file. */
export async function exportSchedules(schedules: Schedule[], home: string): Promise<string | undefined> {
  // Beside the tasks' folders, since any name among them could be a task's.
  const path = join(dirname(exportFolder(home)), "schedules.json");
  if (schedules.length === 0) return void (await rm(path, { force: true }));
  await writeWhole(path, `${JSON.stringify(schedules.map(exported), null, 2)}\n`);
  return path;
}
