import type { Block, View } from "../../chat/view.ts";
import { stepNumber } from "../../protocol/state.ts";
import type { Consultation } from "../../store/consultations.ts";
import type { Phase } from "../../store/task-state.ts";
import type { Phrase } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import { clip } from "../../support/text.ts";
import { visibleDraft } from "../calls/self-check.ts";
import type { TaskHandle } from "../task/handle.ts";
import { inert } from "./inert.ts";
import { advised, button, buttons, confidenceOf, dispute, markdown, note, notices, toolsRun, why } from "./parts.ts";
import { markerBlock, trail } from "./trail.ts";

// A working card is one message, and its markers must fit beside the answer. The last write holds all of it.
const TENTATIVE_CHARACTERS = 3000;
const STREAMED_CHARACTERS = 30_000;

const STEPS: Phrase[] = [
  { zh: "发送", en: "Send" },
  { zh: "校验", en: "Verify" },
  { zh: "轮询", en: "Poll" },
  { zh: "自检", en: "Self-check" },
  { zh: "追问", en: "Follow up" },
  { zh: "收尾", en: "Finish" },
];

const DOING: Partial<Record<Phase, Phrase>> = {
  conclude: { zh: "正在权衡意见 · 6/6 收尾", en: "Weighing the advice · 6/6 Finish" },
  experiment: { zh: "意见有分歧，正在找证据", en: "The positions differ: looking for evidence" },
  review: { zh: "正在自己复查", en: "Reviewing it myself" },
  execute: { zh: "正在执行方案", en: "Carrying the plan out" },
};

const stop = (handle: TaskHandle): Block[] => buttons([button(handle, { zh: "停止", en: "Stop" }, "stop", "small")]);

export function draftingView(handle: TaskHandle): View {
  const { task, state, services } = handle;
  const streamed = clip(visibleDraft(services.live.drafts.get(task.id) ?? ""), STREAMED_CHARACTERS);
  const waiting = handle.say(
    state.phase === "read" ? { zh: "正在读取…", en: "Reading…" } : { zh: "正在思考…", en: "Thinking…" },
  );
  const text = services.redact(streamed).text.trim() || waiting;
  const blocks: Block[] = [
    { kind: "markdown", text, live: true },
    ...notices(handle),
    ...toolsRun(handle),
    ...stop(handle),
  ];
  return { working: true, preview: waiting, blocks: blocks.map(inert) };
}

function titleOf(handle: TaskHandle, open: Consultation[], step: number): Phrase {
  if (handle.services.live.queued.has(handle.task.id)) {
    const most = LIMITS.consultingPerChat;
    return { zh: `排队中 · 每个会话同时请教 ${most} 个问题`, en: `Queued · ${most} consultations at a time in a chat` };
  }
  if (open.length === 0) return DOING[handle.state.phase] ?? { zh: "正在决定请教谁", en: "Deciding whom to ask" };
  const names = open.map(({ title }) => title);
  const [zh, en] = [names.join("、"), names.join(", ")];
  if (open.every(({ state }) => state.step === "new"))
    return { zh: `正在等 ${zh} 空出来`, en: `Waiting for ${en} to be free` };
  if (open.some(({ state }) => state.step === "person"))
    return { zh: `正在请教 ${zh} · 等待验证`, en: `Asking ${en} · waiting for a person` };
  const name = STEPS[step - 1];
  return { zh: `正在请教 ${zh} · ${step}/6 ${name?.zh}`, en: `Asking ${en} · ${step}/6 ${name?.en}` };
}

function tentative(handle: TaskHandle): Block[] {
  const { state, round, draft } = handle;
  const shown = (label: Phrase, text: string | undefined): Block[] =>
    text ? [...note(handle.say(label)), ...markdown(clip(text, TENTATIVE_CHARACTERS))] : [];
  if (round.conclusion)
    return shown({ zh: "暂定方案，正在执行", en: "Tentative plan, being carried out" }, state.outcome?.text);
  const advice = advised(handle);
  if (advice) return shown(advice.label, advice.text);
  const confidence = confidenceOf(handle);
  return shown(
    { zh: `暂定回答，尚未复核 · ${confidence}`, en: `Tentative, not yet reviewed · ${confidence}` },
    state.outcome?.text ?? draft.text,
  );
}

export function consultingView(handle: TaskHandle): View {
  const runs = handle.runs();
  const open = runs.filter(({ state }) => !state.ending);
  const markers = handle.services.runs.markersOf(handle.task.id);
  const step = open.length > 0 ? Math.min(...open.map(({ state }) => stepNumber(state))) : 6;
  const reached = handle.round.conclusion || handle.round.disagreement ? 7 : step;
  const steps = STEPS.map(
    (name, index) => `${index + 1 < reached ? "✓" : index + 1 === reached ? "▶" : "○"} ${handle.say(name)}`,
  );
  const top = [...note(why(handle)), ...tentative(handle), ...dispute(handle), ...notices(handle), ...toolsRun(handle)];
  const progress: Block[] = runs.length > 0 ? [{ kind: "divider" }, ...note(steps.join("  "))] : [];
  const newest = markers.findLast(({ assessment }) => assessment === handle.round.assessment);
  return {
    working: true,
    header: { tone: "blue", title: handle.say(titleOf(handle, open, step)) },
    blocks: [...top.map(inert), ...progress, ...markerBlock(newest), ...trail(handle, markers), ...stop(handle)],
  };
}
