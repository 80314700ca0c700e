import { loadEnvironment } from "../runtime/node/environment.ts";
import { flushed } from "../runtime/node/log-output.ts";
import { tuneV8 } from "../runtime/node/tune-v8.ts";
import { parseSettings } from "../settings/settings.ts";
import { onAbort, SECOND, sleep, systemClock } from "../support/clock.ts";
import { interruption, orRefuse, print } from "./terminal.ts";

// Docker kills ten seconds after its SIGTERM.
const DRAIN_MS = 8 * SECOND;
const FLUSH_MS = SECOND;

async function runUntil(signal: AbortSignal, close: () => Promise<void>): Promise<void> {
  await new Promise<void>((resolve) => onAbort(signal, resolve));
  await close();
  await Promise.race([flushed(process.stdout), sleep(systemClock, FLUSH_MS)]);
  // Everything is stored by now. Exit explicitly, or a library's idle socket or timer could keep the process alive.
  process.exit(0);
}

export async function serve(): Promise<void> {
  const signal = interruption();
  const { startServer } = await import("../runtime/node/server.ts");
  tuneV8();
  const server = orRefuse(await startServer({ environment: orRefuse(loadEnvironment()) }));
  // Each task's state is stored, so one stray rejection is no reason to drop every other conversation.
  process.on("unhandledRejection", (reason) =>
    server.bot.services.log.error({ error: String(reason) }, "unhandled rejection"),
  );
  await runUntil(signal, () => server.close(DRAIN_MS));
}

export async function start(): Promise<void> {
  const environment = orRefuse(loadEnvironment());
  if (orRefuse(parseSettings(environment)).feishu) return serve();
  const signal = interruption();
  const { startSandbox } = await import("../sandbox/sandbox.ts");
  await runUntil(signal, orRefuse(await startSandbox({ environment, print })).close);
}

export async function ask(words: string[]): Promise<void> {
  const { ask } = await import("../sandbox/ask.ts");
  orRefuse(
    await ask({ question: words.join(" "), environment: orRefuse(loadEnvironment()), print, signal: interruption() }),
  );
}
