import { z } from "zod";
import type { Person } from "../../chat/events.ts";
import type { NewSchedule, Schedule } from "../../store/schedules.ts";
import { DAY, MINUTE } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import { readTime, zoneInWords } from "../../support/time-zone.ts";
import { defineTool, type ToolResult } from "../../tools/define-tool.ts";
import type { Tool } from "../../tools/tool.ts";
import { peopleKnownTo } from "../context/people.ts";
import { changeable } from "../schedules/cancel.ts";
import { nextInWords, timeInWords, titleOf, whenOf, whomOf } from "../schedules/describe.ts";
import { loadCron } from "../schedules/load-cron.ts";
import { SCHEDULE_WORDING } from "../schedules/wording.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { cancelAndShow, cancelledBy, showOnCard } from "./change-schedules.ts";
import { onlyIfAsked } from "./only-if-asked.ts";
import { peopleNamed } from "./people-named.ts";
import { dropRefusal, refuse } from "./refusals.ts";

const ASKED = {
  action: "remind someone of something, or do something, at a later time or regularly, or to change such a schedule",
  most: 8,
};

const input = z.object({
  kind: z.enum(["reminder", "question"]),
  text: z.string().trim().min(1).max(2000).describe("In the user's language, complete in itself, without the timing"),
  at: z.string().optional().describe("Once: 2026-01-31 09:00, local time"),
  cron: z.string().optional().describe("Repeating: five fields, local time. L is a month's last day"),
  mention: z.array(z.string()).max(20).optional().describe('"me" (default), or names that the user @mentioned'),
  replaces: z.string().trim().optional().describe("The id of a schedule that this changes"),
});
type Input = z.infer<typeof input>;
type Wanted = NewSchedule & Pick<Schedule, "cron" | "ruleInWords" | "reminds">;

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

/** Null stands for the author alone. The failure is a sentence that says what to change. */
function remindedBy(handle: TaskHandle, asked: Input, replaced?: Schedule): Result<Person[] | null, string> {
  const { asker, request } = handle.task;
  const say = handle.say(SCHEDULE_WORDING);
  if (asked.kind !== "reminder") return ok(null);
  const names = asked.mention ?? [];
  const before = replaced?.reminds ?? null;
  const isAsBefore = before?.length === names.length && before.every(({ name }) => names.includes(name));
  if (names.length === 0 || isAsBefore) return ok(before);
  const people = peopleNamed(handle, names);
  if (!people.ok) return people;
  if (people.value.every(({ id }) => id === asker)) return ok(null);
  if (request.direct) return fail(say.refusal.notHere);
  // Colleagues read these names too, for whom "you" would be wrong.
  return ok(people.value.map((person) => (person.id === asker ? { ...person, name: say.author } : person)));
}

const refused = (work: PhaseWork, text: string, why: string): ToolResult =>
  refuse(work, {
    tool: SCHEDULE.name,
    title: text,
    sentence: work.say(SCHEDULE_WORDING).refusal.notMade(excerpt(text, 40), why),
  });

const isAlike = (one: Schedule, wanted: Wanted): boolean =>
  one.author === wanted.author &&
  one.kind === wanted.kind &&
  one.text === wanted.text &&
  JSON.stringify(one.reminds) === JSON.stringify(wanted.reminds);

const isSame = (one: Schedule, wanted: Wanted): boolean =>
  isAlike(one, wanted) &&
  one.cron === wanted.cron &&
  (wanted.cron ? one.timeZone === wanted.timeZone : one.dueAt === wanted.dueAt);

