import { describe, expect, it } from "vitest";
import { BOB, GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { silentLogger } from "../../src/support/log.ts";
import { redact } from "../../src/support/redact/redactor.ts";
import { createReader } from "../../src/tools/reading/reader.ts";
import { chatRig, SPEND, scriptedVision } from "./support/chat.ts";
import { gbk, utf16le } from "./support/encodings.ts";
import { fixture, never, REPORT, unlimited } from "./support/harness.ts";

const PICTURE = fixture("report.png");
const KEY = "sk-0123456789abcdef0123456789abcdef";

function setUp(parts = {}, language = "zh") {
  const rig = chatRig();
  const reader = createReader({ platform: rig.platform, redact, clock: rig.clock, log: silentLogger, ...parts });
  const spent = [];
  const asker = { task: "t-1", chat: GROUP, user: "ou_alice", message: "om_1", language };
  const read = (attachments, quoted?: string) =>
    reader.read({ asker, attachments, quoted, spend: (spend) => spent.push(spend), withinBudget: unlimited }, never);
  const readFile = async (name: string, bytes: Uint8Array) =>
    (await read(await rig.attach({ file: { name, bytes } })))[0];
  return { ...rig, reader, spent, read, readFile, quote: (saying) => read([], rig.feishu.say(saying).id) };
}

describe("files", () => {
  it("says what it read, in the asker's language", async () => {
    const log = "启动\r\n\x1b[31m连接失败\x1b[0m\r\n";
    const text = "启动\n连接失败\n";
    expect(await setUp().readFile("app.log", gbk(log))).toMatchObject({ label: "app.log（GBK，2 行）", text });
    expect(await setUp({}, "en").readFile("app.log", utf16le(`\ufeff${log}`))).toMatchObject({
      label: "app.log (UTF-16LE, 2 lines)",
      text,
    });
  });

  it("keeps the start and the end of a long log", async () => {
    const lines = Array.from({ length: 100_000 }, (_, index) => `line ${index}`);
    const { label, text } = await setUp().readFile("big.log", Buffer.from(lines.join("\n")));
    expect(label).toBe("big.log（UTF-8，100000 行，只读了开头和结尾）");
    expect(text).toMatch(/^line 0\n.*\nline \d+\n\[…\]\nline \d{5}\n.*line 99999$/s);
    expect(text.length).toBeLessThan(24_100);
  });

  it("redacts the name and the text, also across a cut", async () => {
    const text = `${" ".repeat(9590)}${KEY}${" end".repeat(30_000)}`;
    const item = await setUp().readFile(`${KEY}.txt`, Buffer.from(text));
    expect(item.label + item.text).not.toContain("sk-0123");
  });

  it("reads a PDF whatever its name", async () => {
    const item = await setUp().readFile("报告", fixture("report.pdf"));
    expect(item).toMatchObject({ label: "报告（PDF，1 页）", text: expect.stringMatching(REPORT) });
    expect(item.problem).toBeUndefined();
  });

  it.each([
    [/扫描件/, () => fixture("scanned.pdf")],
    [/有密码/, () => fixture("encrypted.pdf")],
    [/已损坏/, () => fixture("report.pdf").subarray(0, 300)],
    [/读不了这种文件/, () => PICTURE.subarray(100)],
    [/是空的/, () => Buffer.from("\r\n")],
    [/20 MB/, () => Buffer.alloc(20 * 1024 * 1024 + 1, "a")],
  ])("explains %s", async (problem, bytes) => {
    const item = await setUp().readFile("file", bytes());
    expect(item).toMatchObject({ text: "", problem: expect.stringMatching(problem) });
    expect(item.needsSetup).toBeUndefined();
  });
});

describe("pictures", () => {
  const ocr = async () => ({ ok: true, value: "scripted lines" });

  it("are transcribed, redacted, paid for and downloaded once", async () => {
    const { attach, read, reader, spent, feishu } = setUp({ visionModel: scriptedVision(`key ${KEY}`) });
    const attachments = await attach({ text: "看", images: [PICTURE, PICTURE] });
    const items = await read(attachments);
    expect(items.map(({ label, text }) => [label, text])).toEqual([
      ["图片 1", "key [REDACTED]"],
      ["图片 2", "key [REDACTED]"],
    ]);
    expect(spent).toEqual([SPEND, SPEND]);
    expect(await reader.pictures(attachments, never)).toMatchObject([{ mediaType: "image/png" }, {}]);
    expect(feishu.calls.filter(({ path }) => path.includes("/resources/"))).toHaveLength(2);
  });

  it.each([undefined, scriptedVision("", "overloaded")])("fall back to local OCR (%#)", async (visionModel) => {
    const item = await setUp({ visionModel, ocr }).readFile("shot.png", PICTURE);
    expect(item).toMatchObject({ label: "shot.png（本地 OCR）", text: "scripted lines" });
  });

  it("say what to configure when nothing can see", async () => {
    const [item] = await setUp().quote({ images: [PICTURE] });
    expect(item).toMatchObject({
      label: "图片",
      needsSetup: true,
      problem: expect.stringMatching(/API key.*npm install/),
    });
  });

  it("stop at ten, and say so", async () => {
    const { attach, read } = setUp({ ocr });
    const items = await read(await attach({ text: "看", images: Array(12).fill(PICTURE) }));
    expect(items).toHaveLength(11);
    expect(items[10]).toMatchObject({ label: "其余 2 个附件", problem: expect.stringContaining("10") });
  });
});

describe("quotes", () => {
  it("bring their own attachments", async () => {
    const { quote } = setUp({ visionModel: scriptedVision("a report") });
    expect(await quote({ text: "看这个", mentions: [BOB], images: [PICTURE] })).toMatchObject([
      { label: "引用的消息", text: expect.stringMatching(/^@某人 看这个/) },
      { label: "图片", text: "a report", attachment: { kind: "image" } },
    ]);
  });

  it("may be cards", async () => {
    const content = { schema: "2.0", body: { elements: [{ tag: "markdown", content: "构建失败" }] } };
    const [item] = await setUp().quote({ other: { type: "interactive", content } });
    expect(item.text).toContain("构建失败");
  });

  it("are never read from another chat", async () => {
    const { quote, attach, read } = setUp();
    const elsewhere = { chat: "oc_other", text: "机密", images: [PICTURE] };
    const refused = [{ text: "", problem: expect.stringContaining("不在当前会话") }];
    expect(await quote(elsewhere)).toMatchObject(refused);
    expect(await read(await attach({ chat: "oc_other", forward: [elsewhere] }))).toMatchObject(refused);
  });

  it("name the scope that is missing", async () => {
    const { quote, feishu } = setUp();
    feishu.switches.withheldScopes = ["im:message.group_msg"];
    const [item] = await quote({ text: "你好" });
    expect(item).toMatchObject({ needsSetup: true, problem: expect.stringContaining("im:message.group_msg") });
  });

  it("say when the message was recalled", async () => {
    const { read, feishu } = setUp();
    const { id } = feishu.say("说错了");
    feishu.recall(id);
    expect(await read([], id)).toMatchObject([{ text: "", problem: expect.any(String) }]);
  });
});

it("reads a merged forward, sent or quoted, without naming anyone", async () => {
  const { attach, read, quote } = setUp();
  const forward = [{ from: BOB, text: "上线失败了" }, { text: "请回滚", mentions: [BOB] }, { images: [PICTURE] }];
  const expected = {
    text: "1. 上线失败了\n2. @某人 请回滚\n3. [图片]",
    problem: expect.stringContaining("单独发来"),
  };
  expect(await read(await attach({ forward }))).toMatchObject([{ ...expected, label: "合并转发（3 条消息）" }]);
  expect(await quote({ forward })).toMatchObject([expected]);
});
