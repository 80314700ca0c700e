import type { Block, Button, View } from "../../chat/view.ts";
import type { Verdict } from "../../store/task-state.ts";
import type { Phrase } from "../../support/language.ts";
import { awaitsEvidence, mayAskOthers, mayValidate } from "../actions/actions.ts";
import { wasChallenged } from "../rounds/rounds.ts";
import type { TaskHandle } from "../task/handle.ts";
import { footerOf, headerOf } from "./header.ts";
import { inert } from "./inert.ts";
import {
  advised,
  button,
  buttons,
  confidenceOf,
  dispute,
  list,
  markdown,
  note,
  notices,
  toolsRun,
  why,
} from "./parts.ts";
import { markerBlock, trail } from "./trail.ts";

const VERDICTS: Record<Verdict, Phrase> = {
  keep: { zh: "维持原答案", en: "The answer stands" },
  correct: { zh: "更正", en: "Correction" },
  undecided: { zh: "尚无定论", en: "Undecided" },
};

const TRY_AGAIN = {
  zh: "可以稍后用 /ask 再试，或用 /advisors 查看各顾问的状态。",
  en: "You can try /ask later, or see each advisor's state with /advisors.",
};

const NOBODY_TO_ASK = {
  zh: "现在没有可以请教的 AI，/advisors 会说明原因。",
  en: "There is no AI to ask at present; /advisors says why.",
};

const REPLY_WITH_EVIDENCE = {
  zh: "我没法自己验证这一点，所以先不下结论。请在一天内回复这张卡片（群里要 @我），告诉我实际结果。",
  en: "I cannot test this myself, so nothing is concluded. Within a day, reply to this card (in a group, mention me) and tell me what you find.",
};

export function plainView(handle: TaskHandle): View {
  const ask = button(handle, { zh: "问问其他AI", en: "Ask other AIs" }, "ask", "small");
  return { blocks: [...markdown(handle.state.outcome?.text), ...notices(handle), ...buttons([ask])].map(inert) };
}

function answer(handle: TaskHandle): Block[] {
  const { outcome, draft, round } = handle.state;
  const advice = advised(handle);
  if (advice) return [...note(handle.say(advice.label)), ...markdown(advice.text)];
  if (!outcome || !round?.conclusion) {
    const text = outcome?.text ?? draft?.text;
    if (!text || round?.disagreement) return [];
    return [...note(handle.say({ zh: "暂定回答，未经复核", en: "Tentative and unreviewed" })), ...markdown(text)];
  }
  const { verdict, reason } = outcome.verdict ?? {};
  const opening =
    verdict &&
    wasChallenged(round) &&
    [handle.say(VERDICTS[verdict]), reason].filter(Boolean).join(handle.say({ zh: "：", en: ": " }));
  const unverified = outcome.validation?.passed ? undefined : outcome.unverified;
  return [
    ...(opening ? [{ kind: "text", style: "strong", text: opening } as const] : []),
    ...markdown(outcome.report),
    ...markdown(outcome.text),
    ...list(handle.say({ zh: "要注意", en: "Watch out for" }), outcome.risks),
    ...list(handle.say({ zh: "需要你来做", en: "Left to you" }), outcome.leftToUser),
    ...list(handle.say({ zh: "尚未验证", en: "Not verified" }), unverified),
  ];
}

/** Why no advisor's answer is here, and what the user can do. */
function whyUnreviewed(handle: TaskHandle): string | undefined {
  const { outcome, round, notes } = handle.state;
  if (outcome?.basis !== "local_review" && outcome?.basis !== "opinion") return undefined;
  // An answer with no conclusion is an earlier round's.
  if (!round || (outcome.text && !round.conclusion)) return undefined;
  if (handle.runs().length > 0) return handle.say(TRY_AGAIN);
  const plan = handle.read("plan", round.plan)?.body.plan;
  if (plan?.suppressed) return plan.reason;
  return notes.length === 0 ? handle.say(NOBODY_TO_ASK) : undefined;
}

function folds(handle: TaskHandle): Block[] {
  const { outcome, draft } = handle.state;
  const fold = (title: Phrase, blocks: Extract<Block, { kind: "fold" }>["blocks"]): Block[] =>
    blocks.length > 0 ? [{ kind: "fold", title: handle.say(title), blocks }] : [];
  // Without the model to merge them into the answer, the follow-ups' replies would otherwise go unseen.
  const unmerged = (outcome?.byRules && outcome.basis === "reviewed" ? handle.runs() : []).flatMap((run) => {
    const replies = handle.services.runs.exchangesOf(run.id).map(({ answer }) => answer);
    return run.state.validRound === undefined ? [] : replies.slice(run.state.validRound);
  });
  const additions = [...new Set(unmerged)].filter((reply) => !outcome?.text.includes(reply));
  const shownAbove =
    (outcome?.text ?? draft?.text) === draft?.text && !handle.state.round?.disagreement && !advised(handle);
  const confidence = draft && confidenceOf(handle);
  return [
    ...fold({ zh: "追问得到的补充", en: "What the follow-ups added" }, additions.flatMap(markdown)),
    ...fold(
      { zh: "本地复查", en: "Local review" },
      outcome?.workings ? [{ kind: "text", text: outcome.workings }] : [],
    ),
    ...fold(
      { zh: `最初的草稿 · ${confidence}`, en: `First draft · ${confidence}` },
      shownAbove ? [] : markdown(draft?.text),
    ),
  ];
}

function actions(handle: TaskHandle): Button[] {
  const { task } = handle;
  const judging = [
    button(handle, { zh: "已解决", en: "Solved" }, "solved", task.state.outcome?.validation ? undefined : "primary"),
    button(handle, { zh: "没解决", en: "Not solved" }, "unsolved"),
  ];
  return [
    ...(mayValidate(task) ? judging : []),
    ...(mayAskOthers(task) ? [button(handle, { zh: "重新请教", en: "Ask afresh" }, "ask")] : []),
    ...(task.status === "waiting_user" ? [button(handle, { zh: "停止", en: "Stop" }, "stop")] : []),
    ...(task.state.round ? [button(handle, { zh: "查看依据", en: "See the reasons" }, "explain")] : []),
  ];
}

export function restingView(handle: TaskHandle): View {
  const { round, outcome } = handle.state;
  const markers = handle.services.runs.markersOf(handle.task.id);
  const closing = markers.find(({ assessment, run }) => assessment === round?.assessment && run === null);
  const byTool = outcome?.validation?.by === "tool" && outcome.validation.passed;
  const body: Block[] = [
    ...answer(handle),
    ...dispute(handle),
    ...(awaitsEvidence(handle) ? [{ kind: "text", text: handle.say(REPLY_WITH_EVIDENCE) } as const] : []),
    ...notices(handle),
    ...toolsRun(handle),
    ...note(byTool ? handle.say({ zh: "已由工具的运行结果验证。", en: "A tool's result validated it." }) : undefined),
  ];
  const grounds = [round && why(handle), whyUnreviewed(handle), footerOf(handle)].filter(Boolean).join("\n");
  return {
    header: headerOf(handle),
    blocks: [
      ...body.map(inert),
      ...(body.length > 0 ? [{ kind: "divider" } as const] : []),
      ...markerBlock(closing),
      ...note(grounds).map(inert),
      ...trail(handle, markers),
      ...folds(handle).map(inert),
      ...buttons(actions(handle)),
    ],
  };
}
