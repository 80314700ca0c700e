import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseEvent } from "../../src/feishu/events.ts";
import { GROUP, LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import { VirtualClock } from "../support/clock.ts";
import { outboxRig } from "./rig.ts";

const MENTIONS = [{ key: "@_user_1", id: { open_id: "ou_bot" }, name: "虾仁" }];
const wrap = (type: string, event: object) => ({ header: { event_id: "ev1", event_type: type }, event });

const received = (type: string, content: unknown, senderType = "user") =>
  parseEvent(
    wrap("im.message.receive_v1", {
      sender: { sender_type: senderType, sender_id: { open_id: "ou_alice" } },
      message: {
        ...{ message_id: "om_1", chat_id: GROUP, chat_type: "group", message_type: type, mentions: MENTIONS },
        content: typeof content === "string" ? content : JSON.stringify(content),
      },
    }),
  );

describe("messages", () => {
  it("say where they stand", () => {
    const feishu = new LocalFeishu({ clock: new VirtualClock() });
    const root = feishu.say("a").id;
    const { id, envelope } = feishu.say({ text: "b\n    c  d", thread: root });
    expect(parseEvent(envelope).value).toEqual({
      ...{
        type: "message",
        id,
        chat: GROUP,
        direct: false,
        sender: "ou_alice",
        parent: root,
        sentAt: feishu.tenant.clock.now(),
        thread: expect.stringMatching(/^omt_/),
      },
      ...{ text: "@_user_1 b\n    c  d", mentions: [{ key: "@_user_1", id: "ou_bot", name: "虾仁" }], attachments: [] },
    });
    expect(parseEvent(feishu.say({ text: "a", direct: true }).envelope).value).toMatchObject({
      direct: true,
      mentions: [],
    });
    expect(parseEvent(feishu.recall(root).envelope).value).toEqual({ type: "recall", id: root, chat: GROUP });
    expect(parseEvent(feishu.addBot().envelope).value).toMatchObject({ type: "joined", chat: GROUP });
  });

  it("lose the links that Feishu made of pasted addresses", () => {
    const text = "curl [https://a.cn/x](https://a.cn/x) -u [a@b.cn](mailto:a@b.cn) [文档](https://a.cn)";
    expect(received("text", { text }).value.text).toBe("curl https://a.cn/x -u a@b.cn [文档](https://a.cn)");
  });

  const post = {
    title: "报错",
    content: [
      [
        { tag: "at", user_id: "@_user_1" },
        { tag: "text", text: " 看  这里 " },
        { tag: "a", text: "文档", href: "https://a.cn" },
      ],
      [
        { tag: "code_block", language: "PYTHON", text: 'if x:\n    s = "```"\n' },
        { tag: "text", text: "为何" },
      ],
      [{ tag: "img", image_key: "img_1" }],
    ],
  };

  it.each([post, { zh_cn: post }, { ...post, content_v2: [] }])(
    "in rich text keep code, links and pictures",
    (content) => {
      expect(received("post", content).value).toMatchObject({
        text: '报错\n@_user_1 看  这里 [文档](https://a.cn)\n````python\nif x:\n    s = "```"\n````\n为何',
        attachments: [{ kind: "image", message: "om_1", key: "img_1" }],
      });
    },
  );

  it("prefer content_v2, and leave its code alone", () => {
    const code = '```\n  ![](img_3) <at user_id="ou_bot">x</at>\n```';
    const content_v2 = [[{ tag: "md", text: `<at user_id="ou_bot">虾仁</at> **看**![](img_2)\n${code}` }]];
    expect(received("post", { content: post.content, content_v2 }).value).toMatchObject({
      text: `@_user_1 **看**\n${code}`,
      attachments: [{ key: "img_2" }],
    });
  });

  it.each([
    ["image", { image_key: "img_1" }, { attachments: [{ kind: "image", key: "img_1" }] }],
    ["file", { file_key: "f_1", file_name: "a.log" }, { attachments: [{ kind: "file", key: "f_1", name: "a.log" }] }],
    ["merge_forward", "Merged and Forwarded Message", { attachments: [{ kind: "forward", message: "om_1" }] }],
    [
      "interactive",
      { title: "告警", elements: [[{ tag: "text", text: "磁盘已满" }]] },
      { text: "", attachments: [{ cardPreview: "告警\n磁盘已满" }] },
    ],
    ["sticker", { file_key: "f_1" }, { unsupported: "sticker", attachments: [{ unreadable: "sticker" }] }],
    ["text", "{broken", { unsupported: "text" }],
  ])("of type %s", (type, content, expected) => expect(received(type, content).value).toMatchObject(expected));

  it("know a sender by any id, and complain of one with none", () => {
    const { envelope } = new LocalFeishu({ clock: new VirtualClock() }).say("a");
    const from = (sender_id) =>
      parseEvent({ ...envelope, event: { ...envelope.event, sender: { sender_type: "user", sender_id } } });
    expect(from({ open_id: null, union_id: "on_1" }).value.sender).toBe("on_1");
    expect(from({ user_id: "ou_owner" }).value.sender).toBe("user_id:ou_owner");
    for (const nobody of [{}, undefined]) expect(from(nobody).error).toContain("sender_id.open_id is missing");
  });

  it("from bots, emptied by a recall, or of no interest are dropped", () => {
    const others = [wrap("constructor", {}), { type: "event_callback" }].map(parseEvent);
    for (const result of [
      received("text", { text: "a" }, "bot"),
      received("text", ""),
      received("text", { text: "" }),
      ...others,
    ]) {
      expect(result).toEqual({ ok: true, value: undefined });
    }
  });

  it("of any content are read or dropped, never refused", () => {
    const types = fc.constantFrom("text", "post", "image", "file", "merge_forward", "interactive", "audio");
    const tag = fc.constantFrom("text", "a", "at", "img", "md", "code_block", "hr", "emotion", "media");
    const node = fc.record(
      { tag, text: fc.jsonValue(), href: fc.jsonValue(), image_key: fc.jsonValue() },
      { requiredKeys: [] },
    );
    const content = fc.oneof(
      fc.jsonValue(),
      fc.record({ content: fc.array(fc.array(node)), elements: fc.array(node) }),
    );
    const property = fc.property(types, content, (type, given) => {
      const { ok, value } = received(type, given);
      expect(ok).toBe(true);
      if (value) expect(value.text || value.attachments[0] || value.unsupported).toBeTruthy();
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it("a click carries its button's action, also from a form that Feishu sends without a value", async () => {
  const rig = await outboxRig();
  const events: unknown[] = [];
  const fetch = async (_, init) => {
    events.push(parseEvent(JSON.parse(init.body)).value);
    return Response.json({});
  };
  rig.feishu.deliverTo({ url: "http://bot.invalid", plain: true, fetch });
  const [stop, code] = [
    { command: "stop", argument: "t-1" },
    { command: "code", argument: "c:1 x" },
  ];
  rig.tell("p", {
    blocks: [
      { kind: "form", placeholder: "验证码", submit: { label: "提交", action: code } },
      { kind: "buttons", buttons: [{ label: "停止", action: stop }] },
    ],
  });
  await rig.clock.advance(0);
  const message = rig.said()[0].id;
  await rig.feishu.click(message, "停止");
  await rig.feishu.click(message, "提交", { form: "7QX2", by: "ou_bob" });
  expect(events).toMatchObject([
    { type: "click", chat: GROUP, message, sender: "ou_alice", action: stop, input: undefined },
    { sender: "ou_bob", action: code, input: "7QX2" },
  ]);
});
