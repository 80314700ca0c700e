import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readContent } from "../../src/feishu/content.ts";

const read = (type: string, content: unknown, edited?: boolean) =>
  readContent({ id: "om_1", type, content: JSON.stringify(content), mentions: [], edited });
const parts = ({ attachments }) =>
  attachments.map(({ key, unreadable, name }) => key || [unreadable, name].join(" ").trim());
const text = (words: string) => ({ tag: "text", text: words });
const md = (content: string) => ({ tag: "markdown", content });
const plain = (content: string) => ({ tag: "plain_text", content });
const card = (...elements) => read("interactive", { schema: "2.0", body: { elements } });

describe("a post", () => {
  const file = (key: string) => ({ file_key: key, file_name: `${key}.log`, is_folder: false });
  const words = { content: [[text("看")]] };

  it.each([
    [{ ...words, files: [file("a"), file("b")] }, "看", ["a", "b"]],
    [{ title: "", content: [[]], files: [file("a")] }, "", ["a"]],
    [{ files: [file("a")] }, "", ["a"]],
    [{ zh_cn: words, files: [file("a")] }, "看", ["a"]],
    [{ post: { en_us: { content: [] }, zh_cn: { ...words, files: [file("a")] } } }, "看", ["a"]],
    [{ content: [[{ tag: "file", ...file("a") }]], files: [file("a")] }, "", ["a"]],
    [
      { files: [{ ...file("d"), is_folder: true }, { file_name: "x" }, null] },
      "",
      ["folder d.log", "unknown x", "unknown"],
    ],
    [{ content: [text("一"), text("行")] }, "一行", []],
    [{ content: [[text("一")], text("二"), ["三", 4]] }, "一\n二\n三", ["unknown"]],
    [{ content: [[{ ...text("周一"), style: ["lineThrough"] }, text("周二")]] }, "~~周一~~周二", []],
    [{ content: [[{ tag: "media", file_key: "v" }, { tag: "sheet" }]] }, "", ["video", "unknown sheet"]],
    [{ content: [[{ tag: "media" }]], content_v2: [[{ tag: "md", text: "看" }]] }, "看", ["video"]],
  ])("%j", (content, said, attached) => {
    const post = read("post", content);
    expect([post.text, parts(post), post.unsupported]).toEqual([said, attached, undefined]);
  });
});

it.each([
  ["<p>一</p><p></p><p>  二</p>", true, "一\n\n  二"],
  ["<p>一</p>", undefined, "一"],
  ["<p><p>一</p></p>", true, "<p>一</p>"],
  ["<p>一</p>", false, "<p>一</p>"],
  ["<p>一</p> 为什么不居中", true, "<p>一</p> 为什么不居中"],
])("the text %s, edited: %s", (typed, edited, said) => expect(read("text", { text: typed }, edited).text).toBe(said));

const NOON = "1767240000000";

it.each([
  [
    "location",
    { name: "西湖", latitude: "30.2", longitude: "120.1" },
    "[location] 西湖\nlatitude: 30.2\nlongitude: 120.1",
  ],
  ["vote", { topic: "哪天", options: ["一", "二"] }, "[vote] 哪天\noptions: 一 / 二"],
  ["todo", { summary: { content: [[text("发版")]] }, due_time: NOON }, "[todo] 发版\ndue: 2026-01-01 12:00 (UTC+8)"],
  ["calendar", { summary: "周会", start_time: NOON }, "[calendar] 周会\nstart: 2026-01-01 12:00 (UTC+8)"],
  ["video_chat", { topic: "复盘" }, "[video_chat] 复盘"],
])("a message of type %s is read", (type, content, said) =>
  expect(read(type, content)).toEqual({ text: said, attachments: [] }),
);

it.each([
  ["folder", { file_key: "f", file_name: "logs" }, "folder logs"],
  ["media", { file_key: "f", file_name: "a.mp4" }, "video a.mp4"],
  ["audio", { duration: 2000 }, "voice"],
  ["share_user", { user_id: "ou_1" }, "contact"],
  ["hongbao", { text: "[红包]" }, "unknown hongbao"],
  ["post", 7, "unknown post"],
])("a message of type %s is named", (type, content, named) => {
  expect(read(type, content).unsupported).toBe(type);
  expect(parts(read(type, content))).toEqual([named]);
});

