import { setTimeout as sleep } from "node:timers/promises";
import { SECOND, systemClock } from "../../src/support/clock.ts";
import { cast, drafted } from "../../test/support/scripts.ts";
import { type Figure, whole } from "../rig/figures.ts";
import { type Command, launch, XIAREN } from "../rig/programs.ts";
import { openStage, stranger, untilDelivered, untilIdle } from "../rig/stage.ts";

const [FEW, MANY] = [2000, 20_000];
// Within Feishu's rates, at which the tasks would take half an hour. The time between the batches is skipped.
const BATCH = 40;
const BATCH_GAP_MS = 4 * SECOND;
/** Less than the smallest object that a task could leave behind together with its id. */
const MOST_BYTES_A_TASK = 64;

/** The live heap once each number of plain answers has been given, each to another person in another chat. */
export async function heapAfter(command: Command, counts: number[]): Promise<number[]> {
  let skippedMs = 0;
  const clock = { ...systemClock, now: () => Date.now() + skippedMs, monotonic: () => performance.now() + skippedMs };
  const stage = await openStage(cast({ draft: drafted("改用 b64_json。") }), clock);
  const bot = launch(command, stage.environment, { probed: true });
  stage.feishu.deliverTo({ url: `${await bot.url}/webhook/feishu` });
  const bytes: number[] = [];
  let asked = 0;
  for (const count of counts) {
    while (asked < count) {
      const batch = Array.from({ length: BATCH }, () => stage.feishu.say(stranger(asked++)));
      await Promise.all(batch.map(({ acked }) => acked));
      await untilIdle(bot);
      await untilDelivered(bot);
      skippedMs = await bot.probe("skip", BATCH_GAP_MS);
    }
    if (stage.models.calls.length !== asked) throw new Error("not every question was put to the model");
    // What has a finaliser is freed only by a later collection.
    await bot.probe("liveHeapBytes");
    await sleep(2 * SECOND);
    bytes.push(await bot.probe("liveHeapBytes"));
  }
  await bot.stop();
  await stage.close();
  return bytes;
}

export async function heap(): Promise<Figure[]> {
  const [few = 0, many = 0] = await heapAfter(XIAREN, [FEW, MANY]);
  const each = (many - few) / (MANY - FEW);
  return [
    {
      measure: `Live heap after ${whole(FEW)} tasks; after ${whole(MANY)}`,
      xiaren: `${(few / 1e6).toFixed(1)} MB; ${(many / 1e6).toFixed(1)} MB (${whole(each)} B a task)`,
      bar: { text: `under ${MOST_BYTES_A_TASK} B a task`, holds: each < MOST_BYTES_A_TASK },
    },
  ];
}