/** The same schedule twice is one, so a run that is repeated after a crash adds nothing. */
function keep(work: PhaseWork, wanted: Wanted, times: string[], replaced: Schedule | undefined): ToolResult {
  const { schedules, schedulesChanged } = work.services;
  const { chat } = wanted;
  const kept = schedules.list({ chat });
  const active = kept.filter(({ status }) => status === "active");
  const shown = (work.state.schedules ?? []).flatMap(({ id }) => schedules.get({ chat, id }) ?? []);
  const same = [...active, ...shown].find((one) => isSame(one, wanted));
  if (!same && kept.filter(({ id }) => id !== replaced?.id).length >= LIMITS.schedulesPerChat)
    return refused(work, wanted.text, work.say(SCHEDULE_WORDING).refusal.full);
  const { id } = same ?? schedules.add(wanted);
  const title = titleOf(wanted);
  showOnCard(work, { id, title, times });
  if (replaced && replaced.id !== id) cancelAndShow(work, replaced, id);
  // "Make it ten" would otherwise leave the one at nine standing unseen.
  const known = [id, replaced?.id, ...shown.map((one) => one.id)];
  const twin = active.findLast((one) => isAlike(one, wanted) && !known.includes(one.id));
  if (twin) showOnCard(work, { id: twin.id, title, times: [whenOf(twin)], role: "twin" });
  schedulesChanged();
  const told = [
    `Scheduled as ${id}. ${times.join(". ")}`,
    twin && `${twin.id} has the same text and stands too: ${whenOf(twin)}. If this was to change it, cancel it.`,
    `If that is not the time that the user meant, call again with replaces "${id}".`,
    "Otherwise confirm it in one sentence. The card shows it, with a button to cancel.",
  ];
  return ok(told.filter(Boolean).join("\n"));
}

/** When, whom and where, for the card and the model alike. */
function detailsOf({ task }: TaskHandle, wanted: Wanted, next: number[]): string[] {
  const say = SCHEDULE_WORDING[wanted.language];
  return [
    whenOf(wanted),
    ...(next.length > 0 ? [nextInWords(next, wanted)] : []),
    ...whomOf(wanted),
    ...(wanted.kind === "reminder" && !wanted.reminds && !wanted.direct ? [say.remindsYou] : []),
    ...(task.conversation !== task.asker && !wanted.direct ? [say.notInThread] : []),
  ];
}

async function schedule(work: PhaseWork, asked: Input, run: string): Promise<ToolResult> {
  const { task, services } = work;
  const { chat, language, request } = task;
  const text = services.redact(asked.text).text;
  const refusing = (why: string): ToolResult => work.commit(() => refused(work, text, why));
  const timing = await timingOf(work, asked);
  if (!timing.ok) return refusing(timing.error);
  const { replaces } = asked;
  const gone = replaces ? cancelledBy(work, replaces) : undefined;
  const found = replaces && !gone ? changeable(services, replaces, task) : undefined;
  if (found && !found.ok) return refusing(found.error);
  const replaced = found?.value;
  const successor = gone?.successor === undefined ? undefined : services.schedules.get({ chat, id: gone.successor });
  const reminds = remindedBy(work, asked, replaced ?? successor);
  if (!reminds.ok) return refusing(reminds.error);
  work.commit(() => dropRefusal(work, SCHEDULE.name, text));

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
    people: [...new Set([...peopleKnownTo(asking), ...(replaced?.people ?? [])])].filter((name) => text.includes(name)),
    reminds: reminds.value,
    timeZone: services.settings.timeZone,
  };
  const times = detailsOf(work, wanted, next);
  const instead = replaced ? [work.say(SCHEDULE_WORDING).replaces(titleOf(replaced), whenOf(replaced))] : [];
  const making = { ...ASKED, title: titleOf(wanted), details: [...times, ...instead].join("\n") };
  return (await onlyIfAsked(work, run, making)) ?? work.commit(() => keep(work, wanted, times, replaced));
}

export const SCHEDULE = {
  name: "schedule",
  description:
    "When the user asks for something later or regularly. A reminder posts the text here; a question is put to you here then, such as to sum up the day's talk. /schedules lists them.",
  effect: "delivers",
  resumes: true,
  input,
} as const;

export const scheduleTool = (work: PhaseWork): Tool =>
  defineTool({ ...SCHEDULE, run: (asked, { run }) => schedule(work, asked, run) });
