import { sql } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createMemory, type NewMemory } from "../../src/store/memory.ts";
import { tokenOf } from "../../src/store/memory-terms.ts";
import { VirtualClock } from "../support/clock.ts";
import { memoryDatabase } from "../support/database.ts";

function setUp() {
  const db = memoryDatabase();
  const memory = createMemory({ db, clock: new VirtualClock() });
  const add = (id: string, text: string, rest: Partial<NewMemory> = {}) =>
    memory.remember({ id, chat: "oc_a", task: id, kind: "reply", source: "顾问", subject: "", text, ...rest });
  const found = (query: string, chat = "oc_a") => memory.search(chat, query, 10).map((entry) => entry.id);
  return { db, memory, add, found };
}

describe("search", () => {
  it.each([
    ["周会", ["meeting"]],
    ["虾", ["shrimp"]],
    ["𠮷", ["shrimp"]],
    ["周三下午", ["meeting"]],
    ["REDIS", ["cache"]],
    ["ｒｅｄｉｓ", ["cache"]],
    ["caching key", ["cache"]],
    ["redis 过期", ["cache"]],
    ["b64_json", ["shrimp"]],
    ["会周", []],
    ["postgres", []],
    ["？！", []],
  ])("finds %s", (query, ids) => {
    const { add, found } = setUp();
    add("meeting", "团队的周会改到周三下午。");
    add("shrimp", "𠮷野家画一只虾，用b64_json返回。");
    add("cache", "Redis caches keys；过期时间设为一小时。");
    expect(found(query)).toEqual(ids);
  });

  it("gives the newest first, stores an id once and keeps chats apart", () => {
    const { memory, add, found } = setUp();
    add("old", "周会在周一");
    add("new", "周会在周三");
    add("new", "周会在周五");
    add("new", "别的群的周会", { chat: "oc_b" });
    expect(found("周会")).toEqual(["new", "old"]);
    expect(found("周五")).toEqual([]);
    expect(found("周三", "oc_b")).toEqual([]);
    expect(memory.relevantTo("oc_c", "周会", 5)).toEqual([]);
    expect(memory.recent("oc_a", 1)).toMatchObject([{ text: "周会在周三", snippet: "周会在周三" }]);
  });

  it("keeps a megabyte whole and shows the text around a hit at its end", () => {
    const { memory, add } = setUp();
    const text = `${"很长的回答。".repeat(55_000)}关键是重启网关。`;
    add("long", text);
    const [entry] = memory.search("oc_a", "网关", 1);
    expect(entry.text).toBe(text);
    expect(entry.snippet).toMatch(/^….{20,40}重启网关。$/);
  });

  it("takes any text as a query", () => {
    const { add, found } = setUp();
    add("one", "苹果");
    const syntax = fc.constantFrom('"', "'", "*", "NEAR(", " OR ", " NOT ", "tokens:", "^", "-", "\0", "\ud800", "%");
    fc.assert(
      fc.property(fc.array(fc.oneof(syntax, fc.string({ unit: "binary" }))), (parts) => {
        expect(found(parts.join(""))).toEqual([]);
      }),
      { seed: 1 },
    );
    expect(found('"苹果*')).toEqual(["one"]);
  });
});

describe("relevantTo", () => {
  it.each([
    ["上次说的那个图片上传失败的问题是怎么解决的？", ["upload", "upload-reply"]],
    ["我们周会是什么时候来着", ["meeting"]],
    ["Why does nginx return 502 again?", ["nginx"]],
    [`又遇到 nginx 502 了，日志如下：${"upstream prematurely closed connection ".repeat(50)}`, ["nginx"]],
    ["今天天气怎么样？", []],
    ["帮我写一首关于图片的诗，要押韵", []],
    ["为什么？", []],
    ["What is the capital of France?", []],
  ])("question %#", (question, ids) => {
    const { memory, add } = setUp();
    add("upload", "先上传字节拿到 image_key 再发送，已解决。", { kind: "conclusion", subject: "图片上传失败" });
    add("upload-reply", "图片上传失败是因为用了 URL。为什么？平台只认 key。", { subject: "图片上传失败" });
    add("meeting", "定在每周三下午三点。", { kind: "conclusion", subject: "周会" });
    add("nginx", "What fixed it is the upstream's keepalive.", { kind: "retrospective", subject: "nginx 502" });
    expect(memory.relevantTo("oc_a", question, 5).map((entry) => entry.id)).toEqual(ids);
  });

  it("finds an old entry among many that share its common words", () => {
    const { memory, add } = setUp();
    add("old", "数据库死锁要按相同顺序加锁", { kind: "conclusion" });
    for (let index = 0; index < 200; index++) add(`filler-${index}`, `数据库备份第 ${index} 次`);
    expect(memory.relevantTo("oc_a", "数据库死锁怎么办", 1)).toMatchObject([{ id: "old" }]);
  });

  it("leaves out the task that asks, whose own replies would take the places", () => {
    const { memory, add } = setUp();
    const found = () => memory.relevantTo("oc_a", "数据库死锁怎么办", 1, "own").map((entry) => entry.id);
    add("own", "数据库死锁要按相同顺序加锁", { kind: "conclusion" });
    expect(found()).toEqual([]);
    add("other", "数据库死锁要重试");
    expect(found()).toEqual(["other"]);
  });
});

it.each([
  ["0", "6yrt67v5"],
  ["119", "8mi0whcg"],
  ["3920", "408e5p"],
  ["243135", "fya2"],
])("the token of %s is the one that stored indexes hold", (term, token) => {
  expect(tokenOf("oc_a", term)).toBe(token);
});

it("forgets one task of one chat, in the index too", () => {
  const { db, memory, add, found } = setUp();
  const indexBytes = () =>
    db.get<{ bytes: number }>(sql`select sum(length(block)) as bytes from memory_index_data`).bytes;
  add("kept", "周会在周一");
  add("gone", "周会在周二", { chat: "oc_b" });
  const before = indexBytes();
  add("gone", `周会 ${Array.from({ length: 3000 }, (_, index) => `word${index}`).join(" ")}`);
  expect(indexBytes()).toBeGreaterThan(before + 20_000);

  memory.forget("oc_a", "gone");
  expect([found("周会"), found("word7"), found("周会", "oc_b")]).toEqual([["kept"], [], ["gone"]]);
  expect(indexBytes()).toBeLessThan(before + 500);
});
