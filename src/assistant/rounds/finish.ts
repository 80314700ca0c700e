import { MINUTE } from "../../support/clock.ts";
import type { Phrase } from "../../support/language.ts";
import { excerpt } from "../../support/text.ts";
import type { TaskStatus } from "../../vocabulary/reasoning.ts";
import { answerOf } from "../context/conversation.ts";
import { attemptsOf } from "../context/job-input.ts";
import type { TaskHandle } from "../task/handle.ts";

const LONG_TASK_MS = MINUTE;

const RESULT = { zh: "有结果了，请看上面的卡片。", en: "There is a result: see the card above." };

const NO_RESULT: Partial<Record<TaskStatus, Phrase>> = {
  waiting_user: { zh: "需要你提供证据，请看上面的卡片。", en: "I need evidence from you: see the card above." },
  failed: { zh: "这次没能回答，原因见上面的卡片。", en: "I could not answer this; the card above says why." },
};

/** What later drafts in this chat can learn from the round. `event` keeps a later one apart from the first. */
export function rememberRetrospective(handle: TaskHandle, event: "concluded" | "confirmed" | "refuted"): void {
  const { task, state, round, draft, services } = handle;
  const { outcome } = state;
  if (!outcome) return;
  const asked = handle.runs().map(({ title, notes }) => (notes.reason ? `${title} (${notes.reason})` : title));
  const failed = attemptsOf(handle).map(({ body }) => excerpt(`${body.attempt} → ${body.observed_failure}`, 160));
  const passed = event === "concluded" ? outcome.validation?.passed : event === "confirmed";
  const lines = [
    asked.length > 0 && `${handle.say({ zh: "请教过：", en: "Asked: " })}${asked.join(", ")}`,
    failed.length > 0 && `${handle.say({ zh: "行不通：", en: "Did not work: " })}${failed.slice(-3).join("; ")}`,
    `${handle.say({ zh: "结论：", en: "Conclusion: " })}${excerpt(outcome.text, 300)}`,
    passed === undefined && handle.say({ zh: "尚未验证。", en: "Not validated." }),
    passed === true && handle.say({ zh: "已验证可行。", en: "Validated: it worked." }),
    passed === false &&
      handle.say({ zh: "验证失败，没有解决问题。", en: "Validation failed: it did not solve the problem." }),
    passed !== false && outcome.lesson,
  ];
  services.memory.remember({
    id: `${round.assessment}/${event}`,
    chat: task.chat,
    task: task.id,
    kind: "retrospective",
    source: services.botName(),
    subject: draft.subject,
    text: lines.filter(Boolean).join("\n"),
  });
}

/** A card that changes notifies nobody, and after a minute the asker has looked away. */
export function callAsker(handle: TaskHandle): void {
  const { task, state, services } = handle;
  if (services.clock.now() - state.startedAt <= LONG_TASK_MS) return;
  const text = handle.say(NO_RESULT[task.status] ?? RESULT);
  services.outbox.post({
    id: `${task.id}/call/${state.startedAt}`,
    chat: task.chat,
    task: task.id,
    to: { replyTo: task.message },
    content: { kind: "view", view: { blocks: [{ kind: "mention", user: task.asker, text }] } },
  });
}

export function finish(handle: TaskHandle): void {
  const { task, state, round, draft, services } = handle;
  const answer = answerOf(task);
  if (answer && state.outcome?.basis !== "draft" && state.outcome?.basis !== "reused") {
    const source = services.botName();
    const entry = { chat: task.chat, task: task.id, source, subject: draft.subject, text: answer };
    services.memory.remember({ ...entry, id: `${round.assessment}/conclusion`, kind: "conclusion" });
    if (handle.runs().length > 0) rememberRetrospective(handle, "concluded");
  }
  handle.rest(answer ? "done" : "failed");
  callAsker(handle);
}
