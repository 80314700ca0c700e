import { composeQuestion, type QuestionParts } from "../../../protocol/question.ts";
import type { Trigger } from "../../../vocabulary/reasoning.ts";
import { contextOf, earlierTasks, peopleOf, readingsOf } from "../../context/conversation.ts";
import { attemptsOf, forPrompt } from "../../context/job-input.ts";
import { wasChallenged } from "../../rounds/rounds.ts";
import type { TaskHandle } from "../../task/handle.ts";

const STUCK: Record<Trigger, string> = {
  explicit_request: "用户希望听到其他 AI 的独立意见",
  user_challenge: "用户对之前的回答有疑问。那个回答有争议，未必是错的，请独立判断",
  low_confidence: "我对自己的回答没有把握",
  manual_step: "我的方案还要用户自己动手，想找到能直接完成的办法",
  cannot_solve: "我没能解决这个问题",
  alternative_offered: "我没做成用户要的事，只能推荐别的办法",
  needs_human: "有一步需要人工登录或验证",
};

/** Leaves out the people who were mentioned, and the platform's ids for people, chats and messages. */
export function anonymous(handle: TaskHandle, text: string): string {
  // A draft may repeat a name from any exchange that it was shown.
  const names = [...new Set([handle.task, ...earlierTasks(handle)].flatMap(peopleOf))].sort(
    (a, b) => b.length - a.length,
  );
  const unnamed = names.reduce((rest, name) => {
    // A short Latin name such as "Al" is also the start of ordinary words.
    const escaped = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const bare = name.length > 1 ? `|(?<![A-Za-z])${escaped}(?![A-Za-z])` : "";
    return rest.replace(new RegExp(`@${escaped}${bare}`, "g"), "某位同事");
  }, text);
  return unnamed.replace(/\b(ou|on|oc|om|omt)_(?=[a-z]{0,40}\d)[0-9a-z]{6,64}\b|\bou_\w{1,64}/g, "$1_…");
}

function attemptsFor(handle: TaskHandle): QuestionParts["attempts"] {
  const { round, draft } = handle;
  const unsettled = wasChallenged(round) ? "有争议，尚无定论" : "尚未验证";
  const earlier = round.earlierAnswer ? [{ tried: `之前的回答：${round.earlierAnswer}`, result: unsettled }] : [];
  const failed = attemptsOf(handle).map(({ body }) => ({ tried: body.attempt, result: body.observed_failure }));
  const confidence = draft.confidence === undefined ? "" : `，自评把握 ${Math.round(draft.confidence * 100)}%`;
  const drafted = draft.text ? [{ tried: `我的草稿：${forPrompt(draft.text)}`, result: `尚未验证${confidence}` }] : [];
  return round.further > 0 ? [...drafted, ...earlier, ...failed] : [...earlier, ...failed, ...drafted];
}

export function questionFor(handle: TaskHandle): string {
  const { task, state, round, draft, services } = handle;
  const said = task.request.text;
  const question = composeQuestion({
    botName: services.botName(),
    goal: state.origin || said || draft.subject,
    background: [
      ...(state.origin && !state.origin.endsWith(said) ? [`用户接着说：${said}`] : []),
      ...(said.startsWith(draft.subject.replace(/…$/, "")) ? [] : [`话题：${draft.subject}`]),
      ...contextOf(readingsOf(task)).map(({ label, text }) => `用户提供的材料（${label}）：\n${forPrompt(text)}`),
    ],
    attempts: attemptsFor(handle),
    stuck: round.triggers.map(({ trigger }) => STUCK[trigger]).join("；"),
    language: task.language,
  });
  return anonymous(handle, services.redact(question).text);
}
