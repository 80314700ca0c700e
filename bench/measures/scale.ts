import { closeSync, cpSync, fsyncSync, openSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { databasePath } from "../../src/runtime/node/database.ts";
import type { Saying } from "../../src/sandbox/feishu/local-feishu.ts";
import { cast, drafted } from "../../test/support/scripts.ts";
import { CONSULTED, consulting } from "../rig/consulting.ts";
import { type Figure, interleave, mb, median, ms, times, whole } from "../rig/figures.ts";
import { type Asked, BUSY_CHAT, COMMON_WORD, growHistory, type History, RARE_WORD } from "../rig/history.ts";
import { newFolder, type Program, XIAREN } from "../rig/programs.ts";
import { connectBot, converse, openStage, QUESTION, readDatabase, type Stage, untilDelivered } from "../rig/stage.ts";

const ROUNDS = 21;
// Feishu takes five messages a second for a chat, and a wait for that is not the store's doing.
const PAUSE_MS = 110;

type Templates = { plain: Asked; consulted: Asked };

/** What is said about an earlier consultation, and what the reply must hold. */
const PROBES: Record<string, (asked: Asked) => [Saying, string]> = {
  "/status": ({ chat, from }) => [{ chat, from, text: "/status" }, "任务状态"],
  "/explain TASK": ({ chat, from, task }) => [{ chat, from, text: `/explain ${task}` }, `任务 ${task} 的记录`],
  "/advisors": ({ chat, from }) => [{ chat, from, text: "/advisors" }, "豆包"],
  "/memory, a common word": ({ from }) => [{ chat: BUSY_CHAT, from, text: `/memory ${COMMON_WORD}` }, COMMON_WORD],
  "/memory, a rare word": ({ from }) => [{ chat: BUSY_CHAT, from, text: `/memory ${RARE_WORD}` }, RARE_WORD],
  "/memory, a sentence": ({ from }) => [
    { chat: BUSY_CHAT, from, text: "/memory 群里的图片链接失效了怎么办" },
    "b64_json",
  ],
};

async function recordTemplates(): Promise<{ home: string; templates: Templates }> {
  const stage = await openStage(cast({ draft: drafted("改用 b64_json。") }));
  const bot = await connectBot(stage, XIAREN);
  await converse(stage, { text: QUESTION, chat: "oc_plain", from: "ou_plain" }, "b64_json");
  stage.models.script = consulting();
  await converse(stage, { text: QUESTION, chat: "oc_consulted", from: "ou_consulted" }, CONSULTED);
  await untilDelivered(bot);
  const db = readDatabase(bot);
  const [plain, consulted] = db.prepare('select id as task, chat, asker as "from" from tasks order by seq').all();
  db.close();
  await bot.stop();
  await stage.close();
  return { home: bot.home, templates: { plain, consulted } as Templates };
}

function grow(seed: string, records: number, templates: Templates): { home: string; history: History } {
  const home = newFolder();
  cpSync(seed, home, { recursive: true });
  const history = growHistory(home, records, templates);
  // Or the bot's first sync would pay for all of it.
  const file = openSync(databasePath(home), "r+");
  fsyncSync(file);
  closeSync(file);
  return { home, history };
}

async function serve(home: string): Promise<{ stage: Stage; bot: Program & { readyMs: number } }> {
  const stage = await openStage(cast({}));
  return { stage, bot: await connectBot(stage, XIAREN, { home }) };
}

/** Times each command from the message to its reply. Each round asks about a task that has not been read before. */
export async function scale(): Promise<Figure[]> {
  const { home, templates } = await recordTemplates();
  const grown = { small: grow(home, 10_000, templates), large: grow(home, 1_000_000, templates) };
  const served = { small: await serve(grown.small.home), large: await serve(grown.large.home) };
  const both = (show: (size: "small" | "large") => string): Omit<Figure, "measure"> => ({
    xiaren: show("large"),
    baseline: show("small"),
  });
  const figures: Figure[] = [
    {
      measure: "1,000,000 records against 10,000: tasks; memories; file",
      ...both((size) => {
        const { history, home } = grown[size];
        return `${whole(history.tasks)}; ${whole(history.memories)}; ${mb(statSync(databasePath(home)).size)}`;
      }),
    },
    { measure: "Start to ready on it, once", ...both((size) => ms(served[size].bot.readyMs)) },
  ];
  let asks = 0;
  for (const [measure, probe] of Object.entries(PROBES)) {
    const waits = await interleave(ROUNDS, ["small", "large"], async (size) => {
      const { consulted } = grown[size].history;
      await sleep(PAUSE_MS);
      const asked = consulted[(++asks * 7919) % consulted.length] as Asked;
      return (await converse(served[size].stage, ...probe(asked))).firstMs;
    });
    const [small, large] = [median(waits.small), median(waits.large)];
    const bar = { text: "at most 2×", holds: large <= 2 * small };
    figures.push({ measure, xiaren: `${ms(large)} (${times(large / small)})`, baseline: ms(small), bar });
  }
  for (const { stage, bot } of Object.values(served)) {
    await bot.stop();
    await stage.close();
  }
  return figures;
}
