import { expect, test } from "vitest";
import { createInbox } from "../../src/store/inbox.ts";
import { cast, drafted } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const person = (n: number) => ({ from: `ou_${n}`, direct: true });

/** Every draft takes ten seconds, but the one about poison never ends. */
async function crowd(size: number, poisoned?: number) {
  const w = new VirtualWorld({
    script: cast({
      draft: ({ prompt }) => (prompt.includes("毒药") ? { end: "hang" } : { text: drafted("好了。"), delayMs: 10_000 }),
    }),
  });
  const ids: string[] = [];
  for (let n = 0; n < size; n++) {
    w.feishu.tenant.people.set(`ou_${n}`, `同事${n}`);
    ids.push(await w.say({ ...person(n), text: n === poisoned ? "毒药" : "多少钱" }, 0));
  }
  const inFlight = () => w.models.calls.filter(({ state }) => state === "open");
  return { w, inFlight, statuses: () => ids.map((id) => w.task(id).status) };
}

test("five kills in one step fail none of the tasks that shared it", async () => {
  const { w, statuses } = await crowd(5);
  for (let kills = 0; kills < 5; kills++) await w.crash();
  await w.pass(60);
  expect(statuses()).toEqual(Array(5).fill("done"));
});

test("a crowd is taken up whole after two kills, and in eight groups after three", async () => {
  const { w, inFlight, statuses } = await crowd(24);
  await w.crash();
  await w.crash();
  expect(inFlight()).toHaveLength(24);
  await w.crash();
  expect(inFlight()).toHaveLength(3);
  expect(await w.ask("新的问题", 12)).toContain("好了");
  await w.pass(70);
  expect(statuses()).toEqual(Array(24).fill("done"));
});

test("the step that kills the process is found in a crowd, and it alone fails", async () => {
  const { w, inFlight, statuses } = await crowd(20, 10);
  let deaths = 0;
  for (let seconds = 0; seconds < 250; seconds++) {
    if (inFlight().some(({ prompt }) => prompt.includes("毒药"))) {
      deaths++;
      await w.crash();
    } else await w.pass(1);
  }
  expect(statuses()).toEqual(Array.from({ length: 20 }, (_, n) => (n === 10 ? "failed" : "done")));
  // Three among all, one in a group of three, and three alone.
  expect(deaths).toBe(7);
});

test("an event that never ends is given up after three tries alone, and those that waited with it are answered", async () => {
  const w = new VirtualWorld({ script: cast({ draft: drafted("好了。") }) });
  await w.pass(1);
  const inbox = createInbox(w.db);
  w.stop();
  const [stuck, waiting] = [await w.say("/usage", 0), await w.say("多少钱", 0)];
  for (let starts = 0; starts < 10; starts++) inbox.recover();
  for (let tries = 0; tries < 3; tries++) {
    w.start();
    w.bot.services.shared.usage = () => new Promise(() => {});
    await w.pass(1);
    expect(w.shown(stuck)).toBe("");
    w.stop();
  }
  w.start();
  await w.pass(5);
  expect(w.errors).toMatchObject([{ event: stuck, error: expect.stringContaining("kept dying") }]);
  expect([w.feishu.repliesTo(stuck).length, w.shown(waiting)]).toEqual([1, expect.stringContaining("好了")]);
});
