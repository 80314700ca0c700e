import { composeQuestion } from "../../../protocol/question.ts";
import { firedIn } from "../../../reasoning/projection.ts";
import { CAPS } from "../../../reasoning/records.ts";
import { abridge } from "../../../support/abridge.ts";
import { excerpt } from "../../../support/text.ts";
import { describeSwitchedOff } from "../../../tools/switched-off.ts";
import type { Tool } from "../../../tools/tool.ts";
import type { Trigger } from "../../../vocabulary/reasoning.ts";
import { anonymous } from "../../context/anonymous.ts";
import { type Attempt, failedAttemptsOf, isUsersReport } from "../../context/attempts.ts";
import type { ContextItem } from "../../context/item.ts";
import { backgroundOf, contradictionOf, forPrompt } from "../../context/job-input.ts";
import { nowItem } from "../../context/now.ts";
import { earlierAnswerOf } from "../../context/said.ts";
import { furtherRounds } from "../../rounds/open.ts";
import { recordable } from "../../rounds/recordable.ts";
import type { TaskHandle } from "../../task/handle.ts";

const STUCK: Record<Trigger, string> = {
  explicit_request: "用户希望听到其他 AI 的独立意见",
  user_challenge: "用户对之前的回答有疑问。那个回答有争议，未必是错的，请独立判断",
  low_confidence: "我对自己的回答没有把握",
  second_opinion: "两个回答互相矛盾，可能都不对，请独立判断",
  high_stakes: "答错的代价很大，请独立判断，不要顺着我说",
  manual_step: "我的方案还要用户自己动手，想找到能直接完成的办法",
  cannot_solve: "我没能解决这个问题",
  alternative_offered: "我没做成用户要的事，只能推荐别的办法",
  needs_human: "有一步需要人工登录或验证",
};

const FIX_FAILED = "用户照着之前的回答试过了，没有解决";

const HEADINGS: Record<ContextItem["source"], (label: string) => string> = {
  notes: () => "团队记下的长期事实：\n",
  colleague: () => "在这之前，另一位同事和我的对话（未必相关）：\n",
  earlier_reading: (label) => `用户之前提供的材料（${label}）：\n`,
  earlier_question: () => "用户之前说：",
  earlier_answer: () => "我当时回答：",
  earlier_failure: () => "已经失败的做法：",
  memory: (label) => `${label}：\n`,
  reading: (label) => `用户提供的材料（${label}）：\n`,
  source: (label) => `查到的来源（${label}）：\n`,
  tool_result: (label) => `工具的结果（${label}）：\n`,
  workings: (label) => `工具的结果（${label}）：\n`,
  clock: () => "现在是：",
};

/** What has been tried, as the question lists it. */
export function attemptsFor(handle: TaskHandle): Attempt[] {
  const { round, draft } = handle;
  const failed = failedAttemptsOf(handle);
  const contradiction = contradictionOf(handle);
  if (contradiction) {
    // In the order of their text, so that not even the order tells whose each is.
    const rivals = [forPrompt(draft.text), contradiction].sort();
    return [...failed, ...rivals.map((tried) => ({ tried, result: "与另一个回答矛盾，尚未验证" }))];
  }
  const unlessFailed = (text: string | undefined, result: string): Attempt[] =>
    text && !failed.some(({ tried }) => tried === abridge(text, CAPS.line).trim())
      ? [{ tried: forPrompt(text), result }]
      : [];
  const doubt = firedIn(round, "user_challenge") ? "有争议，尚无定论" : "尚未验证";
  const earlier = unlessFailed(earlierAnswerOf(handle).text, `${doubt}（我之前的回答）`);
  const wasRejected = handle.rounds.some(({ decision }) =>
    decision?.conclusion.body.rejected?.includes(recordable(draft.text, CAPS.line)),
  );
  const drafted = unlessFailed(draft.text, `${wasRejected ? "复核后已放弃" : "尚未验证"}（我的草稿）`);
  return furtherRounds(handle) > 0 ? [...drafted, ...failed, ...earlier] : [...failed, ...earlier, ...drafted];
}

/** In the message that began this round, or with the "not solved" that ended the one before. */
const userSaysFailed = ({ rounds }: TaskHandle): boolean =>
  rounds.slice(-2).some(({ failedAttempts }) => failedAttempts.some(isUsersReport));

function toolLines(tools: Tool[]): string[] {
  const offered = tools.map(({ name, description }) => `${name}（${excerpt(description.split(". ")[0] ?? "", 80)}）`);
  const off = describeSwitchedOff(tools);
  return [`我能用的工具只有：${offered.join("；") || "无"}`, ...(off ? [`没有开启的：${off}`] : [])];
}

/** The question for an advisor, who is told all that the draft was and that may leave. */
export function questionFor(handle: TaskHandle, tools: Tool[]): string {
  const { task, state, round, draft, services } = handle;
  const said = task.request.text;
  const hasFailed = failedAttemptsOf(handle).length > 0 || firedIn(round, "manual_step", "alternative_offered");
  // So that a question which is sent again after a restart is the same question.
  const plannedAt = Date.parse((round.plans.at(-1) ?? round.assessment).recorded_at);
  const question = composeQuestion({
    botName: services.botName(),
    goal: state.earlierQuestion || said || draft.subject,
    background: [
      ...(state.earlierQuestion && !state.earlierQuestion.endsWith(said) ? [`用户接着说：${said}`] : []),
      ...[...backgroundOf(handle), nowItem(handle, plannedAt)]
        .filter(({ mayLeave }) => mayLeave)
        .map(({ source, label, text }) => HEADINGS[source](label) + text),
      ...toolLines(tools),
    ],
    attempts: attemptsFor(handle),
    stuck: round.triggers
      .map(({ trigger }) => (trigger === "user_challenge" && userSaysFailed(handle) ? FIX_FAILED : STUCK[trigger]))
      .join("；"),
    asksFact: !hasFailed && (draft.asksFact ?? firedIn(round, "second_opinion")),
    language: task.language,
  });
  return anonymous(handle, services.redact(question, "certain").text);
}
