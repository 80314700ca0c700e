// What each model is told: enough, once, and no more than fits.
import { expect, test } from "vitest";
import { cast, drafted, inputOf, JUDGING, json, unsure, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const world = (parts = {}) => new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), ...parts }) });
const times = (text, part) => text.split(part).length - 1;

test("an advisor is not told that a fix which failed may be right", async () => {
  const w = world({ draft: drafted("重装依赖。") });
  await w.say("构建报错");
  await w.say("还是报错");
  expect(w.models.callsTo("doubao")[0].prompt).toMatch(/当前卡在：[^\n]*没有解决/);
  expect(w.models.callsTo("doubao")[0].prompt).not.toContain("未必是错的");
});

test("the question behind two failed fixes, and each fix, is told once", async () => {
  const w = world({ draft: (_, nth) => drafted(`第${nth}个办法。`) });
  for (const text of ["构建时依赖冲突", "还是报错", "还是不行"]) await w.say(text);
  const { prompt } = w.models.callsTo("qwen")[0];
  expect([times(prompt, "构建时依赖冲突"), times(prompt, "第1个办法")]).toEqual([1, 1]);
});

test("a long doubted answer is told once", async () => {
  const w = world({ draft: (_, nth) => drafted(nth === 1 ? `开头的话${"很长。".repeat(2500)}` : "没错。") });
  await w.say("讲讲这个");
  await w.say("你确定吗");
  expect(times(w.models.callsTo("doubao")[0].prompt, "开头的话")).toBe(1);
});

test("the second model does not see an answer that the draft sent as a file", async () => {
  const sent = () => drafted("见文件。", { claim: "端口是 3306" });
  const w = world({ draft: using("send_file", { name: "port.md", content: "端口是 3306" }, sent) });
  await w.say("把 PostgreSQL 的默认端口写成文件");
  expect(w.models.callsTo("doubao")[0].prompt).not.toContain("3306");
});

test("no prompt grows with a chain of challenges that each bring files, and the newest file stays whole", async () => {
  const w = world({ draft: drafted("看不出问题。") });
  const log = (name) => `${name} 的一行日志\n`.repeat(1900).trim();
  for (const round of "abcd") {
    const files = [1, 2].map((n) => ({ name: `${round}${n}.log`, bytes: new TextEncoder().encode(log(round + n)) }));
    await w.say({ text: round === "a" ? "为什么起不来" : "还是报错", files, direct: true });
  }
  await w.say({
    text: "还是报错",
    direct: true,
    files: [{ name: "e.log", bytes: new TextEncoder().encode(log("e")) }],
  });
  const lengths = w.models.calls.map(({ messages }) => messages.reduce((sum, { text }) => sum + text.length, 0));
  expect(Math.max(...lengths)).toBeLessThan(120_000);
  expect(inputOf(w.jobs("conclude").at(-1)).material.at(-1).text).toBe(log("e"));
});

test("a recalled answer names its sources, whose numbers mean nothing to a later task", async () => {
  const w = world({
    draft: (call, nth) => (nth < 3 ? using("web_search", { query: "蟹钳" }, () => unsure())(call) : drafted("好。")),
    conclude: json({ verdict: "keep", answer: "蟹钳数据库的稳定版是 9.1 [1]。" }),
  });
  w.models.search.script = () => [{ title: "发布记录", url: "https://example.com/a", text: "9.1" }];
  await w.say("蟹钳数据库的稳定版是多少");
  await w.say("/new");
  await w.say("蟹钳数据库的稳定版是哪个");
  const { prompt } = w.jobs("draft").at(-1);
  expect([prompt.includes("https://example.com/a"), prompt.includes("[1]")]).toEqual([true, false]);
});
