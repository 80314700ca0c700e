import { expect, it } from "vitest";
import { VirtualWorld } from "../support/virtual-world.ts";

it.each(["六乘七", "/help"])("the answer to %s stays in its thread when the message takes no reply", async (text) => {
  const world = new VirtualWorld({ script: () => "四十二。" });
  const { feishu } = world;
  const root = await world.say({ text: "早", mentions: [] });
  feishu.injectFaults(({ name, path }) =>
    name === "message.reply" && !path.includes(root) ? { code: 230050 } : undefined,
  );
  await world.say({ text, thread: root });
  expect(feishu.repliesTo(root)).toHaveLength(1);
  expect(feishu.calls.map(({ name }) => name)).not.toContain("message.create");
});
