import { setTimeout as sleep } from "node:timers/promises";
import { cast, drafted } from "../../test/support/scripts.ts";
import { type Figure, interleave, ms } from "../rig/figures.ts";
import { baseline, XIAREN } from "../rig/programs.ts";
import { connectBot, converse, openStage, stranger } from "../rig/stage.ts";

const ROUNDS = 3;
const CHUNKS = Array.from({ length: 40 }, (_, number) => `第${number + 1}点说明。`);

const THINKING_MS = 300;

/** One answer that streams for 30 s, from a bot that has answered before. */
async function longAnswer(): Promise<{ calls: number; firstWordsMs: number; longestGapMs: number }> {
  const stage = await openStage(cast({ draft: drafted("好。") }));
  const bot = await connectBot(stage, XIAREN);
  await converse(stage, stranger(0), "好。");
  const text = [...Array(15).fill(CHUNKS).flat(), drafted("说完了。")];
  const paceMs = 30_000 / text.length;
  const script = cast({ draft: { text, paceMs } });
  let firstWordsAt = 0;
  stage.models.script = async (call) => {
    await sleep(THINKING_MS);
    // A scripted model also waits before its first chunk.
    firstWordsAt = Date.now() + paceMs;
    return script(call);
  };
  const before = stage.feishu.calls.length;
  await converse(stage, stranger(1), "说完了。");
  await bot.stop();
  await stage.close();
  const made = stage.feishu.calls.slice(before);
  return {
    calls: made.length,
    firstWordsMs: (made.find(({ name }) => name === "card.content")?.at ?? Number.NaN) - firstWordsAt,
    longestGapMs: Math.max(...made.map(({ at }, index) => at - (made[index - 1]?.at ?? at))),
  };
}

/** Counts every call from the message until the card has been still for over a second, in the worst round. */
export async function calls(): Promise<Figure[]> {
  const text = CHUNKS.with(-1, drafted("说完了。"));
  const counts = await interleave(ROUNDS, ["xiaren", "plain"], async (name) => {
    const stage = await openStage(cast({ draft: { text, paceMs: 2000 / text.length } }));
    // The SDK writes faster than a card may be written to, and gives up at the first refusal.
    stage.feishu.switches.rateLimits = name === "xiaren";
    const bot = await connectBot(stage, name === "xiaren" ? XIAREN : baseline("channel"));
    const before = stage.feishu.calls.length;
    await converse(stage, stranger(0), "说完了。");
    await sleep(1200);
    await bot.stop();
    await stage.close();
    return stage.feishu.calls.length - before;
  });
  const most = Math.max(...counts.xiaren);
  const long = await longAnswer();
  return [
    {
      measure: "Feishu calls for a two-second answer",
      xiaren: String(most),
      baseline: String(Math.max(...counts.plain)),
      bar: { text: "at most 6", holds: most <= 6 },
    },
    {
      measure: "For a 30-second answer; the longest gap between them",
      xiaren: `${long.calls}; ${ms(long.longestGapMs)}`,
      bar: { text: "at most 14", holds: long.calls <= 14 },
    },
    {
      measure: "Its first words on the card, after the model's",
      xiaren: ms(long.firstWordsMs),
      bar: { text: "within 100 ms", holds: long.firstWordsMs <= 100 },
    },
  ];
}
