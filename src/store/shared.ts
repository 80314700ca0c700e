import { eq } from "drizzle-orm";
import { type AdvisorHealth, type AdvisorOutcome, faultOf, healthAfter, setBack } from "../reasoning/health.ts";
import type { RecordNote } from "../reasoning/note.ts";
import { type Claim, lackOfRoom, type NoRoom } from "../settings/budget.ts";
import { type Clock, SECOND } from "../support/clock.ts";
import { BEIJING, daysAgo } from "../support/time-zone.ts";
import { type Database, type Scope, unsynced } from "./database.ts";
import { exclusively } from "./exclusively.ts";
import { given, prepared, preparedInsert } from "./prepared.ts";
import { advisorHealth, incidents } from "./schema/shared.ts";
import { allFaults, type CallNote, detachFaults, type LastFault, noteCall } from "./shared-faults.ts";
import { forgetRating, noteRating } from "./shared-ratings.ts";
import { Reservations } from "./shared-reservations.ts";
import {
  addSpend,
  type DailyUsage,
  type Outlay,
  type SpendEntry,
  spentByPeopleOn,
  spentOn,
  type Usage,
  usageOfTask,
  usageSince,
} from "./shared-spend.ts";
import { type Statistics, statisticsSince, tallyConsultation, tallyVerdict } from "./shared-statistics.ts";
import * as index from "./shared-tasks.ts";
import { type Totals, totalsOf } from "./shared-totals.ts";
import { createSignOuts, type SignOuts } from "./sign-outs.ts";
import { dropSpendOf, dropStraySpend } from "./spend-pruning.ts";
import { createTaskSearch, type TaskSearch } from "./task-search.ts";

export type { CallNote, LastFault } from "./shared-faults.ts";
export type { DailyUsage, SpendEntry, Usage } from "./shared-spend.ts";
export type { Statistics } from "./shared-statistics.ts";
export type { PageRequest, TaskPage, TaskSummary } from "./shared-tasks.ts";

const FORGIVEN = {
  auth_failed: { authFailedAt: 0 },
  needs_human: { neededHumanAt: 0 },
  error: { failuresInARow: 0 },
} satisfies Record<string, Partial<AdvisorHealth>>;

/** What all chats have in common. It may lag, and on Workers it is another object: only plain data goes in and out. */
export interface Shared extends TaskSearch, SignOuts {
  health(): Promise<AdvisorHealth[]>;
  /** For an exchange that leaves no record. A recorded consultation is noted by the writer. */
  noteOutcome(outcome: AdvisorOutcome): Promise<void>;
  /** Ends the rest that `status` began, for one advisor or for all. */
  forgive(advisor: string | undefined, status: keyof typeof FORGIVEN): Promise<void>;
  /** Keeps a fault until the callee's next success, which otherwise writes nothing. `noteOutcome` does this too. */
  noteCall(note: CallNote): Promise<void>;
  lastFaults(): Promise<LastFault[]>;

  /** Sets money aside for a call, or says why there is no room for it. */
  reserve(id: string, claim: Claim): Promise<NoRoom | undefined>;
  /** For a call that is still under way. It also restores a reservation that was lost. */
  renewReservation(id: string, claim: Claim): Promise<void>;
  /** Call it after the `addSpend` of the same call. */
  releaseReservation(id: string): Promise<void>;
  addSpend(entry: SpendEntry): Promise<void>;
  /** In yuan, since midnight in the bot's zone. */
  spentToday(user: string): Promise<{ total: number; user: number }>;
  outlay(): Promise<Outlay>;
  /** A row for each day and model over the last `days` days, today included; oldest first. */
  usage(scope: Scope, days: number): Promise<DailyUsage[]>;
  usageOfTask(task: string): Promise<Usage>;
  /** Deletes the rows of its single calls. The daily sums stay. */
  dropSpendOf(task: string): Promise<void>;
  /** The same for some old calls of no known task. False once there were none. */
  dropStraySpend(before: number): Promise<boolean>;

  noteRecord(note: RecordNote): Promise<void>;
  noteTask(entry: index.TaskEntry): Promise<void>;
  staleTasks(page: index.PageRequest): Promise<index.StaleTask[]>;
  /** `entries` are what their chats say of those tasks. */
  refreshTasks(stale: index.StaleTask[], entries: index.TaskEntry[]): Promise<void>;
  forgetTask(task: string, chat: string): Promise<void>;
  /** Also finds a task that has a status but no record yet, which the next two leave out. */
  task(task: string): Promise<index.TaskSummary | undefined>;
  /** The task most recently written to. */
  latestTask(): Promise<string | undefined>;
  /** Newest first. */
  tasks(page: index.PageRequest): Promise<index.TaskPage>;
  statistics(days: number): Promise<Statistics>;
  /** Since the beginning. It reads the daily sums, and no task or record. */
  totals(): Promise<Totals>;

  /** True only if it was not already open. */
  openIncident(key: string): Promise<boolean>;
  closeIncident(key: string): Promise<void>;
}

