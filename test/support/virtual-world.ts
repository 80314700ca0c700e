import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
// Loaded now, because the bot's own first import of these would take real time that the virtual clock does not wait for.
import "../../src/assistant/schedules/cron.ts";
import "../../src/feishu/sdk.ts";
import "../../src/models/call.ts";
import "../../src/surfaces/check/run-checks.ts";
import { nodePrimitives } from "../../src/feishu/node/primitives.ts";
import { createWebhook } from "../../src/feishu/webhook.ts";
import { assembleBot, type Bot } from "../../src/runtime/bot.ts";
import { loadCatalogue } from "../../src/runtime/node/catalogue.ts";
import { LocalFeishu, type Saying } from "../../src/sandbox/feishu/local-feishu.ts";
import { type Script, ScriptedModels, type Speaker } from "../../src/sandbox/models/scripted-models.ts";
import { parseSettings } from "../../src/settings/settings.ts";
import { createShared } from "../../src/store/shared.ts";
import { inlineQuickJs } from "../../src/tools/quickjs.ts";
import type { Tool } from "../../src/tools/tool.ts";
import { VirtualClock } from "./clock.ts";
import { memoryDatabase } from "./database.ts";
import { jobOf } from "./scripts.ts";

const wasm = readFileSync(createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm"));
const quickJs = inlineQuickJs(new WebAssembly.Module(wasm));
await quickJs("0", new AbortController().signal);

const value = (result) => {
  if (!result.ok) throw new Error(result.error.join("\n"));
  return result.value;
};
const catalogue = value(loadCatalogue("no-such-folder"));

export interface VirtualOptions {
  script: Script;
  speakers?: Speaker[];
  environment?: Record<string, string>;
  /** Offered beside the bot's own, in place of any of the same name. */
  tools?: Tool[];
  db?: ReturnType<typeof memoryDatabase>;
}

/** The whole bot behind its webhook, with the real SDK and SQLite, on a clock that moves only when told to. */
export class VirtualWorld {
  readonly clock = new VirtualClock();
  readonly feishu = new LocalFeishu({ clock: this.clock });
  readonly db: ReturnType<typeof memoryDatabase>;
  readonly models: ScriptedModels;
  readonly log: { level: string; message: string }[] = [];
  bot!: Bot;
  /** How far the bot's machine has its clock wrong. Feishu and the models keep true time. */
  clockErrorMs = 0;
  #running = new AbortController();

  constructor(readonly options: VirtualOptions) {
    this.db = options.db ?? memoryDatabase();
    this.models = new ScriptedModels({ script: options.script, clock: this.clock });
    this.feishu.tenant.people.set("ou_owner", "管理员");
    this.start();
  }

  start() {
    const { db, feishu, models, options } = this;
    const { now, monotonic, after } = this.clock;
    const clock = { now: () => now() + this.clockErrorMs, monotonic, after };
    const settings = value(
      parseSettings({ ...feishu.environment, ...models.environment(options.speakers), ...options.environment }),
    );
    const keep = (level) => (fields, message) => void this.log.push({ level, message, ...fields });
    const log = { debug: keep("debug"), info: keep("info"), warn: keep("warn"), error: keep("error") };
    const fetch = (input, init) =>
      (String(input.url ?? input).startsWith(feishu.url) ? feishu : models).fetch(input, init);
    const host = {
      settings,
      catalogue,
      db,
      clock,
      fetch,
      log,
      shared: createShared({ db, clock }, settings.timeZone),
      modules: {},
    };
    this.bot = value(assembleBot({ ...host, toolParts: { quickJs }, defer: queueMicrotask }, settings.feishu));
    const { abilitiesIn } = this.bot.services;
    const added = options.tools ?? [];
    this.bot.services.abilitiesIn = (mode) => ({
      ...abilitiesIn(mode),
      toolbox: async (signal) => [
        ...added,
        ...(await abilitiesIn(mode).toolbox(signal)).filter((own) => !added.some(({ name }) => name === own.name)),
      ],
    });
    const webhook = createWebhook({
      feishu: settings.feishu,
      receive: this.bot.receive,
      log,
      primitives: nodePrimitives,
    });
    feishu.deliverTo({
      url: "http://bot.invalid/",
      fetch: async (input, init) => webhook.fetch(new Request(input, init)),
    });
    this.#running = new AbortController();
    this.bot.start(this.#running.signal);
  }

  stop() {
    this.#running.abort();
  }

  /** As a kill: unlike a planned stop, it gives no try back. */
  async crash() {
    this.bot.services.tasks.refundTry = () => {};
    this.stop();
    await this.pass(0);
    this.start();
    await this.pass(0);
  }

  /** Lets this many seconds go by. */
  async pass(seconds: number) {
    for (let turn = 0; turn < 5; turn++) await this.clock.advance(0);
    await this.clock.advance(seconds * 1000);
    for (let turn = 0; turn < 5; turn++) await this.clock.advance(0);
  }

  /** Says it, lets time go by, and returns the message's id. */
  async say(saying: string | Saying, seconds = 5) {
    const { id, acked } = this.feishu.say(saying);
    await acked;
    await this.pass(seconds);
    return id;
  }

  /** Says it, and returns all that the bot replied. */
  async ask(saying: string | Saying, seconds = 5) {
    return this.shown(await this.say(saying, seconds));
  }

  async click(question: string, label: string, by?: string) {
    const { toast } = await this.feishu.click(this.card(question).id, label, { by });
    await this.pass(5);
    return toast?.content;
  }

  card = (question: string) => this.feishu.repliesTo(question)[0];

  shown = (question: string) =>
    this.feishu
      .repliesTo(question)
      .map(({ text }) => text)
      .join("\n");

  task = (question: string) => this.bot.services.tasks.ofMessage(this.feishu.read(question).chatId, question);

  records = (question: string) => this.bot.services.book.ofTask("operator", this.task(question).id);

  bodies = (question: string, kind: string) =>
    this.records(question).flatMap(({ body }) => (body.kind === kind ? [body] : []));

  kinds = (question: string) =>
    this.records(question)
      .map(({ body }) => body.kind)
      .join(" ");

  jobs = (job: string) => this.models.callsTo("assistant").filter((call) => jobOf(call) === job);

  /** Who was called, other than the assistant, in order. */
  asked = () =>
    this.models.calls.flatMap(({ who, kind }) => (who === "assistant" || kind !== "chat" ? [] : [who])).join(" ");

  get errors() {
    return this.log.filter(({ level }) => level === "error");
  }

  /** Every row of every table, as text. */
  dump() {
    const sqlite = this.db.$client;
    const tables = sqlite
      .prepare("select name from sqlite_master where type = 'table' and sql not like 'create virtual%'")
      .pluck()
      .all();
    return JSON.stringify(tables.map((name) => sqlite.prepare(`select * from "${name}"`).all()));
  }
}
