import { SECOND } from "../../support/clock.ts";
import { parseJson } from "../../support/json.ts";
import type { Scenario, Staging, Translate } from "./scenario.ts";

/** These examples consult nobody. This is for whoever presses the button that asks other AIs all the same. */
export const ifConsulted = (t: Translate, answer: string): Pick<Scenario, "selfCheck" | "advice" | "conclusion"> => ({
  selfCheck: { confidence: 0.95, materiality: "trivial" },
  advice: [t("没有要改的地方。", "There is nothing to change.")],
  conclusion: { verdict: "keep", reason: t("顾问没有异议。", "The advisor has no objection."), answer },
});

export const summary: Staging = (t) => {
  const talk: Scenario["talk"] = [
    {
      by: "colleague",
      text: t(
        "支付接口的压测还没过，周四发不了版。",
        "Payments still fail the load test, so Thursday's release is off.",
      ),
    },
    { by: "you", text: t("那就改到下周一，我去通知客户。", "Then let's release on Monday. I'll tell the customer.") },
    { by: "colleague", text: t("好，我周五前把连接池的问题修掉。", "Fine. I'll fix the connection pool by Friday.") },
  ];
  const draft = t(
    "**发版从周四推迟到下周一**，因为支付接口的压测没过。\n\n- Lin：周五前修好连接池\n- 你：通知客户",
    "**The release moves from Thursday to Monday**, because payments fail the load test.\n\n- Lin: fix the connection pool by Friday\n- You: tell the customer",
  );
  return {
    title: t("总结群里的讨论", "Sum up the discussion"),
    summary: t("它去读没有 @ 它的消息", "It reads what was not said to it"),
    talk,
    question: t("总结一下上面的讨论", "Please sum up the discussion above"),
    unstaged: true,
    draft,
    work: ([read]) => {
      if (read === undefined) return { name: "read_chat", arguments: { count: talk.length } };
      return talk.every(({ text }) => read.includes(text))
        ? draft
        : t("我没有读到那段讨论。", "I did not find that discussion.");
    },
    ...ifConsulted(t, draft),
  };
};

export const standingFact: Staging = (t) => {
  const fact = t("生产库是 PostgreSQL 15", "our production database is PostgreSQL 15");
  const draft = t("好，以后在这个群里我都按这个来回答。", "I will go by that in this chat from now on.");
  return {
    title: t("记住一件事", "Remember a fact"),
    summary: t("存为本群的备忘，/memory 可以查看", "It becomes a note, which /memory lists"),
    note: t(
      "之后可以换成 Lin 的身份：/memory 看得到这条备忘，/forget 却删不掉。",
      "Afterwards, speak as Lin: /memory shows the note, but /forget will not remove it.",
    ),
    question: t(`记住：${fact}`, `Please remember: ${fact}`),
    unstaged: true,
    draft,
    work: ([noted]) => (noted === undefined ? { name: "remember", arguments: { text: fact } } : draft),
    ...ifConsulted(t, draft),
  };
};

export const reminder: Staging = (t) => {
  const text = t("给客户发报价单", "Send the customer the quote");
  const draft = t("好，到时候我会在这里 @ 你。", "I will mention you here when it is time.");
  return {
    title: t("定时提醒", "A reminder"),
    summary: t("十秒后它来 @ 你，/schedules 可以查看", "It mentions you in ten seconds; /schedules lists it"),
    question: t("十秒后提醒我给客户发报价单", "Remind me in ten seconds to send the customer the quote"),
    unstaged: true,
    draft,
    work([scheduled]) {
      const at = new Date(Date.now() + 10 * SECOND).toISOString();
      return scheduled === undefined ? { name: "schedule", arguments: { kind: "reminder", text, at } } : draft;
    },
    ...ifConsulted(t, draft),
  };
};

const ORDERS = 600;

export const spreadsheet: Staging = (t) => {
  const [region, amount] = [t("区域", "Region"), t("金额", "Amount")];
  const regions = t("华东 华北 华南 西部", "East North South West").split(" ");
  const rows = Array.from(
    { length: ORDERS },
    (_, at) => `${at + 1},${regions[at % 4]},${100 + ((at * 37) % (900 - 190 * ((at + 2) % 4)))}`,
  );
  const code = `const sums = {};
for (const row of tables[0].rows) sums[row["${region}"]] = (sums[row["${region}"]] ?? 0) + row["${amount}"];
console.log(JSON.stringify(Object.entries(sums).sort((a, b) => b[1] - a[1])));`;
  const draft = t("各区域的合计见图表。", "The chart has each region's total.");
  return {
    title: t("算表格，画图表", "A spreadsheet and a chart"),
    summary: t(`对 ${ORDERS} 行求和，再画成柱状图`, `It sums ${ORDERS} rows, and draws the totals`),
    file: {
      name: t("订单.csv", "orders.csv"),
      text: [`${t("订单", "Order")},${region},${amount}`, ...rows].join("\n"),
    },
    question: t("这个表里哪个区域卖得最多？画个图", "Which region in this table sold the most? Draw a chart"),
    unstaged: true,
    draft,
    work: ([printed, drawn]) => {
      if (printed === undefined) return { name: "run_js", arguments: { code } };
      const parsed = parseJson(printed);
      const sums = parsed.ok ? (parsed.value as [string, number][]) : [];
      const [best, total] = sums[0] ?? [];
      if (!best) return t("我没能算出合计。", "I could not work the totals out.");
      if (drawn !== undefined)
        return t(`**${best}**最多，合计 ${total} 元。`, `**${best}** sold the most: ${total} yuan.`);
      const series = [{ name: amount, values: sums.map(([, sum]) => sum) }];
      const title = t("各区域销售额（元）", "Sales by region (yuan)");
      return { name: "send_chart", arguments: { type: "bar", title, categories: sums.map(([name]) => name), series } };
    },
    ...ifConsulted(t, draft),
  };
};
