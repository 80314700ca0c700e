import { join } from "node:path";
import type { Environment } from "../settings/settings.ts";
import { phraseOf } from "../support/language.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import { POLL_SECONDS } from "./demo/demo.ts";
import { listen } from "./listen.ts";
import { type LocalBot, OWNER, startLocalBot } from "./local-bot.ts";
import { ChatLog } from "./playground/chat-log.ts";
import { exampleCards, playExample } from "./playground/examples.ts";
import { createPlayground } from "./playground/playground.ts";
import { SANDBOX_WORDING } from "./wording.ts";

export interface Sandbox extends LocalBot {
  url: string;
}

const SCRIPTED = phraseOf(SANDBOX_WORDING, (say) => say.scriptedNotice(POLL_SECONDS));
const REAL = phraseOf(SANDBOX_WORDING, (say) => say.realNotice);

function playgroundOf(bot: LocalBot): ReturnType<typeof createPlayground> {
  const { feishu, demo, server, apiToken } = bot;
  const log = new ChatLog(feishu, OWNER);
  return createPlayground({
    feishu,
    log,
    reader: bot.reader,
    botUrl: server.url,
    play: (...example) => playExample(bot, log, ...example),
    welcome: {
      botName: feishu.switches.botName,
      notice: demo ? SCRIPTED : REAL,
      scripted: demo !== undefined,
      examples: exampleCards(bot),
      cockpit: `/cockpit?token=${encodeURIComponent(apiToken)}`,
      you: OWNER,
    },
  });
}

/** The bot with a chat page in place of Feishu. The page has no login, so it listens on loopback whatever HOST says. */
export async function startSandbox(options: {
  environment: Environment;
  print(line: string): void;
}): Promise<Result<Sandbox, string[]>> {
  const started = await startLocalBot(options.environment, (home) => join(home, "sandbox"));
  if (!started.ok) return started;
  const bot = started.value;
  const { port, host } = bot.settings;
  const page = await listen(playgroundOf(bot).fetch, port).catch(messageOf);
  if (typeof page === "string") {
    await bot.close();
    return fail([`The sandbox cannot use port ${port} (${page}). Stop what holds it, or set PORT to another.`]);
  }
  const lines = [
    "No Feishu app is configured, so this is the sandbox. 还没有配置飞书应用，先在沙盒里试试：",
    `\n  ${page.url}\n`,
    (bot.demo ? SCRIPTED : REAL).en,
    ...(["127.0.0.1", "localhost"].includes(host)
      ? []
      : ["The page has no login, so it ignores HOST and listens on this machine only."]),
    "`xiaren setup` connects the bot to Feishu. Ctrl+C stops the sandbox.",
  ];
  options.print(lines.join("\n"));
  return ok({
    ...bot,
    url: page.url,
    async close() {
      await page.close();
      await bot.close();
    },
  });
}
