import { expect, onTestFinished, test } from "vitest";
import { cast, drafted } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const THINKING_MS = 300;
const PACE_MS = 50;
const FIRST_CHUNK_MS = THINKING_MS + PACE_MS;

/** The calls for an answer that streams for this long, each with its time since the question. */
async function callsFor(seconds: number) {
  const chunks = Array.from({ length: (1000 * seconds) / PACE_MS }, (_, number) => `第${number}点。`);
  const text = chunks.with(-1, drafted("完。"));
  const world = new VirtualWorld({ script: cast({ draft: { text, delayMs: THINKING_MS, paceMs: PACE_MS } }) });
  onTestFinished(() => world.stop());
  await world.pass(1);
  const [before, start] = [world.feishu.calls.length, world.clock.now()];
  const question = await world.say("讲讲", 0);
  await expect.poll(() => world.jobs("draft").length).toBe(1);
  await world.pass(seconds + 2);
  expect(world.card(question)).toMatchObject({ streaming: false, text: expect.stringContaining("完。") });
  return world.feishu.calls.slice(before).map(({ name, at }) => ({ name, ms: at - start }));
}

test("the first words are on the card within 100 ms, and a two-second answer costs at most 6 calls", async () => {
  const calls = await callsFor(2);
  expect(calls.find(({ name }) => name === "card.content").ms - FIRST_CHUNK_MS).toBeLessThanOrEqual(100);
  expect(calls.length).toBeLessThanOrEqual(6);
});

test("a 30-second answer costs at most 14 calls, and is never still for over 4 s", async () => {
  const calls = await callsFor(30);
  expect(calls.length).toBeLessThanOrEqual(14);
  expect(Math.max(...calls.slice(1).map(({ ms }, index) => ms - calls[index].ms))).toBeLessThanOrEqual(4000);
});
