import type { Staging } from "./scenario.ts";
import { ifConsulted } from "./team-scenarios.ts";

export const wikiAnswer: Staging = (t) => {
  const travel = t("差旅制度", "Travel policy");
  const nothing = t("知识库里没有写。", "The wiki does not say.");
  return {
    title: t("从知识库里找答案", "An answer from the wiki"),
    summary: t("添加一个知识库，回答附上页面链接", "It syncs a wiki, and links the page that it cites"),
    note: t(
      "这个知识库是编的，只存在于本地的飞书替身里，所以链接打不开。之后可以发 /knowledge 查看。",
      "This wiki is made up and exists only in the local Feishu, so its links open nothing. Afterwards, try /knowledge.",
    ),
    wiki: {
      id: t("7001", "7002"),
      name: t("员工手册", "Staff handbook"),
      pages: [
        {
          title: travel,
          markdown: t(
            "## 交通\n高铁二等座，飞机经济舱。\n## 住宿\n北京、上海每晚不超过 600 元，其他城市 400 元。",
            "## Transport\nSecond class by train, economy by air.\n## Lodging\nUp to 600 yuan a night in Beijing and Shanghai, and 400 elsewhere.",
          ),
        },
        {
          title: t("报销流程", "Expense claims"),
          markdown: t("费用发生后 60 天内提交，附上发票。", "Submit a claim within 60 days, with its invoice."),
        },
        { title: t("年假", "Annual leave"), markdown: t("每年 12 天。", "Twelve days a year.") },
        { title: t("部门预算", "Budgets"), markdown: "", type: "sheet" },
      ],
    },
    question: t("去上海出差，酒店一晚能报多少？", "How much may a hotel in Shanghai cost on a work trip?"),
    unstaged: true,
    draft: nothing,
    work: ([found]) => {
      const query = t("出差 住宿 酒店 报销 上海", "travel lodging hotel expense Shanghai");
      if (found === undefined) return { name: "search_knowledge", arguments: { query } };
      const [, number, amount] = new RegExp(`(\\[\\d+\\]) ${travel}.*?(\\d+) (?:元|yuan)`, "s").exec(found) ?? [];
      return amount
        ? t(`每晚最多 **${amount} 元** ${number}。`, `Up to **${amount} yuan** a night ${number}.`)
        : nothing;
    },
    ...ifConsulted(t, t("以差旅制度为准。", "The travel policy decides this.")),
  };
};
