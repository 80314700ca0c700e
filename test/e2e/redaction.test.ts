import { expect, test } from "vitest";
import { madeUp } from "../support/redact/lines.ts";
import { advice, cast, drafted, JUDGING, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const SECRET = madeUp("{a32}");
const EXAMPLE = 'connect(user="root", password="Passw0rd!")';
const worldOf = (parts) => new VirtualWorld({ script: cast({ ...JUDGING, ...parts }) });
const sentTo = (world, who) => JSON.stringify(world.models.callsTo(who).map(({ messages }) => messages));

test("the card says what a secret was taken out of, and no table holds it", async () => {
  const world = worldOf({ draft: drafted("好。") });
  const file = { name: "redis.conf", bytes: Buffer.from(`requirepass ${SECRET}`) };
  const shown = await world.ask({ text: `App Secret\n${SECRET}\n连不上`, files: [file] });
  expect(shown).toMatch(/你的消息、redis\.conf.*已去掉/);
  expect(world.dump() + sentTo(world, "assistant")).not.toContain(SECRET);
});

test("the card says nothing when only a control character went", async () => {
  expect(await worldOf({ draft: drafted("好。") }).ask("密码8-16位\u200b的正则")).not.toContain("已去掉");
});

test("a command that held a secret is answered with a word on it", async () => {
  expect(await worldOf({}).ask(`/memory password=${SECRET}`)).toContain("已去掉");
});

test("example code stays whole for the advisor, in the records and on the card", async () => {
  const code = `\n\`\`\`python\n${EXAMPLE}\n\`\`\``;
  const world = worldOf({ draft: unsure(`也许这样${code}`), doubao: advice("doubao") + code });
  await world.say("怎么连数据库", 60);
  expect(sentTo(world, "doubao")).toContain("Passw0rd!");
  expect(world.dump()).not.toContain("REDACTED");
  expect(await worldOf({ draft: drafted(code) }).ask("给个例子")).toContain(EXAMPLE);
});

test("a phone number reaches the assistant, and no advisor", async () => {
  const world = worldOf({ draft: unsure(), doubao: advice("doubao") });
  await world.say("13912345678 收不到短信，时间戳 1735084800123", 60);
  expect(sentTo(world, "assistant")).toContain("13912345678");
  expect(sentTo(world, "doubao")).toContain("[手机号] 收不到短信，时间戳 1735084800123");
  expect(sentTo(world, "doubao")).not.toContain("13912345678");
});
