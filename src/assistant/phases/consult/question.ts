import { composeQuestion, type QuestionParts } from "../../../protocol/question.ts";
import type { Trigger } from "../../../vocabulary/reasoning.ts";
import { anonymous } from "../../context/anonymous.ts";
import { gatherContext } from "../../context/gather.ts";
import { failedAttemptsOf, forPrompt } from "../../context/job-input.ts";
import { earlierAnswerOf } from "../../context/said.ts";
import { furtherRounds, wasChallenged } from "../../rounds/open.ts";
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

function attemptsFor(handle: TaskHandle): QuestionParts["attempts"] {
  const { round, draft } = handle;
  const unsettled = wasChallenged(round) ? "有争议，尚无定论" : "尚未验证";
  const given = earlierAnswerOf(handle).text;
  const earlier = given ? [{ tried: `之前的回答：${forPrompt(given)}`, result: unsettled }] : [];
  const failed = failedAttemptsOf(handle);
  const confidence = draft.confidence === undefined ? "" : `，自评把握 ${Math.round(draft.confidence * 100)}%`;
  const drafted = draft.text ? [{ tried: `我的草稿：${forPrompt(draft.text)}`, result: `尚未验证${confidence}` }] : [];
  return furtherRounds(handle) > 0 ? [...drafted, ...earlier, ...failed] : [...earlier, ...failed, ...drafted];
}

export function questionFor(handle: TaskHandle): string {
  const { task, state, round, draft, services } = handle;
  const said = task.request.text;
  const question = composeQuestion({
    botName: services.botName(),
    goal: state.earlierQuestion || said || draft.subject,
    background: [
      ...(state.earlierQuestion && !state.earlierQuestion.endsWith(said) ? [`用户接着说：${said}`] : []),
      ...(said.startsWith(draft.subject.replace(/…$/, "")) ? [] : [`话题：${draft.subject}`]),
      ...gatherContext(handle)
        .filter(({ mayLeave }) => mayLeave)
        .map(({ label, text }) => `用户提供的材料（${label}）：\n${forPrompt(text)}`),
    ],
    attempts: attemptsFor(handle),
    stuck: round.triggers.map(({ trigger }) => STUCK[trigger]).join("；"),
    language: task.language,
  });
  return anonymous(handle, services.redact(question).text);
}
