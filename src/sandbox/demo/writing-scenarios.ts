import { DAY, systemClock } from "../../support/clock.ts";
import { BEIJING, localDay } from "../../support/time-zone.ts";
import type { Staging } from "./scenario.ts";
import { ifConsulted, summary } from "./team-scenarios.ts";

const wasMade = (output: string): boolean => output.startsWith("Made");

export const document: Staging = (t) => {
  const { talk = [] } = summary(t);
  const markdown = t(
    "## 结论\n\n**发版从周四推迟到下周一**，因为支付接口的压测没过。\n\n## 分工\n\n| 谁 | 做什么 | 何时 |\n|---|---|---|\n| Lin | 修好连接池 | 周五前 |\n| 你 | 通知客户 | 发版前 |\n\n## 发版前\n\n- [ ] 支付接口通过压测\n- [ ] 客户已收到通知",
    "## Decision\n\n**The release moves from Thursday to Monday**, because payments fail the load test.\n\n## Who does what\n\n| Who | What | When |\n|---|---|---|\n| Lin | Fix the connection pool | By Friday |\n| You | Tell the customer | Before the release |\n\n## Before the release\n\n- [ ] Payments pass the load test\n- [ ] The customer has been told",
  );
  const draft = t("整理好了，群里的人都可以编辑。", "It is written up, and everyone in this chat can edit it.");
  return {
    title: t("整理成飞书文档", "Write it up as a document"),
    summary: t("读讨论，建文档；点链接可以打开", "It reads the talk and makes a document that you can open"),
    talk,
    question: t("把刚才聊的整理成飞书文档", "Write up what we just said as a Feishu document"),
    unstaged: true,
    draft,
    work: ([read, made]) => {
      if (read === undefined) return { name: "read_chat", arguments: { count: talk.length } };
      const title = t("发版推迟纪要", "Why the release moves");
      if (made === undefined) return { name: "create_doc", arguments: { title, markdown } };
      return wasMade(made) ? draft : t("文档没有建成。", "The document was not made.");
    },
    ...ifConsulted(t, draft),
  };
};

export const workItem: Staging = (t) => {
  const draft = t("建好了。", "The task is made.");
  return {
    title: t("建个飞书任务", "Make a Feishu task"),
    summary: t("带负责人和截止时间", "With an assignee and a due time"),
    question: t("给我建个飞书任务：明天下午6点前通知客户", "Make me a Feishu task: tell the customer by 6 pm tomorrow"),
    unstaged: true,
    draft,
    work: ([made]) => {
      if (made !== undefined) return wasMade(made) ? draft : t("任务没有建成。", "The task was not made.");
      const due = `${localDay(systemClock.now() + DAY, BEIJING)} 18:00`;
      return { name: "create_task", arguments: { summary: t("通知客户", "Tell the customer"), due } };
    },
    ...ifConsulted(t, draft),
  };
};
