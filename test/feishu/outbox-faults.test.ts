import { sql } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { replyingTo } from "../../src/chat/outbox.ts";
import { sentence } from "../../src/chat/view.ts";
import { ALICE, GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { DAY, HOUR, MINUTE, SECOND, sleep } from "../../src/support/clock.ts";
import { answer, draft, outboxRig } from "./rig.ts";

async function streaming(switches = {}) {
  const rig = await outboxRig(switches);
  const task = rig.ask(draft("草稿"));
  await rig.clock.advance(2 * SECOND);
  return { rig, task };
}

const MOVED = { text: expect.stringContaining("另一条消息"), streaming: false };
const FINISHED = [{ text: "答案", streaming: false }];

describe("delays", () => {
  it("an outage of three hours loses nothing", async () => {
    const { rig, task } = await streaming();
    rig.feishu.switches.outage = true;
    task.show(answer("答案"));
    rig.tell("p", sentence("later"));
    await rig.clock.advance(3 * HOUR);
    rig.feishu.switches.outage = false;
    await rig.clock.advance(30 * SECOND);
    expect(rig.said()).toMatchObject([...FINISHED, { text: "later" }]);
  });

  it.each([
    { code: 200810 },
    { code: 200810, status: 200 },
    { code: 300317, status: 200 },
    { code: 300120 },
    { code: 230020 },
    { code: 99991663 },
    { code: 11310, msg: "card action is lock" },
    "hang",
    "lose-reply",
  ])("%j is outlasted on the same card", async (fault) => {
    const { rig, task } = await streaming();
    rig.fail("card.update", fault, 3);
    task.show(answer("答案"));
    await rig.clock.advance(MINUTE);
    expect(task.replies()).toMatchObject(FINISHED);
    expect(rig.alerts.raise).not.toHaveBeenCalled();
  });

  it("catches up with a sequence that is ahead of the store", async () => {
    const { rig, task } = await streaming();
    for (const card of rig.feishu.tenant.cards.values()) card.sequence = 15_000;
    task.show(answer("答案"));
    await rig.clock.advance(SECOND);
    expect(task.replies()).toMatchObject(FINISHED);
  });

  it.each([200850, 300309])("reopens a stream that %i says is closed", async (code) => {
    const { rig, task } = await streaming();
    rig.fail("card.content", { code, status: 200 });
    task.grow(draft("草稿二"));
    await rig.clock.advance(3 * SECOND);
    expect(rig.calls().slice(2)).toEqual(["card.content", "card.settings", "card.update"]);
    expect(task.replies()).toMatchObject([{ text: "草稿二", streaming: true }]);
  });

  it("waits as long as Feishu asks, for every post", async () => {
    const rig = await outboxRig();
    rig.fail("message.create", { code: 99991400, status: 429, headers: { "x-ogw-ratelimit-reset": "40" } });
    rig.tell("a", sentence("a"));
    await rig.clock.advance(0);
    rig.tell("b", sentence("b"), { user: ALICE });
    await rig.clock.advance(40 * SECOND - 1);
    expect(rig.calls()).toHaveLength(1);
    await rig.clock.advance(1);
    expect(rig.calls()).toHaveLength(3);
  });

  it("holds replies while the quota is spent, and tells an owner", async () => {
    const rig = await outboxRig();
    rig.feishu.switches.quota = 0;
    const task = rig.ask(answer("答案"));
    await rig.clock.advance(HOUR);
    expect(rig.alerts.raise).toHaveBeenCalledWith(
      "feishu:quota",
      expect.objectContaining({ en: expect.stringContaining("quota") }),
    );
    expect(rig.calls().length).toBeLessThan(10);
    rig.feishu.switches.quota = 100;
    await rig.clock.advance(15 * MINUTE);
    expect(task.replies()).toMatchObject(FINISHED);
    expect(rig.alerts.clear).toHaveBeenCalledWith("feishu:quota");
  });

  it.each([
    ["token", 10015],
    ["token", 424242],
    ["message.reply", 230006],
    ["message.reply", 99991401],
    ["message.reply", 99991672],
  ])("holds replies while %s is refused with %i", async (name, code) => {
    const rig = await outboxRig();
    rig.feishu.revokeTokens();
    rig.fail(name, { code }, 20);
    const task = rig.ask(answer("答案"));
    await rig.clock.advance(DAY);
    expect(task.replies()).toMatchObject([{ type: "interactive", text: "答案" }]);
    expect(rig.alerts.raise).toHaveBeenCalledWith("feishu:setup", expect.anything());
  });

  it("makes no call while the store cannot be written, and goes on when it can", async () => {
    const { rig, task } = await streaming();
    task.show(answer("答案"));
    rig.db.run(sql`pragma query_only = true`);
    await rig.clock.advance(10 * MINUTE);
    expect(rig.calls()).toHaveLength(2);
    expect(rig.log.lines.length).toBeLessThan(30);
    rig.db.run(sql`pragma query_only = false`);
    await rig.clock.advance(30 * SECOND);
    expect(task.replies()).toMatchObject(FINISHED);
  });
});

describe("fallbacks", () => {
  it("updates an ordinary card without the CardKit scope, and says what to grant", async () => {
    const { rig, task } = await streaming({ withheldScopes: ["cardkit:card:write"] });
    task.show(answer("答案"));
    rig.ask(answer("second"));
    await rig.clock.advance(0);
    expect(task.replies()).toMatchObject(FINISHED);
    expect(rig.calls().toSorted()).toEqual(["card.create", "message.patch", "message.reply", "message.reply"]);
    expect(rig.alerts.raise.mock.calls[0][1].en).toMatch(/cardkit:card:write.*publish a new version/);
  });

  it("sends a rejected card as text and closes the card that was streaming", async () => {
    const { rig, task } = await streaming();
    const buttons = [{ label: "查看依据", action: { command: "explain", argument: "t-1" } }];
    const view = (text) => ({
      blocks: [...answer(text).blocks, { kind: "image", key: "img_gone", alt: "图" }, { kind: "buttons", buttons }],
    });
    task.show(view('答案 <at user_id="all"></at> a<b'));
    await rig.clock.advance(SECOND);
    expect(task.replies()).toMatchObject([
      { streaming: false, text: expect.stringContaining("另一条消息") },
      { type: "text", mentions: [], text: '答案 ＜at user_id="all">＜/at> a＜b\n图\n查看依据 → /explain t-1' },
    ]);
    expect(rig.outbox.postOf(GROUP, task.replies()[1].id)?.id).toBe(task.id);
    task.show(view("更正"));
    await rig.clock.advance(SECOND);
    expect(task.texts().slice(1)).toEqual([expect.stringContaining("更正")]);
    rig.fail("message.edit", { code: 230072 });
    task.show(view("再更正"));
    await rig.clock.advance(SECOND);
    expect(task.texts().slice(2)).toEqual([expect.stringContaining("再更正")]);
  });

  it("skips a rejected snapshot rather than giving up the card", async () => {
    const { rig, task } = await streaming();
    rig.fail("card.content", { code: 200570 });
    task.grow(draft("草稿二"));
    await rig.clock.advance(MINUTE);
    task.show(answer("答案"));
    await rig.clock.advance(0);
    expect(task.replies()).toMatchObject(FINISHED);
  });

  it("masks contact details that the data-loss audit refuses", async () => {
    const rig = await outboxRig();
    const leaks = /alice|13812345678|010-88886666/;
    rig.feishu.injectFaults((call) => (leaks.test(JSON.stringify(call.body)) ? { code: 230028 } : undefined));
    const task = rig.ask(answer("联系 alice@example.com、13812345678 或 010-88886666，订单 20261201123456789"));
    await rig.clock.advance(SECOND);
    expect(task.texts()).toEqual([
      expect.stringMatching(/^联系 a•••＠example.com、138••••5678 或 010-••••6666，订单 20261201123456789\n.*隐去/),
    ]);
  });

  it("says nothing to a recalled question, but finishes an answer that has begun", async () => {
    const { rig, task } = await streaming();
    rig.feishu.recall(task.question);
    task.show(answer(`${"虾".repeat(12_000)}完`));
    rig.feishu.recall(rig.ask(answer("unwanted")).question);
    await rig.clock.advance(MINUTE);
    expect(
      rig
        .said()
        .map((message) => message.text)
        .join("")
        .match(/虾|完|unwanted/g),
    ).toEqual([...Array(12_000).fill("虾"), "完"]);
    expect(rig.outbox.nextDue()).toBeUndefined();
    expect(rig.alerts.raise).not.toHaveBeenCalled();
  });

  it("finishes a card that arrived unconfirmed just before its question was recalled", async () => {
    const rig = await outboxRig();
    rig.fail("message.reply", "lose-reply");
    const task = rig.ask(draft("草稿"));
    await rig.clock.advance(SECOND / 2);
    expect(task.replies()).toMatchObject([{ streaming: true }]);
    rig.feishu.recall(task.question);
    task.show(answer("答案"));
    await rig.clock.advance(MINUTE);
    expect(rig.said()).toMatchObject(FINISHED);
  });

  it("masks every long number when the audit refuses the first mask too", async () => {
    const rig = await outboxRig({ audited: /95530|6222 ?0212|110105194912/ });
    const task = rig.ask(
      answer("客服 95530，卡号 6222 0212 3456 7890，证件 11010519491231002X，2026-12-25 共 1200.50 元"),
    );
    await rig.clock.advance(SECOND);
    expect(task.texts()).toEqual([
      expect.stringMatching(
        /^客服 95•••，卡号 62•• •••• •••• ••90，证件 11•{13}02X，2026-12-25 共 1200.50 元\n.*较长的数字/,
      ),
    ]);
    expect(rig.alerts.raise).not.toHaveBeenCalled();
  });

  it.each([230019, 230050, 230054, 230111])("answers in the chat when a reply is refused with %i", async (code) => {
    const rig = await outboxRig();
    rig.fail("message.reply", { code });
    rig.ask(answer("答案"));
    await rig.clock.advance(SECOND);
    expect(rig.said()).toMatchObject(FINISHED);
  });

  it("sends a new card in place of an expired one, but not of one that was recalled", async () => {
    const rig = await outboxRig();
    const task = rig.ask(answer("旧"));
    await rig.clock.advance(15 * DAY);
    task.show(answer("新"));
    await rig.clock.advance(SECOND);
    expect(task.texts()).toEqual(["旧", "新"]);
    rig.feishu.recall(task.replies()[1].id);
    task.show(answer("更新"));
    await rig.clock.advance(MINUTE);
    expect(task.replies()).toHaveLength(2);
  });
});

describe("a new card", () => {
  it.each([
    [2 * SECOND, true],
    [HOUR, false],
  ])("that Feishu does not know for %i ms is sent all the same", async (newCardUnknownMs, streams) => {
    const rig = await outboxRig({ newCardUnknownMs });
    const task = rig.ask(draft("草稿"));
    await rig.clock.advance(8 * SECOND);
    expect(task.replies()).toMatchObject([{ type: "interactive", text: "草稿", streaming: streams }]);
    task.show(answer("答案"));
    await rig.clock.advance(SECOND);
    expect(task.replies()).toMatchObject(FINISHED);
  });

  it("is finished although CardKit denies at first that it exists", async () => {
    const { rig, task } = await streaming();
    rig.fail("card.update", { code: 200740 }, 2);
    task.show(answer("答案"));
    await rig.clock.advance(MINUTE);
    expect(task.replies()).toMatchObject(FINISHED);
  });

  it.each([1, 9])("that %i failed sends used up is replaced, under a new uuid", async (sendsThatOnlyBind) => {
    const rig = await outboxRig({ sendsThatOnlyBind });
    const task = rig.ask(draft("草稿"));
    await rig.clock.advance(20 * SECOND);
    task.show(answer("答案"));
    await rig.clock.advance(MINUTE);
    expect(task.replies()).toMatchObject([{ type: "interactive", ...FINISHED[0] }]);
    const sends = rig.feishu.calls.filter(({ name }) => name === "message.reply");
    expect(sends[1].msg).toContain("200780");
    expect(sends[2].body.uuid).not.toBe(sends[1].body.uuid);
    expect(sends[2].body.content).not.toBe(sends[1].body.content);
  });

  it("that arrived unconfirmed over an hour ago is closed, and points to its replacement", async () => {
    const rig = await outboxRig();
    rig.fail("message.reply", "lose-reply");
    const task = rig.ask(draft("草稿"));
    await rig.clock.advance(0);
    rig.kill();
    task.show(answer("答案"));
    await rig.clock.advance(2 * HOUR);
    rig.restart();
    await rig.clock.advance(MINUTE);
    expect(task.replies()).toMatchObject([MOVED, ...FINISHED]);
  });
});

describe.each([
  { code: 300120 },
  { code: 2200, status: 200 },
  { code: 424242 },
  { code: 230099, msg: "Failed to create card content, ext=ErrCode: 300120; ErrMsg: internal; " },
])("the unexplained %j", (fault) => {
  async function refusedFor(ms: number, meanwhile = (_) => {}) {
    const { rig, task } = await streaming();
    rig.feishu.injectFaults(({ name }) => (name === "token" ? undefined : fault));
    task.show(answer("答案"));
    rig.tell("alert", sentence("警报"), { user: ALICE });
    await rig.clock.advance(ms);
    meanwhile(rig);
    rig.feishu.injectFaults(undefined);
    await rig.clock.advance(Math.max(ms / 5, 30 * SECOND));
    return { rig, task, alerts: rig.feishu.directMessages(ALICE).map(({ text }) => text) };
  }

  it("for ten seconds changes nothing", async () => {
    const { rig, task, alerts } = await refusedFor(10 * SECOND);
    expect([task.replies(), alerts]).toMatchObject([FINISHED, ["警报"]]);
    expect(rig.alerts.raise).not.toHaveBeenCalled();
  });

  it.each([false, true])("for eight hours loses nothing, and costs few calls (restart: %s)", async (restarts) => {
    const { rig, task, alerts } = await refusedFor(8 * HOUR, (rig) => restarts && rig.restart());
    expect([task.replies(), alerts]).toMatchObject([[MOVED, ...FINISHED], ["警报"]]);
    expect(rig.calls().length).toBeLessThan(150);
    expect(rig.alerts.raise.mock.calls[0][0]).toMatch(/^feishu:delayed/);
  });

  it("on one card alone delays the answer by half a minute, and later posts no longer", async () => {
    const { rig, task } = await streaming();
    rig.fail("card.update", fault, 20);
    task.show(answer("答案"));
    const content = { kind: "view", view: sentence("好") } as const;
    rig.outbox.post({ id: "p", chat: GROUP, to: { replyTo: task.question }, content });
    await rig.clock.advance(40 * SECOND);
    expect(task.texts()).toEqual(["草稿", "答案", "好"]);
    await rig.clock.advance(HOUR);
    expect(task.replies()[0]).toMatchObject(MOVED);
  });

  it("ends after three days, with an alert", async () => {
    const { rig } = await refusedFor(4 * DAY);
    expect(rig.outbox.nextDue()).toBeUndefined();
    expect(rig.alerts.raise.mock.lastCall[0]).toMatch(/^feishu:undelivered/);
  });
});

describe("a reply in a thread", () => {
  async function inThread(view) {
    const rig = await outboxRig();
    const chat = rig.feishu.addChat("oc_topics", "topic");
    const say = (parent?) => rig.feishu.tenant.post(chat, { sender: ALICE, type: "text", content: "{}" }, parent);
    const root = say();
    const question = say(root);
    const to = replyingTo({ id: question.id, thread: question.threadId, parent: root.id });
    const post = () => rig.outbox.post({ id: "p", chat: chat.id, to, content: { kind: "view", view } });
    const threads = () =>
      [...rig.feishu.tenant.messages.values()].filter(({ sender }) => sender !== ALICE).map((sent) => sent.threadId);
    return { rig, root, question, post, threads };
  }

  it("stays there, page by page, when the question and the root are recalled halfway", async () => {
    const { rig, root, question, post, threads } = await inThread(answer("虾".repeat(20_000)));
    rig.feishu.injectFaults(() => {
      if (threads().length > 0) root.recalled = question.recalled = true;
    });
    post();
    await rig.clock.advance(MINUTE);
    expect(threads()).toEqual(Array(3).fill(root.threadId));
  });

  it("goes under the root when the question takes no reply, as does a reply to its card", async () => {
    const { rig, root, post, threads } = await inThread(answer("答案"));
    rig.fail("message.reply", { code: 230050 });
    post();
    await rig.clock.advance(MINUTE);
    rig.fail("message.reply", { code: 230050 });
    const to = { replyTo: rig.feishu.repliesTo(root.id)[0].id };
    rig.outbox.post({ id: "q", chat: "oc_topics", to, content: { kind: "view", view: sentence("依据") } });
    await rig.clock.advance(MINUTE);
    expect(threads()).toEqual([root.threadId, root.threadId]);
  });

  it("is not sent to the whole chat when the thread is gone, and an owner is told", async () => {
    const { rig, post, threads } = await inThread(answer("答案"));
    rig.fail("message.reply", { code: 230019 }, 99);
    post();
    await rig.clock.advance(MINUTE);
    expect(threads()).toEqual([]);
    expect(rig.alerts.raise).toHaveBeenCalledOnce();
  });
});

describe("a click", () => {
  const buttons = [{ label: "好", action: { command: "stop", argument: "" } }];
  const withButton = { blocks: [...answer("问").blocks, { kind: "buttons", buttons }] };

  /** The click is answered after two seconds. */
  async function clickable(withheldScopes: string[]) {
    const rig = await outboxRig({ withheldScopes });
    const task = rig.ask(withButton);
    await rig.clock.advance(2 * SECOND);
    const { id } = task.replies()[0];
    rig.feishu.deliverTo({
      url: "http://bot.invalid/",
      async fetch() {
        const answered = rig.outbox.clicked(id);
        await sleep(rig.clock, 2 * SECOND);
        answered();
        return Response.json({});
      },
    });
    return { rig, task, click: () => void rig.feishu.click(id, "好") };
  }

  it.each([[[]], [["cardkit:card:write"]]])("is answered before its card changes (without %j)", async (withheld) => {
    const { rig, task, click } = await clickable(withheld);
    const before = rig.calls().length;
    click();
    await rig.clock.advance(100);
    task.show(answer("答案"));
    await rig.clock.advance(5 * SECOND);
    expect(task.replies()).toMatchObject(FINISHED);
    expect(rig.calls()).toHaveLength(before + 1);
  });

  it.each(["a task's card", "a revised view"])(
    "that arrives after %s was patched has it patched again",
    async (kind) => {
      const rig = await outboxRig({ withheldScopes: ["cardkit:card:write"] });
      const task = rig.ask(withButton);
      const isTask = kind === "a task's card";
      if (!isTask)
        rig.outbox.post({
          id: "v",
          chat: "oc_team",
          to: { chat: "oc_team" },
          content: { kind: "view", view: withButton },
        });
      await rig.clock.advance(2 * SECOND);
      const id = isTask
        ? task.replies()[0].id
        : [...rig.feishu.tenant.messages.keys()].find((one) => rig.outbox.postOf("oc_team", one)?.id === "v");
      rig.feishu.deliverTo({
        url: "http://bot.invalid/",
        async fetch() {
          await sleep(rig.clock, 2 * SECOND);
          rig.outbox.clicked(id)();
          return Response.json({});
        },
      });
      void rig.feishu.click(id, "好");
      if (isTask) task.show(answer("答案"));
      else rig.outbox.revise("v", answer("答案"));
      await rig.clock.advance(2.5 * SECOND);
      expect(rig.feishu.read(id).text).toBe("问");
      await rig.clock.advance(2 * SECOND);
      expect(rig.feishu.read(id).text).toBe("答案");
    },
  );

  it("that crosses a patch on its way does not undo it for good", async () => {
    const { rig, task, click } = await clickable(["cardkit:card:write"]);
    rig.feishu.injectFaults(async () => {
      rig.feishu.injectFaults(undefined);
      click();
      await sleep(rig.clock, 100);
    });
    task.show(answer("答案"));
    await rig.clock.advance(5 * SECOND);
    expect(task.replies()).toMatchObject(FINISHED);
  });
});

describe("giving up", () => {
  it("tells the asker and an owner when the words are refused", async () => {
    const { rig, task } = await streaming();
    rig.feishu.injectFaults((call) => (JSON.stringify(call.body).includes("敏感") ? { code: 230022 } : undefined));
    task.show(answer("敏感"));
    await rig.clock.advance(MINUTE);
    expect(task.replies()).toMatchObject([{ streaming: false, text: expect.stringContaining("被飞书拒绝") }]);
    expect(rig.alerts.raise).toHaveBeenCalledOnce();
  });

  it("tells the asker when a picture is refused", async () => {
    const rig = await outboxRig();
    rig.outbox.post({ id: "i", chat: GROUP, to: { chat: GROUP }, content: { kind: "image", key: "img_gone" } });
    await rig.clock.advance(MINUTE);
    expect(rig.said()).toMatchObject([{ text: expect.stringContaining("被飞书拒绝") }]);
  });

  it("raises no alert about an alert", async () => {
    const rig = await outboxRig();
    rig.alerts.raise.mockImplementation((_, message) =>
      rig.tell(crypto.randomUUID(), sentence(message.zh), { user: "ou_gone" }),
    );
    rig.feishu.removeBot();
    rig.tell("p", sentence("a"));
    await rig.clock.advance(HOUR);
    expect(rig.feishu.refusals.map((call) => call.code)).toEqual([230002, 230013]);
    expect(rig.outbox.nextDue()).toBeUndefined();
  });

  it.each([230001, 230022, 230028, 230031, 230099, 200740, 300309, 300317, 99992354])(
    "ends, whatever is answered with %i",
    async (code) => {
      const { rig, task } = await streaming();
      rig.feishu.injectFaults(() => ({ code }));
      task.show(answer("答案"));
      await rig.clock.advance(10 * MINUTE);
      expect(rig.outbox.nextDue()).toBeUndefined();
      expect(rig.calls().length).toBeLessThan(25);
      expect(rig.alerts.raise).toHaveBeenCalled();
    },
  );
});

describe("restarts", () => {
  it.each([
    ["within the uuid's hour", MINUTE, true],
    ["where a repeated uuid is refused", MINUTE, false],
  ])("finish the card whose sending was never confirmed, %s", async (_, downMs, repeatReturnsFirst) => {
    const rig = await outboxRig({ repeatReturnsFirst });
    rig.fail("message.reply", "lose-reply");
    const task = rig.ask(draft("草稿"));
    await rig.clock.advance(0);
    rig.kill();
    task.show(answer("答案"));
    await rig.clock.advance(downMs);
    expect(rig.outbox.nextDue()).toBeDefined();
    rig.restart();
    await rig.clock.advance(MINUTE);
    expect(task.replies()).toMatchObject(FINISHED);
  });

  it("never lose or double a message, whichever calls fail and whenever the process dies", async () => {
    const faults = fc.constantFrom(undefined, undefined, "kill", "kill", "lose-reply", "unreachable", "hang", {
      code: 2200,
      status: 500,
    });
    const property = fc.asyncProperty(
      fc.array(faults, { maxLength: 25, size: "max" }),
      fc.boolean(),
      async (script, hasCardKit) => {
        const rig = await outboxRig({ withheldScopes: hasCardKit ? [] : ["cardkit:card:write"] });
        const left = [...script];
        rig.feishu.injectFaults(() => {
          const fault = left.shift();
          if (fault !== "kill") return fault;
          rig.restart();
        });
        const task = rig.ask(draft("草"));
        await rig.clock.advance(1500);
        task.grow(draft("草稿"));
        await rig.clock.advance(1500);
        task.show(answer(`${"虾".repeat(12_000)}完`));
        rig.outbox.post({
          id: "p",
          chat: GROUP,
          to: { replyTo: task.question },
          content: { kind: "view", view: sentence("好") },
        });
        await rig.clock.advance(20 * MINUTE);
        expect(
          task
            .texts()
            .join("")
            .replace(/\n\(\d\/2\)/g, ""),
        ).toBe(`${"虾".repeat(12_000)}完好`);
        expect(task.replies().map((reply) => reply.streaming)).toEqual([false, false, false]);
        expect(rig.outbox.nextDue()).toBeUndefined();
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 80 });
  });
});
