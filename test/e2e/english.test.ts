import { afterEach, expect, it } from "vitest";
import { shippedCatalogue } from "../advisors/shipped.ts";
import { cast, drafted, JUDGING } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

let world: VirtualWorld | undefined;
afterEach(() => world?.stop());

const open = () => {
  world = new VirtualWorld({ script: cast({ ...JUDGING, draft: drafted("Twenty."), doubao: { status: 401 } }) });
  return world;
};

it("names advisors in English, and says what each marker means before it", async () => {
  const card = await open().ask("/ask How big should my pool be?", 120);
  expect(card).toContain("Reviewed · Qwen");
  expect(card).toContain("Switched to another AI · 【切换AI】Doubao → Qwen，原因：");
  expect(card).toMatch(
    /Sent · 【发送完成】问题ID：.*Receipt confirmed · 【校验通过】.*Poll 1: answered · 【轮询第1次】.*Self-check passed · 【自检通过】.*Follow-up 2 and its reply · 【追问第2次】.*Finished · 【Skill执行完成】/s,
  );
  expect(card).not.toMatch(/豆包|千问/);
  for (const command of ["/explain", "/advisors", "/plan"]) {
    const reply = await world.ask(command);
    expect(reply).toContain("Qwen");
    expect(reply).not.toMatch(/豆包|千问|网页版|智谱|硅基流动|本地模型/);
  }
});

it("leaves a Chinese card its names and bare markers", async () => {
  const card = await open().ask("/ask 连接池开多大", 120);
  expect(card).toMatch(/^【切换AI】豆包 → 千问/m);
  expect(card).not.toMatch(/Doubao|Qwen| · 【/);
});

it("ships an English title for each Chinese one", () => {
  const titles = shippedCatalogue().advisors.map(({ title, english_title = title }) => english_title);
  expect(titles.filter((title) => /\p{Script=Han}/u.test(title))).toEqual([]);
});
