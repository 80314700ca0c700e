import { readdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { ALICE, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/support/clock.ts";
import { localTime } from "../../src/support/time-zone.ts";
import { cast, drafted, toolResults, using } from "../support/scripts.ts";
import { bundledWorker, node, startOn } from "./runtimes.ts";

const ZONE = "America/New_York";

const { workerd } = bundledWorker();

/** Stop the runtime first. */
function schedulesIn(home: string) {
  return readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((name) => /(xiaren\.db|[0-9a-f]{64}\.sqlite)$/.test(name))
    .flatMap((name) => {
      const db = new Sqlite(join(home, name));
      const rows = db.prepare("select * from schedules").all();
      db.close();
      return rows;
    });
}

// A rule's finest step is a minute of real time, so each of these waits for up to that long.
describe.each(Object.entries({ Node: node, workerd }))("on %s", { timeout: 180_000 }, (_name, runtime) => {
  it("a daily digest of the group's talk comes by itself after a kill, once, and is set for the next day", async () => {
    let dueAt: number;
    const setting = (call) => {
      dueAt ??= Math.ceil((Date.now() + 10 * SECOND) / MINUTE) * MINUTE;
      const [hour, minute] = localTime(dueAt, ZONE).slice(11).split(":").map(Number);
      const input = { kind: "question", text: "汇总群里的讨论", cron: `${minute} ${hour} * * *` };
      return using("schedule", input, () => drafted("好的。"))(call);
    };
    const digest = using("read_chat", {}, (call) => drafted(`今日摘要：${toolResults(call)[0].match(/Bob: .*/g)}`));
    const draft = (call) => (call.prompt.includes("the schedule is running now") ? digest : setting)(call);
    const world = await startOn(runtime, { script: cast({ draft }), environment: { XIAREN_TIMEZONE: ZONE } });
    const { feishu, home } = world;
    const asked = feishu.say("每天这个时候汇总群里的讨论");
    const confirmation = await feishu.untilReply(asked.id, ({ buttons }) => buttons.includes("问问其他AI"));
    expect(confirmation.text).toContain(`每天 ${localTime(dueAt, ZONE).slice(11)}（${ZONE} 时间）`);
    await feishu.say({ text: "周四发布", from: BOB, mentions: [] }).acked;
    await world.process.kill();
    await world.startAgain();

    const digests = () => feishu.messagesIn().filter(({ text }) => text.includes("⏰ 定时提问 s-"));
    const card = await feishu.until(() => digests().find(({ streaming }) => !streaming));
    expect(Date.now()).toBeGreaterThanOrEqual(dueAt);
    expect(card.text).toContain("今日摘要：Bob: 周四发布");
    await world.process.kill();
    const [stored] = schedulesIn(home);
    expect(stored).toMatchObject({ author: ALICE, status: "active" });
    expect(Math.abs(stored.due_at - dueAt - DAY)).toBeLessThanOrEqual(HOUR);

    await world.startAgain();
    await feishu.untilReply(feishu.say(`/schedules cancel ${stored.id}`).id, "已取消");
    expect(digests()).toHaveLength(1);
  });
});
