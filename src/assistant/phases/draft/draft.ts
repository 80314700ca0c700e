import type { Draft } from "../../../store/task-state.ts";
import type { Task } from "../../../store/tasks.ts";
import { excerpt } from "../../../support/text.ts";
import type { Tool } from "../../../tools/tool.ts";
import { isBlank } from "../../calls/frame.ts";
import { type SelfCheck, splitDraft, visibleDraft } from "../../calls/self-check.ts";
import { contextOf, earlierTasks, historyOf, priorTask, readingsOf, recalled } from "../../context/conversation.ts";
import { type LoopEnd, runLoop } from "../../loop/tool-loop.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { refusedForBudget } from "../read/read.ts";
import { assess } from "./assess.ts";
import { draftMessages } from "./prompt.ts";

const EMPTY = { zh: "模型没有给出任何内容", en: "the model gave an empty answer" };

// With no words of the user's to go by, a model answers in the language of its prompt.
const NO_WORDS = {
  zh: "(The user added no words. Answer in Chinese.)",
  en: "(The user added no words. Answer in English.)",
};

async function write(
  work: PhaseWork,
  tools: Tool[],
  earlier: Task[],
  prior: Task | undefined,
): Promise<LoopEnd | undefined> {
  const { task, services, signal } = work;
  const attachments = work.attachments();
  const pictures =
    services.model?.sees && attachments.length > 0 ? await services.reader.pictures(attachments, signal) : [];
  const messages = draftMessages({
    botName: services.botName(),
    now: services.clock.now(),
    history: historyOf(earlier, prior),
    context: [...recalled(work), ...contextOf(readingsOf(task))],
    message: task.request.text || work.say(NO_WORDS),
    pictures,
  });
  const onProgress = (text: string): void => {
    if (signal.aborted) return;
    services.live.drafts.set(task.id, text);
    services.outbox.redraw(task.id);
  };
  return runLoop(work, { job: "draft", messages, tools, onProgress });
}

function draftOf(work: PhaseWork, tools: Tool[], { reply, runs }: LoopEnd): { draft: Draft; selfCheck?: SelfCheck } {
  const { task, services } = work;
  const partial = services.live.drafts.get(task.id) ?? "";
  const { text: said, selfCheck: stated } = reply.ok
    ? splitDraft(reply.value.text)
    : { text: visibleDraft(partial), selfCheck: undefined };
  const selfCheck = stated && isBlank(stated.subject ?? "") ? { ...stated, subject: undefined } : stated;
  // A model that has just sent a picture may have nothing to add; one that has only read something has not answered.
  const last = runs.at(-1);
  const acted = last?.status === "ok" && tools.some(({ name, effect }) => name === last.tool && effect !== "reads");
  const silentSuccess = reply.ok && acted ? work.say({ zh: "已完成。", en: "Done." }) : "";
  const text = services.redact(said).text.trim() || silentSuccess;
  const subject = selfCheck?.subject?.trim() || task.request.text || task.state.readings[0]?.label || "…";
  const draft: Draft = {
    text,
    subject: excerpt(services.redact(subject).text, 100),
    provider: reply.ok ? reply.value.provider : undefined,
    failure: reply.ok ? (text ? undefined : work.say(EMPTY)) : reply.error,
    confidence: selfCheck?.confidence,
    materiality: selfCheck?.materiality,
  };
  return { draft, selfCheck };
}

export async function draft(work: PhaseWork): Promise<void> {
  if (await refusedForBudget(work)) return;
  const earlier = earlierTasks(work);
  const prior = priorTask(work, earlier);
  try {
    const tools = await work.services.toolbox(work.signal);
    const end = await write(work, tools, earlier, prior);
    if (end) await assess(work, { ...draftOf(work, tools, end), prior, runs: end.runs });
  } finally {
    work.services.live.drafts.delete(work.task.id);
  }
}
