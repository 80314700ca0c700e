import type { Fault } from "../../src/sandbox/feishu/gateway.ts";
import { connectionLost } from "../../src/sandbox/listen.ts";
import { onAbort, SECOND, sleep } from "../../src/support/clock.ts";
import type { Process } from "./process.ts";
import type { World } from "./world.ts";

const UNEXPLAINED: Fault[] = [
  { code: 2200, msg: "internal error", status: 200 },
  { code: 300120, msg: "server internal error" },
  { code: 424242, msg: "a code that no document lists" },
];

const FEISHU_FAULTS: Fault[] = [
  "unreachable",
  "lose-reply",
  "lose-reply",
  { code: 2200, msg: "internal error", status: 500 },
  ...UNEXPLAINED,
  { code: 230020, msg: "This operation triggers the frequency limit." },
  { code: 99991400, msg: "request trigger frequency limit", status: 429, headers: { "x-ogw-ratelimit-reset": "7" } },
];

/** The post and the page that a send is for, noted now because /forget deletes their rows. */
function purposeOf({ disk }: World, { body }: RequestInit) {
  const [, uuid, position, ordinal] = /"uuid":"([^"]*-(\d+)-(\d+))"/.exec(String(body)) ?? [];
  if (!uuid) return undefined;
  const rows = disk.rows(
    "select post, page, form from outbox_messages m join outbox_posts p on p.id = post where position = ? order by m.id",
    Number(position),
  );
  return { uuid, ...rows[Number(ordinal)] };
}

/** Once sent, a request arrives whether or not its sender still lives or waits. */
async function callFeishu(world: World, url: string, init: RequestInit) {
  const { clock, feishu, network, goesWrong } = world;
  const purpose = purposeOf(world, init);
  await sleep(clock, network.between(10, 150));
  const { messages } = feishu.tenant;
  const before = messages.size;
  const response = await feishu.fetch(url, { ...init, signal: undefined }).finally(() => {
    if (messages.size > before) world.sent.push({ id: [...messages.keys()].at(-1), ...purpose });
  });
  await sleep(clock, goesWrong("feishu", 0.15) ? 40 * SECOND : network.between(10, 150));
  return response;
}

/** The `fetch` of one process. */
export function callOut(process: Process, url: string, init: RequestInit) {
  const { world } = process;
  return new Promise<Response>((resolve, reject) => {
    init.signal?.throwIfAborted();
    const connection = new AbortController();
    const name = `${init.method} ${new URL(url).pathname}`;
    const send = () =>
      url.startsWith(world.feishu.url)
        ? callFeishu(world, url, init)
        : world.models.fetch(url, { ...init, signal: connection.signal });
    try {
      process.step(name, send).then(resolve, reject);
    } catch (dead) {
      // The request has left, and the connection closes behind it.
      world.clock.after(0, () => connection.abort(dead));
      throw dead;
    }
    onAbort(connection.signal, () => reject(connection.signal.reason));
    onAbort(init.signal, () => connection.abort());
    onAbort(process.death, () => connection.abort(process.death.reason));
  });
}

/** Joins Feishu to whichever process is alive, over a network that delays, drops and doubles events. */
export function connectFeishu(world: World) {
  const { clock, feishu, network, goesWrong } = world;
  feishu.injectFaults(() => {
    if (world.refusal.everyCall) return network.pick(UNEXPLAINED);
    return goesWrong("feishu") ? network.pick(FEISHU_FAULTS) : undefined;
  });
  feishu.deliverTo({
    url: "http://bot.invalid/",
    async fetch(url, init) {
      const deliver = () => world.process.receive(new Request(url, { ...init, signal: undefined }));
      if (goesWrong("events")) clock.after(network.pick([0, 500, 60 * SECOND]), () => deliver().catch(() => {}));
      await sleep(clock, goesWrong("events") ? network.between(0, 5 * SECOND) : 20);
      if (goesWrong("events", 0.5)) throw connectionLost();
      return deliver();
    },
  });
}
