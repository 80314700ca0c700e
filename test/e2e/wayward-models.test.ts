// What models do that their prompts did not ask for.
import { expect, test } from "vitest";
import { cast, inputOf, JUDGING, json, PIXEL, unsure, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const QUESTION = "超时是多久";
const world = (parts = {}) => new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), ...parts }) });

test("a trailer copied from the prompt consults nobody, and names no subject", async () => {
  const w = world({ draft: ({ system }) => `是 60 秒。\n${/^<self-check>.*$/m.exec(system)[0]}` });
  const id = await w.say(QUESTION);
  expect([w.shown(id), w.asked()]).toEqual(["是 60 秒。", ""]);
  expect(w.bodies(id, "assessment")[0].subject).toBe(QUESTION);
});

test("a conclusion copied from the prompt is no answer, and its blanks are no risks", async () => {
  const copied = world({ conclude: ({ system }) => /^\{.*$/m.exec(system)[0] });
  expect(await copied.ask(QUESTION)).toMatch(/^已复核 · 豆包\ndoubao 的方案/);
  expect(await world({ conclude: json({ answer: "好。", risks: ["…", "..."] }) }).ask(QUESTION)).not.toContain(
    "要注意",
  );
});

test.each([
  ["braces before it", `配置里的 {timeout} 是关键。\n\`\`\`json\n${JUDGING.conclude}\n\`\`\``],
  ["braces after it", `${JUDGING.conclude}\n注意 {timeout} 的单位。`],
  ["another object before it", `输入是 {"timeout": "}"}，所以：\n${JUDGING.conclude}`],
  ["thinking whose opening tag the template supplied", `先试 {"answer":"草"}\n</think>\n${JUDGING.conclude}`],
  ["braces before it and a trailing comma", `看 {timeout}：${JUDGING.conclude.replace(/\}$/, ",}")}`],
])("JSON is read with %s", async (_, conclude) => {
  expect(await world({ conclude }).ask(QUESTION)).toMatch(/^已复核 · 豆包\n综合答案/);
});

test("a disagreement stands whatever the model calls itself", async () => {
  const positions = [
    { source: "Assistant", position: "甲" },
    { source: "Doubao", position: "乙" },
  ];
  const w = world({ conclude: json({ answer: "甲。", disagreement: { positions, question: "是哪个？" } }) });
  expect(await w.ask(QUESTION)).toMatch(/^尚无定论/);
});

test("an outcome in the model's own word shows its report, not its JSON, and validates nothing", async () => {
  const w = world({
    conclude: json({ answer: "算一下。", execute: true }),
    execute: using("run_js", { code: "6 * 7" }, () => json({ outcome: "partial", report: "得到 42。" })),
  });
  const id = await w.say(QUESTION);
  expect([w.shown(id), w.bodies(id, "validation")]).toEqual([expect.stringMatching(/^.*\n得到 42。\n/), []]);
});

test("silence after a tool that only reads is no answer", async () => {
  const w = world({ draft: { toolCalls: [{ name: "run_js", arguments: { code: "1" } }] } });
  const text = await w.ask(QUESTION);
  expect(text).not.toContain("已完成");
  expect(text).toContain("综合答案");
});

test("a follow-up that the model repeats is not asked again", async () => {
  const w = world();
  await w.say(QUESTION);
  expect(new Set(w.models.callsTo("doubao").map(({ prompt }) => prompt)).size).toBe(3);
});

test("code reaches the model as it was written", async () => {
  const code = '<Context.Provider value={x}></Context.Provider> <context:component-scan/> <Context path="/"></Context>';
  const w = world();
  await w.say(`这段哪里有问题 ${code}`);
  expect(w.jobs("draft")[0].prompt).toContain(code);
  expect(inputOf(w.jobs("conclude")[0]).request).toContain(code);
});

test("a picture with no words names the language to answer in, and every weighing knows the date", async () => {
  const w = world();
  await w.say({ direct: true, images: [PIXEL] });
  expect(w.jobs("draft").at(-1).prompt).toContain("in Chinese");
  expect(inputOf(w.jobs("conclude")[0]).now).toContain("2026-12-01");
});
