import { cast, drafted } from "../../test/support/scripts.ts";
import { CONSULTED, consulting } from "../rig/consulting.ts";
import { type Figure, ms, whole } from "../rig/figures.ts";
import { type Command, type Program, XIAREN } from "../rig/programs.ts";
import { connectBot, converse, openStage, readDatabase, stranger, untilDelivered } from "../rig/stage.ts";

const ANSWER = "改用 b64_json，再把图片上传到飞书。";
const KINDS = {
  plain: { script: () => cast({ draft: drafted(ANSWER) }), expected: ANSWER, tasks: 200 },
  consultation: { script: consulting, expected: CONSULTED, tasks: 60 },
};
const MOST_BYTES = 3900;

export interface Cost {
  processorMs: number;
  databaseBytes: number;
}

function databaseBytes(bot: Program): number {
  const db = readDatabase(bot);
  const pragma = (name: string): number => db.pragma(name, { simple: true }) as number;
  const bytes = (pragma("page_count") - pragma("freelist_count")) * pragma("page_size");
  db.close();
  return bytes;
}

/** What one task costs when they come one after another, after half as many to warm up. */
export async function costOf(command: Command, kind: keyof typeof KINDS): Promise<Cost> {
  const { script, expected, tasks } = KINDS[kind];
  const stage = await openStage(script());
  const bot = await connectBot(stage, command, { probed: true });
  let number = 0;
  async function totalAfter(count: number): Promise<Cost> {
    for (let asked = 0; asked < count; asked++) await converse(stage, stranger(number++), expected);
    await untilDelivered(bot);
    return { processorMs: await bot.probe("processorMs"), databaseBytes: databaseBytes(bot) };
  }
  const before = await totalAfter(tasks / 2);
  const after = await totalAfter(tasks);
  await bot.stop();
  await stage.close();
  return {
    processorMs: (after.processorMs - before.processorMs) / tasks,
    databaseBytes: (after.databaseBytes - before.databaseBytes) / tasks,
  };
}

export async function cost(): Promise<Figure[]> {
  const plain = await costOf(XIAREN, "plain");
  const consultation = await costOf(XIAREN, "consultation");
  return [
    { measure: "Processor time for a plain answer", xiaren: ms(plain.processorMs) },
    { measure: "Processor time for a consultation", xiaren: ms(consultation.processorMs) },
    {
      measure: "Database for a plain answer",
      xiaren: `${whole(plain.databaseBytes)} B`,
      bar: { text: `at most ${whole(MOST_BYTES)} B`, holds: plain.databaseBytes <= MOST_BYTES },
    },
    { measure: "Database for a consultation", xiaren: `${whole(consultation.databaseBytes)} B` },
  ];
}
