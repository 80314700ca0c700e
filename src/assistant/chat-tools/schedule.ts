import { z } from "zod";
import type { NewSchedule } from "../../store/schedules.ts";
import type { MadeSchedule } from "../../store/task-state.ts";
import { DAY, MINUTE } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import { readTime, zoneInWords } from "../../support/time-zone.ts";
import { badArguments, defineTool, type ToolResult } from "../../tools/define-tool.ts";
import type { Tool } from "../../tools/tool.ts";
import { peopleKnownTo } from "../context/people.ts";
import { nextInWords, timeInWords, titleOf, whenOf } from "../schedules/describe.ts";
import { loadCron } from "../schedules/load-cron.ts";
import { SCHEDULE_WORDING } from "../schedules/wording.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { onlyIfAsked } from "./only-if-asked.ts";

const ACTION = "remind them of something, or do something, at a later time or regularly";
const SCHEDULES_PER_TASK = 8;

const input = z.object({
  kind: z.enum(["reminder", "question"]),
  text: z.string().trim().min(1).max(2000).describe("In the user's language, complete in itself, without the timing"),
  at: z.string().optional().describe("Once: 2026-01-31 09:00, local time"),
  cron: z.string().optional().describe("Repeating: five fields, local time. L is a month's last day"),
});
type Input = z.infer<typeof input>;

interface Timing extends Pick<NewSchedule, "dueAt"> {
  cron: string | null;
  ruleInWords: string | null;
  /** The first few, for one that repeats. */
  times: number[];
}

/** The failure is a sentence that says what to change. */
async function timingOf({ task, services }: TaskHandle, asked: Input): Promise<Result<Timing, string>> {
  const { language } = task;
  const { timeZone } = services.settings;
  const { refusal, inZone } = SCHEDULE_WORDING[language];
  const [at, cron] = [asked.at, asked.cron].map((given) => excerpt(services.redact(given ?? "").text, 200));
  if (Boolean(at) === Boolean(cron)) return fail(refusal.whichTime);
  if (cron) {
    const rule = (await loadCron()).readRule(cron, timeZone, services.clock.now(), language);
    if (!rule.ok) return rule;
    const { times, inWords } = rule.value;
    return ok({ dueAt: Math.min(...times), cron: rule.value.cron, ruleInWords: inWords, times });
  }
  const now = services.clock.now();
  const dueAt = readTime(at ?? "", timeZone, "09:00");
  if (dueAt === undefined) return fail(refusal.unreadableTime(at ?? ""));
  const inWords = (time: number): string => timeInWords(time, { timeZone, language });
  // The model is told the time to the minute, so "in half a minute" may be over by now.
  if (dueAt <= now - MINUTE)
    return fail(refusal.past(inWords(dueAt), inZone(inWords(now), zoneInWords(timeZone, language))));
  if (dueAt > now + LIMITS.scheduleYears * 366 * DAY) return fail(refusal.tooFar(inWords(dueAt)));
  return ok({ dueAt, cron: null, ruleInWords: null, times: [] });
}

/** A further try at the same thing takes the place of its refusal. */
function showOnCard(handle: TaskHandle, made: MadeSchedule): void {
  const others = (handle.state.schedules ?? []).filter((other) =>
    "refusal" in other ? other.title !== made.title : !("id" in made && made.id === other.id),
  );
  handle.patch({ schedules: [...others, made] });
}

/** The card says it too, since a model may claim success all the same. */
function refuse(work: PhaseWork, title: string, why: string): ToolResult {
  const refusal = work.say(SCHEDULE_WORDING).refusal.notMade(why);
  showOnCard(work, { title, refusal });
  return badArguments(`${refusal}\nTry again only if the slip was yours: never choose another time for the user.`);
}

/** The same schedule twice is one, so a run that is repeated after a crash adds nothing. */
function keep(work: PhaseWork, wanted: NewSchedule, title: string, times: string[]): ToolResult {
  const { schedules, schedulesChanged } = work.services;
  const { chat, author, kind, text, cron, dueAt, timeZone } = wanted;
  const kept = schedules.list({ chat });
  const madeHere = (work.state.schedules ?? []).flatMap((made) =>
    "id" in made ? (schedules.get({ chat, id: made.id }) ?? []) : [],
  );
  const same = [...kept.filter(({ status }) => status === "active"), ...madeHere].find(
    (one) =>
      one.author === author &&
      one.kind === kind &&
      one.text === text &&
      one.cron === cron &&
      (cron ? one.timeZone === timeZone : one.dueAt === dueAt),
  );
  if (!same && kept.length >= LIMITS.schedulesPerChat)
    return refuse(work, title, work.say(SCHEDULE_WORDING).refusal.full);
  showOnCard(work, { id: (same ?? schedules.add(wanted)).id, title, times });
  schedulesChanged();
  return ok(
    `Scheduled. ${times.join(". ")}\nThe card shows this, with a button to cancel. Confirm it in one sentence.`,
  );
}

async function schedule(work: PhaseWork, asked: Input, run: string): Promise<ToolResult> {
  const { task, services } = work;
  const { chat, language, request } = task;
  const text = services.redact(asked.text).text;
  const title = titleOf({ kind: asked.kind, text, language });
  const timing = await timingOf(work, asked);
  if (!timing.ok) return work.commit(() => refuse(work, title, timing.error));
  const { times: next, ...when } = timing.value;
  // A confirmed call is a task of its own, which knows the names only through the one that proposed it.
  const asking = (request.confirms && work.other(request.quotedTask)) || work;
  const wanted = {
    ...{ chat, language, text, ...when },
    direct: request.direct === true,
    author: task.asker,
    createdAt: services.clock.now(),
    madeBy: task.id,
    kind: asked.kind,
    people: peopleKnownTo(asking).filter((name) => text.includes(name)),
    timeZone: services.settings.timeZone,
  };
  const times = [whenOf(wanted), ...(next.length > 0 ? [nextInWords(next, wanted)] : [])];
  const making = { action: ACTION, most: SCHEDULES_PER_TASK, title, details: times.join("\n") };
  return (await onlyIfAsked(work, run, making)) ?? work.commit(() => keep(work, wanted, title, times));
}

export const SCHEDULE = {
  name: "schedule",
  description:
    "When the user asks for something later or regularly. A reminder mentions them here with the text; a question is put to you here then, such as to sum up the day's talk. They list and cancel with /schedules.",
  effect: "delivers",
  resumes: true,
  input,
} as const;

export const scheduleTool = (work: PhaseWork): Tool =>
  defineTool({ ...SCHEDULE, run: (asked, { run }) => schedule(work, asked, run) });
