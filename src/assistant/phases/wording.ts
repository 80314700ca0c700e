import type { Wording } from "../../support/language.ts";
import type { OptionalTool } from "../../tools/switched-off.ts";

const en = {
  draft: {
    empty: "the model gave an empty answer",
    done: "Done.",
    doneSoFar: "What is shown below is done. If you wanted more, ask for the rest.",
    notDone: "That was not done.",
    /** For the model, which with no words to go by answers in the language of its prompt. */
    noWords: "(The user added no words. Answer in English.)",
    withoutHistory: "The model service refused our earlier exchanges, so I answered without them.",
    offline: "That is switched off in the offline mode; an owner can change XIAREN_MODE.",
    toEnable: {
      web_search: "Web search is off. An owner can add a vendor's or a search service's key, and check XIAREN_SEARCH.",
      fetch_url: "Opening web pages is off; xiaren doctor tells an owner why.",
      generate_image: "Drawing is off. An owner can add the key of a vendor that draws; xiaren doctor says which.",
      read_image: "Reading pictures is off. An owner can add a model that sees, or install the local OCR.",
      run_js: "Running code is off; xiaren doctor tells an owner why.",
      other: "I have no tool for this here. An owner can add one through MCP.",
    } satisfies Record<OptionalTool | "other", string>,
    onlyTheTeam:
      "The answer turns on the team's own rules or facts, which no advisor knows, so the draft is the answer.",
    jobDone: "The job was done with the chat's own tools, which no advisor has, so the draft is the answer.",
    noTrigger: "No trigger fired, so the draft is the answer.",
    unconsulted:
      "What is missing is input, access or set-up, which no advisor could supply, so the draft is the answer.",
  },
  compare: { empty: "the second model gave an empty answer", unusable: "the two answers could not be compared" },
  outOfTime: "The task has reached its limit of 20 minutes; this is the best answer in hand.",
  needsHuman: (advisor: string): string => `${advisor} asked for a login or a captcha`,
  conclude: {
    byRules:
      "The assistant's model was down or gave no usable JSON, so by plain rules the advisor's plan is the answer, unweighed.",
    unweighed: "I could not weigh the advice against my answer. Below is the advice.",
    weighed: "The advice was weighed against the draft.",
  },
  experiment: {
    notDecisive: "That reply does not tell the positions apart; please add more.",
    notWeighed: "My model could not weigh that reply just now; please send it again shortly.",
    askedUser: (question: string): string => `Asked the user: ${question}`,
  },
  review: {
    notReviewed:
      "No advisor reviewed this, and the local review could not be done (the model was down, busy or gave no usable JSON), so by plain rules the answer in hand stands.",
    opinion: (advisor: string): string =>
      `${advisor} gave a plan, but its follow-ups failed, so it is only an unconfirmed opinion.`,
    hypothesis: "Hypothesis: ",
    alternative: "Strongest alternative: ",
    assumptions: "Assumptions and evidence: ",
    falsifier: "What would falsify it: ",
    experiment: "Smallest experiment: ",
    conclusion: "Conclusion: ",
  },
  carriedOutWith: (tool: string): string => `Carried the plan out with ${tool}`,
};

const zh: typeof en = {
  draft: {
    empty: "模型没有给出任何内容",
    done: "已完成。",
    doneSoFar: "下面这些已经办好。如果还有别的要求，请再说一次。",
    notDone: "这件事没有办成。",
    noWords: "(The user added no words. Answer in Chinese.)",
    withoutHistory: "模型服务不接受之前的对话内容，这次回答没有带上它们。",
    offline: "offline 模式下这项能力是关闭的，管理员可以修改 XIAREN_MODE。",
    toEnable: {
      web_search: "联网搜索没有开启。管理员可以添加模型厂商或搜索服务的密钥，并检查 XIAREN_SEARCH。",
      fetch_url: "打开网页的能力没有开启，管理员可以运行 xiaren doctor 查看原因。",
      generate_image: "画图没有开启。管理员可以添加支持画图的厂商的密钥，xiaren doctor 会说明是哪一家。",
      read_image: "看图没有开启。管理员可以添加能看图的模型，或安装本地 OCR。",
      run_js: "运行代码的能力没有开启，管理员可以运行 xiaren doctor 查看原因。",
      other: "我在这里没有做这件事的工具，管理员可以通过 MCP 添加。",
    },
    onlyTheTeam: "答案取决于团队自己的规定或情况，外部顾问无从得知，草稿即是答案。",
    jobDone: "事情已经用本会话的工具办好，顾问没有这些工具，草稿即是答案。",
    noTrigger: "没有触发任何请教条件，草稿即是答案。",
    unconsulted: "缺的是信息、权限或配置，请教别人也无济于事，草稿即是答案。",
  },
  compare: { empty: "第二个模型没有给出内容", unusable: "没能比较两个回答" },
  outOfTime: "已到单个任务 20 分钟的上限，先给出目前最好的答案。",
  needsHuman: (advisor) => `${advisor} 要求登录或验证`,
  conclude: {
    byRules: "助手的模型不可用或没有给出可用的 JSON，按规则直接采用顾问的方案，未经权衡。",
    unweighed: "我没能把顾问的意见和原回答作比较。下面是顾问的意见。",
    weighed: "权衡了顾问的意见和自己的草稿。",
  },
  experiment: {
    notDecisive: "刚才的回复还分不出哪一方对，请再补充。",
    notWeighed: "我的模型暂时没法判断这条回复，请稍后再回复一次。",
    askedUser: (question) => `请用户回答：${question}`,
  },
  review: {
    notReviewed: "没有顾问复核，本地复查也没能完成（模型不可用、繁忙或没有给出可用的 JSON），按规则沿用手头的答案。",
    opinion: (advisor) => `${advisor} 给出了方案，但追问没能完成，所以它只是未经确认的意见。`,
    hypothesis: "假设：",
    alternative: "最有力的另一种可能：",
    assumptions: "前提与依据：",
    falsifier: "什么能推翻它：",
    experiment: "最小实验：",
    conclusion: "结论：",
  },
  carriedOutWith: (tool) => `用 ${tool} 执行方案`,
};

export const PHASE_WORDING: Wording<typeof en> = { en, zh };
