import type { Block } from "../../chat/view.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import type { TaskHandle } from "../task/handle.ts";
import { note } from "./blocks.ts";
import { chatNotes } from "./chat-notes.ts";
import { madeLinks } from "./made.ts";
import { proposals } from "./proposals.ts";
import { schedulesMade } from "./schedules.ts";
import { CARD_WORDING } from "./wording.ts";

/** What was read and what could not be, what was redacted, a draft that failed, limits that were met. */
export function notices(handle: TaskHandle): Block[] {
  const say = handle.say(CARD_WORDING);
  const { readings, warnings, draft, refusals = [] } = handle.state;
  const quoted = handle.task.request.quotesAnswer ? [say.quotedAnswer] : [];
  const read = [...quoted, ...readings.filter(({ text }) => text).map(({ label }) => label)];
  const redacted = [
    ...(handle.task.request.secretRemoved ? [say.yourMessage] : []),
    ...readings.filter(({ secretRemoved }) => secretRemoved).map(({ label }) => label),
  ];
  const all = [
    ...readings.flatMap(({ label, problem }) => (problem ? say.labelled(label, problem) : [])),
    ...(draft?.failure ? [say.draftFailed(draft.failure)] : []),
    ...refusals.map(({ sentence }) => sentence),
    ...warnings,
  ];
  return [
    ...madeLinks(handle),
    ...chatNotes(handle),
    ...schedulesMade(handle),
    ...proposals(handle),
    ...all.map((text): Block => ({ kind: "text", text: `⚠️ ${text}` })),
    ...note(redacted.length > 0 ? say.secretRemoved(say.list(redacted)) : undefined),
    ...note(read.length > 0 ? say.labelled(say.read, say.list(read)) : undefined),
    ...readings.flatMap(({ label, changes }) => note(changes && say.labelled(label, changes))),
  ];
}

/** A call with bad arguments, or one that was only proposed, ran nothing and is not shown. */
const SIGNS: Record<ToolRun["status"], string | undefined> = {
  ok: "✓",
  started: "…",
  approved: "…",
  awaiting_approval: "…",
  unknown: "?",
  proposed: undefined,
  failed: "✗",
  denied: "✗",
  setup: "✗",
  unavailable: "✗",
  bad_arguments: undefined,
};

export function toolsRun(handle: TaskHandle): Block[] {
  const say = handle.say(CARD_WORDING);
  const runs = handle.services.toolRuns.ofTask(handle.task.id);
  const names = runs.flatMap(({ tool, status }) => (SIGNS[status] ? `${tool} ${SIGNS[status]}` : []));
  return note(names.length > 0 ? say.labelled(say.ran, say.list(names)) : undefined);
}
