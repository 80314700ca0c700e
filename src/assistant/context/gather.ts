import type { Reading } from "../../store/task-state.ts";
import { abridge } from "../../support/abridge.ts";
import type { TaskHandle } from "../task/handle.ts";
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
    mayLeave: false,
  });
  return [
    ...readingItems(earlier.state.readings).map(({ label, text }) => item("earlier_reading", label, text)),
    item("earlier_question", "The user said", earlier.task.request.text),
    item("earlier_answer", "The assistant answered", shownAnswer(earlier)),
  ];
}

/** All that is known beside the question, in the order in which to tell it. Each model call takes its share of this. */
export function gatherContext(handle: TaskHandle): ContextItem[] {
  const own = [...readingItems(readingsOf(handle.task)), ...sourceItems(handle)];
  if (handle.state.draft?.withoutHistory) return own;
  return [...historyOf(handle).flatMap(exchangeItems), ...recalledItems(handle), ...own];
}
