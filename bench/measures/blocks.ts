import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { byteLength } from "../../src/support/text.ts";
import { advice, drafted, unsure } from "../../test/support/scripts.ts";
import { CONSULTED, consulting } from "../rig/consulting.ts";
import { type Figure, ms } from "../rig/figures.ts";
import { launch, XIAREN } from "../rig/programs.ts";
import { converse, openStage, QUESTION, stranger, untilIdle } from "../rig/stage.ts";

const BAR_MS = 250;
const WATCH = pathToFileURL(join(import.meta.dirname, "../rig/block-watch.mjs")).href;

/** Each is the dearest input for one of the steps that a text goes through. */
const UNITS = ["\n", "a\n", "`a", "|a|\n|-|\n\n", "[1-40]", '{"a":', "<self-check>", "你好，"];

/** A counter every so often keeps it from being cut off as a loop. */
function hostile(unit: string, bytes: number): string {
  const stretch = unit.repeat(5000 / byteLength(unit));
  return Array.from({ length: Math.floor(bytes / 5010) }, (_, n) => `${stretch}${n}`).join("");
}

/** The longest stretch of processor time in which the built program's event loop did not turn. */
export async function blocks(): Promise<Figure[]> {
  let replies = { draft: unsure(), advice: advice("doubao") };
  const stage = await openStage(
    consulting({
      draft: () => ({ text: replies.draft.match(/.{1,60000}/gsu) ?? [], paceMs: 5 }),
      // One chunk, as from a server that does not stream. With no usable grade, the rules read it too.
      doubao: ({ messages }) => ({ text: [messages.length === 1 ? replies.advice : advice("doubao")] }),
      grade: "?",
    }),
  );
  const bot = launch(["--import", WATCH, ...XIAREN], stage.environment);
  const webhook = `${await bot.url}/webhook/feishu`;
  stage.feishu.deliverTo({ url: webhook });
  const notes = join(bot.home, "blocks");
  let asked = 0;
  await converse(stage, stranger(asked++), CONSULTED);

  async function ask(text: string, parts: Partial<typeof replies>): Promise<void> {
    replies = { draft: unsure(), advice: advice("doubao"), ...parts };
    const { id, acked } = stage.feishu.say({ ...stranger(asked++), text });
    if (!(await acked)) throw new Error("a message was refused");
    await stage.feishu.until(() => stage.feishu.tenant.replies.has(id));
    await untilIdle(bot);
    // Every page is laid out before the first is finished. The others are only sent, so a recall spares that wait.
    await stage.feishu.untilReply(id);
    await stage.feishu.recall(id).acked;
  }

  const inputs: Record<string, (unit: string) => Promise<unknown>> = {
    "A webhook of 1 MiB": async (unit) => {
      const body = JSON.stringify({ encrypt: hostile(unit, 500_000) }).padEnd(1_000_000);
      await (await fetch(webhook, { method: "POST", body })).text();
    },
    "A message of 150 KB": (unit) => ask(QUESTION + hostile(unit, 145_000), {}),
    "A streamed draft of 1 MB": (unit) => ask(QUESTION, { draft: drafted(`答${hostile(unit, 1e6)}`) }),
    "An advisor's answer of 1 MB": (unit) => ask(QUESTION, { advice: advice("doubao") + hostile(unit, 1e6) }),
  };
  const figures: Figure[] = [];
  for (const [name, send] of Object.entries(inputs)) {
    let worst = { unit: "", longestMs: 0 };
    for (const unit of UNITS) {
      writeFileSync(notes, "");
      await send(unit);
      await sleep(20);
      const longestMs = Math.max(...readFileSync(notes, "utf8").split("\n").map(Number));
      if (longestMs >= worst.longestMs) worst = { unit, longestMs };
    }
    figures.push({
      measure: `${name}: the longest block of the event loop`,
      xiaren: `${ms(worst.longestMs)}, on ${JSON.stringify(worst.unit).replaceAll("|", "\\|")}`,
      bar: { text: `at most ${BAR_MS} ms`, holds: worst.longestMs <= BAR_MS },
    });
  }
  await bot.stop();
  await stage.close();
  return figures;
}
