import { cast, drafted } from "../../test/support/scripts.ts";
import { CONSULTED, consulting } from "../rig/consulting.ts";
import { BOTS, type Bot, botCommands, cells } from "../rig/contestants.ts";
import { type Figure, interleave, mb, median, ms } from "../rig/figures.ts";
import { newFolder } from "../rig/programs.ts";
import { connectBot, converse, openStage, stranger, untilDelivered } from "../rig/stage.ts";

const ROUNDS = 7;
const ANSWERS = 10;
const ANSWER = "改用 b64_json。";

/** Every round but the first starts on the data folder of the one before. Memory is read with no collection forced. */
export async function footprint(): Promise<Figure[]> {
  const commands = await botCommands();
  const home = newFolder();
  const rounds = await interleave(ROUNDS, BOTS, async (name, round) => {
    const stage = await openStage(cast({ draft: drafted(ANSWER) }));
    const bot = await connectBot(stage, commands[name], { home });
    for (let number = 0; number < ANSWERS; number++) await converse(stage, stranger(round * ANSWERS + number), ANSWER);
    if (name === "xiaren") {
      stage.models.script = consulting();
      await converse(stage, stranger(ROUNDS * ANSWERS + round), CONSULTED);
      await untilDelivered(bot);
    }
    const bytes = await bot.residentBytes();
    await bot.stop();
    await stage.close();
    return { readyMs: bot.readyMs, bytes };
  });
  const bytes = (bot: Bot): number => median(rounds[bot].map((round) => round.bytes));
  const ready = (bot: Bot): number => median(rounds[bot].map((round) => round.readyMs));
  return [
    {
      measure: "Memory after answering",
      ...cells((bot) => mb(bytes(bot))),
      bar: { text: "at most 120 MB", holds: bytes("xiaren") <= 120e6 },
    },
    {
      measure: "Start to ready",
      ...cells((bot) => ms(ready(bot))),
      bar: { text: "no slower than unbundled", holds: ready("xiaren") <= ready("plain") },
    },
  ];
}
