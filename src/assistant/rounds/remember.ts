// What a round leaves in the chat's memory.
import { excerpt } from "../../support/text.ts";
import { describeAttempt, failedAttemptsOf } from "../context/attempts.ts";
import { shownAnswer } from "../context/said.ts";
import type { TaskHandle } from "../task/handle.ts";
import { ROUND_WORDING } from "./wording.ts";

function remember(handle: TaskHandle, name: string, kind: "conclusion" | "retrospective", text: string): void {
  const { task, round, draft, services } = handle;
  const [id, source] = [`${round.assessment.id}/${name}`, services.botName()];
  services.memory.remember({ id, chat: task.chat, task: task.id, kind, source, subject: draft.subject, text });
}

/** What later drafts in this chat can learn from the round. Each `event` gets an entry of its own. */
export function rememberRetrospective(handle: TaskHandle, event: "concluded" | "confirmed" | "refuted"): void {
  const { answer } = handle;
  if (!answer) return;
  const say = handle.say(ROUND_WORDING).retrospective;
  const asked = handle.consultations().map(({ title, notes }) => (notes.reason ? `${title} (${notes.reason})` : title));
  const failed = failedAttemptsOf(handle).map(({ tried, result }) =>
    describeAttempt({ tried: excerpt(tried, 100), result: excerpt(result, 100) }),
  );
  const passed = answer.validation?.passed;
  const lines = [
    asked.length > 0 && say.asked + asked.join(", "),
    failed.length > 0 && say.failed + failed.slice(-3).join("; "),
    say.conclusion + excerpt(shownAnswer(handle), 300),
    passed === undefined ? say.unvalidated : passed ? say.passed : say.notPassed,
    passed !== false && answer.lesson,
  ];
  remember(handle, event, "retrospective", lines.filter(Boolean).join("\n"));
}

/** An answer that nobody looked at twice, or that memory has already, is not kept. */
export function rememberConclusion(handle: TaskHandle): void {
  const basis = handle.answer?.basis;
  if (!basis || basis === "draft" || basis === "reused") return;
  remember(handle, "conclusion", "conclusion", shownAnswer(handle));
  if (handle.round.asked.length > 0) rememberRetrospective(handle, "concluded");
}
