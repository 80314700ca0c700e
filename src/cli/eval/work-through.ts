import { forgetTask } from "../../assistant/actions/end.ts";
import { TaskHandle } from "../../assistant/task/handle.ts";
import { sleep } from "../../support/clock.ts";
import type { Evaluated } from "./assemble.ts";
import type { Brake } from "./brake.ts";
import type { Entry } from "./entry.ts";
import type { Marker } from "./mark.ts";

const LOOK_EVERY_MS = 20;

/** A bad key or an outage fails every question alike, and the rest of the file would tell nothing new. */
export const FAILURES_IN_A_ROW = 3;

export interface Progress {
  /** The entry's task has entered a phase, or its marking has begun. */
  working(entry: Entry, step: string): void;
  finished(entry: Entry): void;
}

export interface Workers {
  evaluated: Evaluated;
  marker: Marker;
  brake: Brake;
  progress: Progress;
}

async function answer(entry: Entry, { evaluated, brake, progress }: Workers): Promise<void> {
  const { clock } = evaluated.services;
  const began = clock.monotonic();
  entry.ask();
  let shown: string | undefined;
  while (entry.isUnderWay) {
    const phase = entry.handle?.state.phase;
    if (phase && phase !== shown) progress.working(entry, phase);
    shown = phase;
    if (!(await sleep(clock, LOOK_EVERY_MS, brake.signal))) break;
  }
  entry.addTime(clock.monotonic() - began);
}

/** The engine takes up every stored task, and one left by another file would be paid for and never reported. */
function dropOthersUnderWay({ services }: Evaluated, entries: Entry[]): void {
  const own = new Set(entries.map(({ chat }) => chat));
  for (const task of services.tasks.withWork().filter(({ chat }) => !own.has(chat)))
    services.db.transaction(() => forgetTask(new TaskHandle(services, task)));
}

/** One question at a time: its time is then its own, and the vendors' rate limits are left to the team's bot. */
export async function workThrough(entries: Entry[], workers: Workers): Promise<void> {
  const { evaluated, marker, brake, progress } = workers;
  const open = entries
    .filter((entry) => entry.needsAsking || entry.answersToMark.length > 0)
    .map((entry) => ({ entry, rank: entry.isUnderWay ? 0 : entry.outcome && entry.needsAsking ? 2 : 1 }))
    // Those that failed before come last, so that a few which always fail cannot hold up the others.
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
  if (open.length === 0 || !brake.allowsMore()) return;
  dropOthersUnderWay(evaluated, entries);
  evaluated.engine.start();
  let failures = 0;
  for (const entry of open) {
    if (!brake.allowsMore()) return;
    if (entry.needsAsking) await answer(entry, workers);
    for (const text of entry.answersToMark) {
      if (!brake.allowsMore()) return;
      progress.working(entry, "mark");
      await entry.mark(text, marker, brake.signal);
    }
    if (brake.signal.aborted) return;
    progress.finished(entry);
    failures = entry.outcome?.draft === undefined ? failures + 1 : 0;
    if (failures >= FAILURES_IN_A_ROW && entry !== open.at(-1)) brake.stop("failing");
  }
}
