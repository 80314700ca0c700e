import { setMaxListeners } from "node:events";
import { nodePrimitives } from "../../src/feishu/node/primitives.ts";
import { createWebhook } from "../../src/feishu/webhook.ts";
import { assembleBot, type Bot } from "../../src/runtime/bot.ts";
import { loadCatalogue } from "../../src/runtime/node/catalogue.ts";
import { connectionLost } from "../../src/sandbox/listen.ts";
import { parseSettings } from "../../src/settings/settings.ts";
import { createShared } from "../../src/store/shared.ts";
import type { Clock } from "../../src/support/clock.ts";
import type { Life } from "./disk.ts";
import { callOut } from "./network.ts";
import { OWNER } from "./story.ts";
import { toolsOf } from "./tools.ts";
import type { World } from "./world.ts";

/** Thrown at a process that has been killed, whatever it touches. */
export class Dead extends Error {}

const value = (result) => {
  if (!result.ok) throw new Error(result.error.join("\n"));
  return result.value;
};

const catalogue = value(loadCatalogue("no-such-folder"));

/**
 * One life of the bot. JavaScript cannot be killed, so a dead one's code may run on, but from that instant it has no
 * database, timer, network, tool or log.
 */
export class Process implements Life {
  bot!: Bot;
  readonly timers = new Set<() => void>();
  readonly #death = new AbortController();
  readonly #running = new AbortController();
  #webhook?: ReturnType<typeof createWebhook>;

  constructor(readonly world: World) {
    setMaxListeners(0, this.#death.signal, this.#running.signal);
  }

  get death() {
    return this.#death.signal;
  }

  readonly clock: Clock = {
    now: () => this.world.clock.now() + this.world.clockErrorMs,
    monotonic: () => this.world.clock.monotonic(),
    after: (ms, call) => {
      if (this.death.aborted) return () => {};
      const cancelTimer = this.world.clock.after(ms, () => {
        this.timers.delete(cancel);
        try {
          call();
        } catch (error) {
          this.world.escaped(error);
        }
      });
      const cancel = () => {
        this.timers.delete(cancel);
        cancelTimer();
      };
      this.timers.add(cancel);
      return cancel;
    },
  };

  start() {
    const { world, clock } = this;
    const { feishu, models, story } = world;
    const environment = { ...feishu.environment, ...models.environment(), XIAREN_OWNERS: OWNER };
    const settings = value(
      parseSettings({ ...environment, XIAREN_MODE: story.mode, XIAREN_DAILY_BUDGET: String(story.dailyBudget) }),
    );
    const keep = (level) => (fields, message) => this.death.aborted || world.logged(level, message, fields);
    const log = { debug() {}, info: keep("info"), warn: keep("warn"), error: keep("error") };
    const db = world.disk.connect(this);
    const host = { settings, catalogue, db, clock, log, shared: createShared({ db, clock }), modules: {} };
    const fetch = (url, init) => callOut(this, String(url), init);
    this.bot = value(
      assembleBot({ ...host, fetch, toolParts: {}, defer: (call) => clock.after(0, call) }, settings.feishu),
    );
    const { services } = this.bot;
    const tools = toolsOf(this);
    const { abilitiesIn } = services;
    services.abilitiesIn = (mode) => ({ ...abilitiesIn(mode), toolbox: async () => tools });
    const { write } = services.book;
    services.book.write = (...record) => {
      const written = write(...record);
      if (!written.ok) world.violated("no record is refused", written.error.message);
      return written;
    };
    world.bug?.(this);
    const receive = async (event) => {
      const toast = await this.bot.receive(event);
      if (event.type === "message") world.acked.add(event.id);
      return toast;
    };
    this.#webhook = createWebhook({
      feishu: settings.feishu,
      receive,
      log,
      primitives: nodePrimitives,
    });
    this.bot.start(this.#running.signal);
  }

  assertAlive() {
    if (this.death.aborted) throw new Dead();
  }

  step<Value>(name: string, happen: () => Value): Value {
    this.assertAlive();
    const crash = this.world.count(name);
    const result = crash === "before" ? undefined : happen();
    if (!crash) return result;
    // An effect goes on without the process, and nobody hears how it ends.
    Promise.resolve(result).catch(() => {});
    this.world.kill();
    throw new Dead();
  }

  /** Answers a webhook request. The ack is an effect like any other. */
  receive(request: Request) {
    return new Promise<Response>((resolve, reject) => {
      const lost = () => reject(connectionLost());
      if (this.death.aborted) return lost();
      this.death.addEventListener("abort", lost);
      Promise.resolve(this.#webhook.fetch(request))
        .then((response) => this.step(`ack ${response.status}`, () => resolve(response)))
        .catch(lost);
    });
  }

  /** As on SIGTERM, with no time to drain. */
  stop() {
    this.#running.abort();
  }

  die() {
    for (const cancel of this.timers) cancel();
    this.#death.abort(new Dead());
  }
}
