import type { Purpose, ReachedLimit } from "../../settings/budget.ts";
import type { Wording } from "../../support/language.ts";

const en = {
  /** For the model, whose instructions are in English. */
  languageName: "English",
  noModel: "no model is configured; an owner can run xiaren setup or set a model key",
  tooSlow: "the model did not finish within the time limit",
  toolsRefused: (tools: string) => `The model refused these tools, so I answered without them: ${tools}.`,
  noRoom: "today's budget had no room for it",
  limit: ({ whose, yuan }: ReachedLimit): string =>
    whose === "team" ? `Today's budget (¥${yuan})` : `Your share for today (¥${yuan})`,
  stops: {
    consulting: " is nearly spent, so no other AI is asked. ",
    answering: " is spent, so I cannot answer for now. ",
  } satisfies Record<Purpose, string>,
  spentAndNotConsulting: " is spent, so no other AI is asked. ",
  reserved:
    " is not spent, but what is left is set aside for questions still being answered. Please ask again shortly.",
  remedy: (zone: string): string => `It renews at midnight, ${zone}, or an owner can raise XIAREN_DAILY_BUDGET.`,
};

const zh: typeof en = {
  languageName: "Chinese",
  noModel: "还没有配置模型，请管理员运行 xiaren setup 或设置一个模型密钥",
  tooSlow: "模型没有在时限内答完",
  toolsRefused: (tools) => `模型不接受这些工具，这次回答没有用上：${tools}。`,
  noRoom: "今天的预算不够了",
  limit: ({ whose, yuan }) => (whose === "team" ? `今天的预算（${yuan} 元）` : `你今天的个人额度（${yuan} 元）`),
  stops: { consulting: "快用完了，暂不请教其他 AI。", answering: "已经用完，暂时不能回答。" },
  spentAndNotConsulting: "已经用完，暂不请教其他 AI。",
  reserved: "还没用完，但余下的已预留给正在处理的问题，请稍后再问。",
  remedy: (zone) => `${zone}零点恢复，管理员也可以调高 XIAREN_DAILY_BUDGET。`,
};

export const CALL_WORDING: Wording<typeof en> = { en, zh };
