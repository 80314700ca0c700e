// What a resting card may claim. Who reviewed comes from the records, and from nowhere else.
import type { View } from "../../chat/view.ts";
import { beijingDay, SECOND } from "../../support/clock.ts";
import type { Phrase } from "../../support/language.ts";
import { yuan } from "../../support/text.ts";
import { awaitsEvidence } from "../actions/actions.ts";
import { wasChallenged } from "../rounds/rounds.ts";
import type { TaskHandle } from "../task/handle.ts";

type Header = NonNullable<View["header"]>;

function reviewOf(handle: TaskHandle): { names: string[]; independent: boolean } {
  const body = handle.read("conclusion", handle.state.round?.conclusion)?.body;
  const names = handle
    .runs()
    .flatMap(({ title, notes }) => (notes.record && body?.consultations?.includes(notes.record) ? title : []));
  return { names, independent: (body?.independent_review_count ?? 0) > 0 };
}

export function headerOf(handle: TaskHandle): Header {
  const header = (tone: Header["tone"], zh: string, en: string): Header => ({ tone, title: handle.say({ zh, en }) });
  const { status, state } = handle.task;
  if (status === "cancelled") return header("grey", "已停止", "Stopped");
  if (status === "expired") return header("grey", "等了一天没有回应，已结束", "Closed after a day without a reply");
  if (status === "failed") return header("orange", "这次没能回答", "I could not answer this");
  if (awaitsEvidence(handle))
    return header("orange", "尚无定论 · 等你提供证据", "Undecided · waiting for your evidence");
  if (status === "waiting_user") return header("orange", "等待管理员批准", "Waiting for an owner's approval");
  const { outcome } = state;
  if (outcome?.validation?.passed === false) return header("orange", "还没有解决", "Not solved");
  if (outcome?.basis === "reused" && outcome.blocked) return header("orange", "还没做成", "Not done yet");
  if (outcome?.basis === "reused") return header("green", "沿用已验证的结论", "An earlier, validated conclusion");
  if (outcome?.basis === "opinion") return header("orange", "未经确认的意见", "An unconfirmed opinion");
  const { names } = reviewOf(handle);
  if (names.length === 0) return header("orange", "未经复核", "Unreviewed");
  const [zh, en] = [names.join("、"), names.join(", ")];
  if (outcome?.validation?.passed) return header("green", `已解决 · ${zh} 复核`, `Solved · reviewed by ${en}`);
  if (outcome?.blocked) return header("orange", `还没做成 · ${zh} 复核过方案`, `Not done yet · plan reviewed by ${en}`);
  // Plain rules give no verdict at all, which leaves something undecided only where an answer was disputed.
  const { verdict, reason } = outcome?.verdict ?? {};
  const undecided = verdict === "undecided" && (Boolean(reason) || wasChallenged(handle.round));
  return undecided
    ? header("orange", `尚无定论 · 已请教 ${zh}`, `Undecided · asked ${en}`)
    : header("green", `已复核 · ${zh}`, `Reviewed · ${en}`);
}

function reviewersOf(handle: TaskHandle): Phrase {
  const { names, independent } = reviewOf(handle);
  const [zh, en] = [names.join("、"), names.join(", ")];
  if (independent) return { zh: `复核：${zh}`, en: `Reviewed by ${en}` };
  if (names.length > 0)
    return { zh: `${zh}：同厂商复核，非独立意见`, en: `${en}: same vendor, not an independent opinion` };
  const prior = handle.read("conclusion", handle.read("plan", handle.state.round?.plan)?.body.plan.prior);
  if (!prior) return { zh: "未经其他 AI 复核", en: "Not reviewed by another AI" };
  const day = beijingDay(Date.parse(prior.recorded_at));
  return {
    zh: `沿用 ${day} 的结论，这次没有重新请教`,
    en: `Reuses the conclusion of ${day}; nobody was asked this time`,
  };
}

export function footerOf(handle: TaskHandle): string {
  const { id, tokens, state } = handle.task;
  const seconds = Math.max(1, Math.round(state.workedMs / SECOND));
  const cost = handle.task.yuan > 0 ? yuan(handle.task.yuan) : tokens > 0 && `${tokens} tokens`;
  return [handle.say(reviewersOf(handle)), handle.say({ zh: `${seconds} 秒`, en: `${seconds} s` }), cost, id]
    .filter(Boolean)
    .join(" · ");
}