const allHealth = prepared((db) => db.select().from(advisorHealth));
const healthOf = prepared((db) =>
  db
    .select()
    .from(advisorHealth)
    .where(eq(advisorHealth.advisor, given("advisor"))),
);
const storeHealth = preparedInsert(advisorHealth, (db, row) =>
  db.insert(advisorHealth).values(row).onConflictDoUpdate({ target: advisorHealth.advisor, set: row }),
);

/** `timeZone` says when a day of spend begins. The statistics' days are always Beijing's. */
export function createShared({ db, clock }: { db: Database; clock: Clock }, timeZone: string = BEIJING): Shared {
  const firstOf = (days: number, zone = timeZone): string => daysAgo(days - 1, clock.now(), zone);
  const reservations = new Reservations(clock);

  const offsetNow = (): number => clock.now() - clock.monotonic();
  let knownOffset = offsetNow();

  /** Cooldowns are stored as times of day, so a step back would lengthen them. A step forward only ends them early. */
  function followClock(): void {
    const offset = offsetNow();
    const backMs = knownOffset - offset;
    if (backMs > SECOND) {
      exclusively(db, () => {
        for (const row of allHealth(db).all()) storeHealth(db, { ...row, ...setBack(row, backMs) });
      });
    }
    knownOffset = offset;
  }

  function noteOutcome(outcome: AdvisorOutcome, task?: string): void {
    followClock();
    const before = healthOf(db).get({ advisor: outcome.advisor });
    storeHealth(db, healthAfter(before, outcome, clock.now()));
    if (outcome.status === "cancelled") return;
    noteCall(db, { role: "advisor", name: outcome.advisor, fault: faultOf(outcome), task }, clock.now());
  }

  return {
    ...createTaskSearch(db, clock),
    ...createSignOuts(db, clock),

    async health() {
      followClock();
      return allHealth(db).all();
    },
    noteOutcome: async (outcome) => exclusively(db, () => noteOutcome(outcome)),
    async forgive(advisor, status) {
      db.update(advisorHealth)
        .set(FORGIVEN[status])
        .where(advisor === undefined ? undefined : eq(advisorHealth.advisor, advisor))
        .run();
    },
    noteCall: async (note) => noteCall(db, note, clock.now()),
    lastFaults: async () => allFaults(db),

    async reserve(id, claim) {
      const { user } = claim;
      const spent = spentOn(db, firstOf(1), user ?? "");
      const noRoom = lackOfRoom(claim, user === undefined ? { total: spent.total } : spent, reservations.amounts(user));
      if (!noRoom && claim.yuan > 0) reservations.hold(id, claim);
      return noRoom;
    },
    renewReservation: async (id, claim) => reservations.hold(id, claim),
    releaseReservation: async (id) => reservations.release(id),
    addSpend: async (entry) => unsynced(db, () => exclusively(db, () => addSpend(db, entry, clock.now(), firstOf(1)))),
    spentToday: async (user) => spentOn(db, firstOf(1), user),
    outlay: async () => ({
      spent: spentOn(db, firstOf(1), "").total,
      held: reservations.amounts(undefined).total,
      people: spentByPeopleOn(db, firstOf(1)),
    }),
    usage: async (scope, days) => usageSince(db, scope, firstOf(days)),
    usageOfTask: async (task) => usageOfTask(db, task),
    dropSpendOf: async (task) => unsynced(db, () => dropSpendOf(db, task)),
    dropStraySpend: async (before) => unsynced(db, () => dropStraySpend(db, before)),

    noteRecord: async (note) =>
      exclusively(db, () => {
        index.noteRecord(db, note, clock.now());
        if (note.rated) noteRating(db, note.rated);
        if (note.verdict) tallyVerdict(db, firstOf(1, BEIJING), note.verdict, note.triggers);
        if (!note.consultation) return;
        noteOutcome(note.consultation, note.task);
        tallyConsultation(db, firstOf(1, BEIJING), note.consultation, note.triggers);
      }),
    noteTask: async (entry) => unsynced(db, () => exclusively(db, () => index.noteTask(db, entry))),
    staleTasks: async (page) => index.staleTasks(db, page),
    refreshTasks: async (stale, entries) =>
      unsynced(db, () => exclusively(db, () => index.refreshTasks(db, stale, entries))),
    async forgetTask(task, chat) {
      index.forgetTask(db, task, chat);
      if (index.findTask(db, task)) return;
      forgetRating(db, task);
      detachFaults(db, task);
    },
    task: async (task) => index.findTask(db, task),
    latestTask: async () => index.lastTouched(db)?.task,
    tasks: async (page) => index.pageOfTasks(db, page),
    statistics: async (days) => statisticsSince(db, firstOf(days, BEIJING)),
    // Three days, because the statistics' days and those of spend may be in different zones.
    totals: async () => totalsOf(db, firstOf(3)),

    openIncident: async (key) =>
      db.insert(incidents).values({ key, openedAt: clock.now() }).onConflictDoNothing().returning().all().length > 0,
    async closeIncident(key) {
      db.delete(incidents).where(eq(incidents.key, key)).run();
    },
  };
}
