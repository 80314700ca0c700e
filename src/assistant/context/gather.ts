import { describeChart } from "../../chat/chart.ts";
import type { Reading } from "../../store/task-state.ts";
import { abridge } from "../../support/abridge.ts";
import { excerpt } from "../../support/text.ts";
import { describeSchedule } from "../schedules/describe.ts";
import type { TaskHandle } from "../task/handle.ts";
import { attemptOf, describeAttempt, isUsersReport } from "./attempts.ts";
import { colleagueItems } from "./colleagues.ts";
import { historyOf } from "./conversation.ts";
import { fitted } from "./fit.ts";
import type { ContextItem } from "./item.ts";
import { noteItems } from "./notes.ts";
import { recalledItems } from "./recall.ts";
import { shownAnswer } from "./said.ts";
import { sourceItems } from "./sources.ts";
import { olderTableReadings } from "./tables.ts";

const HISTORY_CHARACTERS = 6000;
// With a draft and advisors' replies beside it, this fits a context window of 128,000 tokens.
const CONTEXT_CHARACTERS = 100_000;

export const asHistory = (text: string): string => abridge(text, HISTORY_CHARACTERS);

export const readingItems = (readings: Reading[]): ContextItem[] =>
  readings.map(({ label, text, problem, byTool }) => ({
    source: byTool ? "tool_result" : "reading",
    label,
    text: [text, problem].filter(Boolean).join("\n"),
    mayLeave: true,
  }));

const earlierReadingItems = (readings: Reading[]): ContextItem[] =>
  readingItems(readings).map((item) => ({ ...item, source: "earlier_reading", text: asHistory(item.text) }));

function exchangeItems(earlier: TaskHandle, asker: string): ContextItem[] {
  const item = (source: ContextItem["source"], label: string, text: string): ContextItem => ({
    source,
    label,
    text: asHistory(text),
    mayLeave: true,
  });
  const failures = earlier.rounds.flatMap(({ failedAttempts }) => failedAttempts).filter(isUsersReport);
  return [
    ...earlierReadingItems(earlier.state.readings),
    item("earlier_question", "The user said", earlier.task.request.text),
    item("earlier_answer", "The assistant answered", shownAnswer(earlier)),
    ...(earlier.state.charts ?? []).map(({ chart }) =>
      item("earlier_reading", "A chart under that answer", describeChart(chart)),
    ),
    ...(earlier.state.made ?? []).flatMap(({ kind, title, url, done }) =>
      done
        ? { ...item("earlier_reading", `A ${kind} made with that answer`, `${title} ${url ?? ""}`), mayLeave: false }
        : [],
    ),
    ...(earlier.state.schedules ?? []).flatMap(({ id, title, role }) => {
      if (role) return [];
      const schedule = earlier.services.schedules.get({ chat: earlier.task.chat, id });
      const text = schedule ? describeSchedule(schedule, asker) : `${id} (cancelled or over) · ${title}`;
      return { ...item("earlier_reading", "A schedule made with that answer", text), mayLeave: false };
    }),
    ...failures.map((one) => item("earlier_failure", "A fix that failed", describeAttempt(attemptOf(one)))),
  ];
}

const WORKINGS = [
  "run_js",
  "send_chart",
  "send_file",
  "search_memory",
  "remember",
  "schedule",
  "cancel_schedule",
  "create_doc",
  "create_task",
];
const KEPT_FROM_ADVISORS = ["search_memory", "remember", "schedule", "list_schedules", "create_doc", "create_task"];

/** What a search found is told as numbered sources, and what was read of the chat as readings. */
const TOLD_OTHERWISE = ["web_search", "search_knowledge", "read_chat"];

const toolItems = ({ task, services }: TaskHandle): ContextItem[] =>
  services.toolRuns
    .ofTask(task.id)
    .filter(({ loop, status, tool }) => loop === "draft" && status === "ok" && !TOLD_OTHERWISE.includes(tool))
    .map(({ tool, input, output }) => ({
      source: WORKINGS.includes(tool) ? "workings" : "tool_result",
      label: `Result of ${tool} ${excerpt(input, 300)}`,
      text: output,
      mayLeave: !KEPT_FROM_ADVISORS.includes(tool),
    }));

/** What was known before the message came. */
function earlierItems(handle: TaskHandle): ContextItem[] {
  const readings = readingItems(handle.state.earlierReadings ?? []);
  if (handle.state.draft?.withoutHistory) return readings;
  // A question that goes on from another has taken over its readings, whole.
  const takenOver = readings.map(({ text }) => asHistory(text));
  const told = historyOf(handle);
  const history = [
    ...earlierReadingItems(olderTableReadings(handle, told)),
    ...told.flatMap((one) => exchangeItems(one, handle.task.asker)),
  ].filter(({ source, text }) => source !== "earlier_reading" || !takenOver.includes(text));
  return [...history, ...colleagueItems(handle, told), ...recalledItems(handle), ...readings];
}

/** All that is known beside the question, in the order in which to tell it. Each model call takes its share of this. */
export function gatherContext(handle: TaskHandle): ContextItem[] {
  // The notes, and what came with the message, stay whole: both have limits of their own.
  const notes = handle.state.draft?.withoutHistory ? [] : noteItems(handle);
  const attached = readingItems(handle.state.readings);
  const room = [...notes, ...attached].reduce((left, { text }) => left - text.length, CONTEXT_CHARACTERS);
  const earlier = earlierItems(handle);
  const others = fitted([...earlier, ...toolItems(handle), ...sourceItems(handle)], room);
  return [...notes, ...others.toSpliced(earlier.length, 0, ...attached)];
}
