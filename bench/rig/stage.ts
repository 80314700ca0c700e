import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { databasePath } from "../../src/runtime/node/database.ts";
import { LocalFeishu, type Saying, type Seen } from "../../src/sandbox/feishu/local-feishu.ts";
import { type Script, ScriptedModels } from "../../src/sandbox/models/scripted-models.ts";
import { systemClock } from "../../src/support/clock.ts";
import { type Command, type Launching, launch, type Program } from "./programs.ts";

export const QUESTION = "生成的图片发到群里显示不出来，链接过一会儿就失效了，应该怎么处理？";

/** The local Feishu and the scripted models, on loopback. */
export interface Stage {
  feishu: LocalFeishu;
  models: ScriptedModels;
  environment: Record<string, string>;
  close(): Promise<void>;
}

export async function openStage(script: Script, clock = systemClock): Promise<Stage> {
  const [feishu, models] = await Promise.all([
    new LocalFeishu({ clock }).listen(),
    new ScriptedModels({ script }).listen(),
  ]);
  // Feishu's ids are random, which costs an index far more than the stand-in's rising ones.
  feishu.tenant.newId = (prefix) => prefix + randomBytes(16).toString("hex");
  return {
    feishu,
    models,
    environment: { ...feishu.environment, ...models.environment(), XIAREN_DAILY_BUDGET: "100000" },
    close: async () => void (await Promise.all([feishu.close(), models.close()])),
  };
}

/** Starts a bot on the long connection. It is ready when Feishu could hand it an event. */
export async function connectBot(
  { feishu, environment }: Stage,
  command: Command,
  launching?: Launching,
): Promise<Program & { readyMs: number }> {
  const start = performance.now();
  const program = launch(command, { ...environment, FEISHU_TRANSPORT: "websocket" }, launching);
  await feishu.until(() => feishu.longConnection.ready > 0 && feishu.calls.some(({ name }) => name === "bot.info"));
  return { ...program, readyMs: performance.now() - start };
}

/** A question from a person and in a chat of its own, so that no limit on either holds it up. */
export const stranger = (number: number): Saying => ({ text: QUESTION, from: `ou_${number}`, chat: `oc_${number}` });

/** Says something, and times the first reply and the finished one as Feishu gets them. */
export async function converse(
  { feishu }: Stage,
  saying: Saying,
  expected: string,
): Promise<{ firstMs: number; finishedMs: number; reply: Seen }> {
  const start = performance.now();
  const { id } = feishu.say(saying);
  await feishu.until(() => feishu.tenant.replies.has(id));
  const firstMs = performance.now() - start;
  const reply = await feishu.untilReply(id);
  const finishedMs = performance.now() - start;
  if (!reply.text.includes(expected)) throw new Error(`expected "${expected}" in the reply:\n${reply.text}`);
  return { firstMs, finishedMs, reply };
}

export async function untilIdle(program: Program): Promise<void> {
  const url = `${await program.url}/healthz`;
  while ((await (await fetch(url)).json()).open > 0) await sleep(50);
}

/** Waits until the bot has stored that all was delivered, so that a later start has nothing to send again. */
export async function untilDelivered(program: Program): Promise<void> {
  const db = readDatabase(program);
  while (db.prepare("select 1 from outbox_posts where pending = 1").get()) await sleep(20);
  db.close();
}

export const readDatabase = ({ home }: Program): Sqlite.Database => new Sqlite(databasePath(home), { readonly: true });
