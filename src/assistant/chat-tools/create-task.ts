import { z } from "zod";
import type { WorkItem, Workspace } from "../../chat/workspace.ts";
import type { Made } from "../../store/task-state.ts";
import { ok } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import { localDay, localTime, readTime, weekdayOf, zoneInWords } from "../../support/time-zone.ts";
import { defineTool, type ToolResult } from "../../tools/define-tool.ts";
import type { Tool } from "../../tools/tool.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { hasLapsed, heldBack, madeBy, newCall, notMade, store, unknownOutcome } from "./made.ts";
import { MADE_WORDING } from "./made-wording.ts";
import { onlyIfAsked } from "./only-if-asked.ts";
import { peopleNamed } from "./people-named.ts";
import { dropRefusal, refuse } from "./refusals.ts";

const ASKED = { action: "create a Feishu/Lark task (a to-do item)", most: 5 };

const input = z.object({
  summary: z.string().trim().min(1).max(3000),
  description: z.string().max(3000).optional(),
  due: z.string().trim().optional().describe("Local, as 2026-01-31 or 2026-01-31 14:05"),
  assignees: z.array(z.string()).max(49).optional().describe('"me" (default), or names that the user @mentioned'),
});
type Input = z.infer<typeof input>;

interface Due extends NonNullable<WorkItem["due"]> {
  inWords: string;
  isPast: boolean;
}

function dueOf({ services, task: { language } }: PhaseWork, text: string): Due | undefined {
  const zone = services.settings.timeZone;
  const at = readTime(text, zone, "23:59:59");
  if (at === undefined) return undefined;
  const [weekday, isPast] = [weekdayOf(at, zone, language), at < services.clock.now()];
  if (text !== localDay(at, zone))
    return { at, allDay: false, isPast, inWords: `${localTime(at, zone)} ${weekday} (${zoneInWords(zone, language)})` };
  return { at: Date.parse(text), allDay: true, isPast, inWords: `${text} ${weekday}` };
}

const resultOf = ({ details }: Made): ToolResult => ok(`Made. ${details}. The card shows that, with the link.`);

async function send(work: PhaseWork, workspace: Workspace, made: Made, item: WorkItem): Promise<ToolResult> {
  const maybe = work.say(MADE_WORDING).maybeTask(made.title);
  if (made.done) return resultOf(made);
  if (made.call && hasLapsed(work, made.call)) return unknownOutcome(maybe);
  const { call = newCall(work) } = made;
  if (!made.call) store(work, { ...made, call });
  const created = await workspace.createWorkItem(item, call.token, work.signal);
  if (created.ok) return resultOf(store(work, { ...made, url: created.value.url, call: undefined, done: true }));
  if (!created.error.uncertain && !made.call) return notMade(work, made, created.error);
  return unknownOutcome(`${maybe} ${work.say(created.error.explanation)}`);
}

async function create(work: PhaseWork, workspace: Workspace, run: string, asked: Input): Promise<ToolResult> {
  const { summary, description } = asked;
  const { clock, settings } = work.services;
  const say = work.say(MADE_WORDING);
  const title = excerpt(summary, 100);
  const refused = (why: string): ToolResult =>
    work.commit(() => refuse(work, { tool: CREATE_TASK.name, title, sentence: say.notMade("task", title, why) }));
  const people = peopleNamed(work, asked.assignees ?? []);
  if (!people.ok) return refused(people.error);
  const due = asked.due ? dueOf(work, asked.due) : undefined;
  if (asked.due && !due) return refused(say.unreadableDue(excerpt(asked.due, 40)));
  const assignees = people.value.map(({ id }) => id);
  // Only a task's members can open it.
  const followers = assignees.includes(work.task.asker) ? [] : [work.task.asker];
  const item = { summary, description, due, assignees, followers };
  const begun = madeBy(work, run);
  if (begun) return send(work, workspace, begun, item);

  if (due?.isPast) return refused(say.past(due.inWords, localTime(clock.now(), settings.timeZone)));
  work.commit(() => dropRefusal(work, CREATE_TASK.name, title));
  const details = `${say.assigned(people.value.map(({ name }) => name))} · ${due ? say.due(due.inWords) : say.noDue}`;
  const same = work.state.made?.find((one) => one.done && one.title === title && one.details === details);
  if (same) return resultOf(same);
  // Shown whole: colleagues will get these words in the asker's name.
  const proposal = { title: say.proposal("task", summary), details: [details, description].filter(Boolean).join("\n") };
  const refusal = heldBack(work, "task", title) ?? (await onlyIfAsked(work, run, { ...ASKED, ...proposal }));
  return refusal ?? send(work, workspace, { run, kind: "task", title, details }, item);
}

export const CREATE_TASK = {
  name: "create_task",
  description: "Makes a Feishu task (a to-do). Only when the user asks for one.",
  effect: "delivers",
  resumes: true,
  input,
} as const;

export const createTask = (work: PhaseWork, workspace: Workspace): Tool =>
  defineTool({ ...CREATE_TASK, run: (asked, { run }) => create(work, workspace, run, asked) });
