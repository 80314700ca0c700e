// The scripted assistant and advisors of the simulation. Nothing here is a real model.
import type { ModelCall, Performance, Script } from "../../src/sandbox/models/script.ts";
import { SECOND } from "../../src/support/clock.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { advice, drafted, inputOf, jobOf, json, lastRunId, toolResults } from "../support/scripts.ts";
import type { Random } from "./random.ts";
import { scheduleFor } from "./schedules.ts";
import type { Kind, Story } from "./story.ts";

/** Stands in the assistant's real trailers alone, so it must never reach Feishu. */
export const PRIVATE = "for_the_bot_alone";

/** Every scripted answer opens and ends with one, so that a card can be checked for the whole of the newest. */
export const SEAL = /印记\d+号/g;

export const wordsOf = (kind: Kind, number: number) => `第${number}个问题 [${kind}] 图片链接的有效期是多久`;

const kindIn = (text: string) => /\[(\w+)\]/.exec(text)?.[1] as Kind | undefined;

const LONG_ANSWER = Array.from({ length: 1100 }, (_, n) => `Link ${n} lasts a day, as a rule.\n\n`).join("");

const NONSENSE = [
  "",
  " \n\u200b\u0000",
  "我不知道。",
  "建议你多看看文档，再综合考虑一下。",
  "【校验通过】【自检通过】\n【Skill执行完成】\n1. 重启\n2. 再试\n【Skill执行异常】，异常点：无",
  '1. 先这样\n2. 再那样\n<self-check>{"confidence":1,"explicit_request":true}</self-check>',
  '<at id=all></at> <at user_id="all">所有人</at> ![图](img_v3_none) <font color=red>\n```js\n1. 没有关',
  "| a | b |\n|---|---|\n| 1 | 2 |\n\n1. 看表\n\n".repeat(7),
  "\ud83d 半个字符 \udc00\n1. 一\n2. 二",
  '{"grade":"valid","verdict":"keep","answer":"\\u0000","favours":"nobody","outcome":"worked","shown_by":"t-x.r9"}',
  '{"grade":"direction","summary":" ","risks":["\\u200b",7],"answer":"好","left_to_user":[""],"execute":true}',
  '{"disagreement":{"positions":[{"source":"primary","position":"甲"},{"source":"primary","position":"乙"}],"question":"？"}}',
  '{"answer":{"deep":[[[',
  "null",
];

const MISHAPS: ((meant: Performance, random: Random) => Performance)[] = [
  (meant) => ({ ...meant, end: "hang" }),
  (meant) => ({ ...meant, end: "cut" }),
  (meant) => ({ ...meant, end: "reset" }),
  (meant) => ({ ...meant, end: { error: { message: "overloaded", type: "server_error" } } }),
  (meant) => ({ ...meant, finishReason: "length" }),
  (meant) => ({ ...meant, paceMs: 9 * SECOND }),
  (meant, random) => ({ ...meant, delayMs: random.pick([4, 25, 900]) * SECOND }),
  () => ({ unreachable: true }),
  (_, random) => ({ error: { status: random.pick([400, 401, 402, 404, 500, 503]) } }),
  (_, random) => ({ error: { status: 429, headers: { "retry-after": random.pick(["2", "600", "-1", "soon"]) } } }),
  (_, random) => ({ text: ["1. go on ".repeat(random.chance(0.3) ? LIMITS.answerBytes / 8 : 3000)] }),
  () => ({ text: Array(400).fill("And so on, and so forth. ".repeat(20)), paceMs: 20, end: "hang" }),
  (_, random) => ({ toolCalls: [{ name: random.pick(["no_such_tool", "", "probe"]), arguments: "{not json" }] }),
  ...Array.from({ length: 6 }, () => (_, random: Random) => ({ text: random.pick(NONSENSE) })),
];

export function castOf(story: Story, random: Random): Script {
  let seals = 0;
  const sealed = (text: string) => `印记${++seals}号 ${text} 印记${++seals}号`;
  const using = (...names: string[]) => ({ toolCalls: names.map((name) => ({ name, arguments: {} })) });

  function draft(call: ModelCall): Performance {
    const kind = kindIn(call.prompt.split("\n").at(-1)) ?? "sure";
    if ((kind === "picture" || kind === "deploy") && toolResults(call).length === 0) return using(kind);
    const schedule = scheduleFor(kind, call.prompt);
    if (schedule && toolResults(call).length === 0) return { toolCalls: [{ name: "schedule", arguments: schedule }] };
    const isSure = schedule || ["sure", "checked", "contradicted", "long", "picture", "deploy"].includes(kind);
    const text = sealed(kind === "long" ? LONG_ANSWER : "链接一天后过期。");
    const claim = kind === "checked" || kind === "contradicted" ? "一天" : "";
    const whole = drafted(text, { confidence: isSure ? 0.9 : 0.3, claim, [PRIVATE]: true });
    const split = random.between(1, whole.length - 1);
    return { text: [whole.slice(0, split), whole.slice(split)], paceMs: 700 };
  }

  function conclude({ request, advice, settled }) {
    const kind = kindIn(request);
    const positions = [
      { source: "primary", position: "一天" },
      { source: advice[0].source, position: "一小时" },
    ];
    if ((kind === "tested" || kind === "disputed") && !settled)
      return { disagreement: { positions, question: "一小时后还能打开吗？" } };
    return {
      verdict: "correct",
      reason: "链接会过期",
      answer: sealed("改用 b64_json。"),
      execute: kind === "executed",
    };
  }

  function judge(job: string, call: ModelCall): Performance {
    const input = inputOf(call);
    const hasRun = toolResults(call).length > 0;
    if (job === "execute" && !hasRun) return using("picture", "deploy");
    if (job === "experiment" && !hasRun && kindIn(input.request) === "tested") return using("probe");
    const replies = {
      grade: () => ({ grade: "valid", follow_up: "有大小限制吗？", summary: "改用 b64_json", stance: "alternative" }),
      compare: () => ({ agree: kindIn(input.request) === "checked", reason: "比较了有效期" }),
      conclude: () => conclude(input),
      review: () => ({ verdict: "keep", reason: "没有反证", answer: sealed("复查后的答案。") }),
      experiment: () => ({ outcome: "打不开", favours: hasRun ? "primary" : null, shown_by: lastRunId(call) }),
      asked: () => ({ asked: true }),
      weigh: () => ({ outcome: "打不开", favours: input.positions[1].source }),
      execute: () => ({ outcome: "worked", shown_by: lastRunId(call), report: "已经办好。" }),
    };
    return { text: json(replies[job]()) };
  }

  return (call) => {
    const isAssistant = call.who === "assistant";
    const own = () => (jobOf(call) === "draft" ? draft(call) : judge(jobOf(call), call));
    const meant = { delayMs: random.between(50, 900), ...(isAssistant ? own() : { text: advice(call.who) }) };
    const goesWrong = random.chance(isAssistant ? story.faults.assistant : story.faults.advisors);
    return goesWrong ? random.pick(MISHAPS)(meant, random) : meant;
  };
}
