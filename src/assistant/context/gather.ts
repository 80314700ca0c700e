import { describeChart } from "../../chat/chart.ts";
import type { Reading } from "../../store/task-state.ts";
import { abridge } from "../../support/abridge.ts";
import { excerpt } from "../../support/text.ts";
import type { TaskHandle } from "../task/handle.ts";
import { attemptOf, describeAttempt, isUsersReport } from "./attempts.ts";
import { historyOf } from "./conversation.ts";
import type { ContextItem } from "./item.ts";
import { recalledItems } from "./recall.ts";
import { readingsOf, shownAnswer } from "./said.ts";
import { sourceItems } from "./sources.ts";

const HISTORY_CHARACTERS = 6000;

export const readingItems = (readings: Reading[]): ContextItem[] =>
  readings.map(({ label, text, problem }) => ({
    source: "reading",
    label,
    text: [text, problem].filter(Boolean).join("\n"),
    mayLeave: true,
  }));

function exchangeItems(earlier: TaskHandle): ContextItem[] {
  const item = (source: ContextItem["source"], label: string, text: string): ContextItem => ({
    source,
    label,
    text: abridge(text, HISTORY_CHARACTERS),
    mayLeave: true,
  });
  const failures = earlier.rounds.flatMap(({ failedAttempts }) => failedAttempts).filter(isUsersReport);
  return [
    ...readingItems(earlier.state.readings).map(({ label, text }) => item("earlier_reading", label, text)),
    item("earlier_question", "The user said", earlier.task.request.text),
    item("earlier_answer", "The assistant answered", shownAnswer(earlier)),
    ...(earlier.state.charts ?? []).map(({ chart }) =>
      item("earlier_reading", "A chart under that answer", describeChart(chart)),
    ),
    ...failures.map((one) => item("earlier_failure", "A fix that failed", describeAttempt(attemptOf(one)))),
  ];
}

const WORKINGS = ["run_js", "send_chart", "search_memory"];

const toolItems = ({ task, services }: TaskHandle): ContextItem[] =>
  services.toolRuns
    .ofTask(task.id)
    // What a search found is told as numbered sources.
    .filter(({ loop, status, tool }) => loop === "draft" && status === "ok" && tool !== "web_search")
    .map(({ tool, input, output }) => ({
      source: WORKINGS.includes(tool) ? "workings" : "tool_result",
      label: `Result of ${tool} ${excerpt(input, 300)}`,
      text: output,
      mayLeave: tool !== "search_memory",
    }));

/** All that is known beside the question, in the order in which to tell it. Each model call takes its share of this. */
export function gatherContext(handle: TaskHandle): ContextItem[] {
  const own = [...readingItems(readingsOf(handle.task)), ...toolItems(handle), ...sourceItems(handle)];
  if (handle.state.draft?.withoutHistory) return own;
  // A question that goes on from another has taken over its readings, whole.
  const takenOver = readingItems(handle.state.earlierReadings ?? []).map(({ text }) =>
    abridge(text, HISTORY_CHARACTERS),
  );
  const history = historyOf(handle)
    .flatMap(exchangeItems)
    .filter(({ source, text }) => source !== "earlier_reading" || !takenOver.includes(text));
  return [...history, ...recalledItems(handle), ...own];
}