describe("a card", () => {
  it("keeps a table's cells under their heads", () => {
    const types = { a: "lark_md", b: "number", c: "options", d: "persons", e: "date" };
    const columns = Object.entries(types).map(([name, data_type]) => ({ name, display_name: name + name, data_type }));
    const rows = [{ b: 0, a: "x|y", c: [{ text: "P0" }, { text: "新" }], d: ["ou_1"], e: Number(NOON) }];
    expect(card({ tag: "table", columns, rows }).text.split("\n")).toEqual([
      "| aa | bb | cc | dd | ee |",
      "| --- | --- | --- | --- | --- |",
      "| x\\|y | 0 | P0, 新 | @_user_0 | 2026-01-01 12:00 (UTC+8) |",
    ]);
  });

  it.each([
    [
      { tag: "div", text: plain("甲"), fields: [{ text: md("乙") }], extra: { tag: "button", text: plain("丙") } },
      "甲\n乙\n[丙]",
    ],
    [{ tag: "button", text: plain("日志"), behaviors: [{ default_url: "https://a.cn" }] }, "[日志](https://a.cn)"],
    [{ tag: "collapsible_panel", header: { title: md("详情") }, elements: [{ tag: "hr" }, md("乙")] }, "详情\n乙"],
    [{ tag: "column_set", columns: [{ tag: "column", elements: [md("甲")] }, { tag: "column" }] }, "甲"],
    [{ tag: "markdown", content: "", i18n_content: { en_us: "Full" } }, "Full"],
    [md("值班 <at id=ou_1></at>"), "值班 @_user_0"],
    [{ tag: "checker", checked: true, text: plain("已备份") }, "[x] 已备份"],
    [{ tag: "input", label: plain("端口"), default_value: "80" }, "[端口: 80]"],
    [{ tag: "select_static", placeholder: plain("环境"), options: [{ text: plain("甲") }, "乙"] }, "[环境: 甲 / 乙]"],
    [{ tag: "chart", chart_spec: { data: [{ y: 3 }] } }, '[chart] {"data":[{"y":3}]}'],
  ])("reads %j", (element, said) => expect(card(element)).toEqual({ text: said, attachments: [] }));

  const notice = [[{ tag: "img", image_key: "img_1" }, text("请升级至最新版本客户端，以查看内容")]];

  it.each([
    [
      { header: { title: { i18n: { zh_cn: "题" } } }, i18n_elements: { en_us: [md("A")], zh_cn: [md("甲")] } },
      "题\n甲",
      [],
    ],
    [
      { i18n_header: { ja_jp: { title: plain("題") } }, elements: [], i18n_elements: { zh_cn: [], ja_jp: [md("あ")] } },
      "題\nあ",
      [],
    ],
    [
      { elements: [[text("见"), text(" "), { tag: "a", text: "此", href: "https://a.cn" }]] },
      "见 [此](https://a.cn)",
      [],
    ],
    [
      { type: "template", data: { template_variable: { host: "db1", load: [9] } } },
      "host: db1\nload: [9]",
      ["cardTemplate"],
    ],
    [{ type: "card", data: { card_id: "7" } }, "", ["cardBody"]],
    [{ title: "题", elements: notice }, "题", ["cardBody"]],
    [{ elements: notice, user_dsl: JSON.stringify({ body: { elements: [md("甲")] } }) }, "甲", []],
    [{ elements: [md("甲![图](img_1)"), { tag: "hologram" }] }, "甲图", ["cardPicture", "unknown hologram"]],
  ])("%j", (content, said, unread) => {
    const result = read("interactive", content);
    expect([result.text, parts(result)]).toEqual([said, unread]);
  });

  it("of any shape gives text or says what was not read", () => {
    const tag = fc.constantFrom("table", "input", "button", "markdown", "chart", "person_list", "x");
    const keys = ["columns", "rows", "content", "text", "options", "i18n", "persons", "behaviors"];
    const element = fc.record({ tag, ...Object.fromEntries(keys.map((key) => [key, fc.jsonValue()])) });
    const property = fc.property(element, (given) => {
      const { text, attachments } = card(given);
      expect(text || attachments[0]).toBeTruthy();
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
