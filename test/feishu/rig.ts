import { vi } from "vitest";
import type { View } from "../../src/chat/view.ts";
import { createClient } from "../../src/feishu/client.ts";
import { createOutbox } from "../../src/feishu/outbox/outbox.ts";
import { createPlatform } from "../../src/feishu/platform.ts";
import "../../src/feishu/sdk.ts";
import { APP, GROUP, LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import type { Switches } from "../../src/sandbox/feishu/tenant.ts";
import { VirtualClock } from "../support/clock.ts";
import { memoryDatabase } from "../support/database.ts";

export const never = new AbortController().signal;
export const PNG = Uint8Array.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10]);

export const settingsFor = (baseUrl = "http://feishu.invalid") => ({
  appId: APP.id,
  appSecret: APP.secret,
  encryptKey: APP.encryptKey,
  verificationToken: APP.verificationToken,
  baseUrl,
  transport: "webhook" as const,
});

export function recordingLog() {
  const lines: string[] = [];
  const write = (fields, message) => void lines.push(`${message} ${JSON.stringify(fields)}`);
  return { lines, debug: write, info: write, warn: write, error: write };
}

/** The real SDK against the local Feishu, in process and on a virtual clock. */
export function clientRig(switches: Partial<Switches> = {}, overrides = {}) {
  const clock = new VirtualClock();
  const feishu = new LocalFeishu({ clock, ...switches });
  const log = recordingLog();
  const client = createClient({ feishu: settingsFor(), fetch: feishu.fetch, clock, log, ...overrides });
  return {
    clock,
    feishu,
    log,
    client,
    platform: createPlatform({ client, appId: APP.id }),
    /** The names of the calls that count against the quota. */
    calls: () => feishu.calls.map((call) => call.name).filter((name) => name !== "token"),
    /** The next `times` calls with this name end in `fault`. */
    fail(name: string, fault, times = 1) {
      let left = times;
      feishu.injectFaults((call) => (call.name === name && left-- > 0 ? fault : undefined));
    },
  };
}

export const draft = (text: string, title?: string): View => ({
  working: true,
  header: title ? { title, tone: "blue" } : undefined,
  blocks: [{ kind: "markdown", text, live: true }],
});

export const answer = (text: string): View => ({ blocks: [{ kind: "markdown", text }] });

export async function outboxRig(switches: Partial<Switches> = {}) {
  const base = clientRig(switches);
  const { clock, feishu, client, log } = base;
  await base.client.download({ method: "GET", path: "/open-apis/bot/v3/info" }, never);
  (feishu.calls as unknown[]).length = 0;
  const db = memoryDatabase();
  const views = new Map<string, View>();
  const alerts = { raise: vi.fn(), clear: vi.fn() };
  const boot = () => {
    const life = new AbortController();
    const outbox = createOutbox({
      db,
      clock,
      client,
      log,
      alerts,
      viewOfTask: (_, task) => views.get(task),
      isRunning: (task) => views.get(task)?.working === true,
    });
    outbox.start(life.signal);
    return { outbox, kill: () => life.abort() };
  };
  const rig = {
    ...base,
    ...boot(),
    db,
    alerts,
    restart() {
      rig.kill();
      Object.assign(rig, boot());
    },
    /** Someone asks, and the task's card is posted. */
    ask(first: View, chat = GROUP) {
      const question = feishu.say({ text: "?", chat, mentions: [] }).id;
      const id = `t-${question}`;
      views.set(id, first);
      rig.outbox.post({ id, chat, task: id, to: { replyTo: question }, content: { kind: "task" } });
      return {
        id,
        question,
        replies: () => feishu.repliesTo(question),
        texts: () => feishu.repliesTo(question).map((reply) => reply.text),
        grow(view: View) {
          views.set(id, view);
          rig.outbox.redraw(id);
        },
        show(view: View) {
          views.set(id, view);
          rig.outbox.revise(id);
        },
      };
    },
    tell(id: string, view: View, to: { chat: string } | { user: string } = { chat: GROUP }) {
      rig.outbox.post({ id, chat: GROUP, to, content: { kind: "view", view } });
    },
    said: () => feishu.messagesIn().filter((message) => message.fromBot),
  };
  return rig;
}
