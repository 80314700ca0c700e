import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, symlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import { createAssistantModel } from "../models/models.ts";
import { loadCatalogue } from "../runtime/node/catalogue.ts";
import { type RunningServer, startServer } from "../runtime/node/server.ts";
import { type Environment, parseSettings, type Settings } from "../settings/settings.ts";
import { systemClock } from "../support/clock.ts";
import type { Language } from "../support/language.ts";
import { silentLogger } from "../support/log.ts";
import { ok, type Result } from "../support/result.ts";
import { type Demo, startDemo } from "./demo/demo.ts";
import { LocalFeishu } from "./feishu/local-feishu.ts";
import { SANDBOX_WORDING } from "./wording.ts";

export const OWNER = "ou_you";

/** The real bot, behind a local Feishu. */
export interface LocalBot {
  feishu: LocalFeishu;
  server: RunningServer;
  /** The operator's own settings, without the sandbox's overrides. */
  settings: Settings;
  apiToken: string;
  /** Who last acted in the page. Without a page the language is unknown, as it is in Feishu. */
  reader: { language?: Language };
  /** Absent when the models are real. */
  demo?: Demo;
  close(): Promise<void>;
}

function hasModel(settings: Settings): Result<boolean, string[]> {
  const catalogue = loadCatalogue(settings.home);
  if (!catalogue.ok) return catalogue;
  const context = { settings, catalogue: catalogue.value, clock: systemClock, fetch, log: silentLogger };
  return ok(createAssistantModel({ ...context, mode: settings.mode }) !== undefined);
}

/** Lends the sandbox what the operator has installed or set up in the real data folder. */
async function lend(names: string[], from: string, to: string): Promise<void> {
  for (const name of names.filter((name) => existsSync(join(from, name)))) {
    // Errors are ignored: the link may exist already, and the bot reports an unwritable folder when it starts.
    await mkdir(to, { recursive: true, mode: 0o700 })
      .then(() => symlink(resolve(from, name), join(to, name), "junction"))
      .catch(() => {});
  }
}

/** `folder` says where the data goes, given the real data folder. The failure is a sentence for each problem. */
export async function startLocalBot(
  given: Environment,
  folder: (home: string) => string,
): Promise<Result<LocalBot, string[]>> {
  const environment = Object.fromEntries(Object.entries(given).filter(([name]) => !name.startsWith("FEISHU_")));
  const parsed = parseSettings(environment);
  if (!parsed.ok) return parsed;
  const settings = parsed.value;
  const real = hasModel(settings);
  if (!real.ok) return real;

  // Scripted models get their own data folder, so that staged failures and spend never count for real ones.
  const home = join(folder(settings.home), real.value ? "real" : "scripted");
  await lend(real.value ? ["ocr", "catalogue", "mcp.json", "browser"] : ["ocr"], settings.home, home);
  const feishu = await new LocalFeishu().listen();
  feishu.tenant.people.set(OWNER, SANDBOX_WORDING.en.ownersName);
  let server: RunningServer | undefined;
  const demo = real.value ? undefined : await startDemo(environment, () => server?.shared);
  const close = async (): Promise<void> => {
    await server?.close();
    await Promise.all([feishu.close(), demo?.close()]);
  };

  const apiToken = settings.apiToken ?? randomUUID();
  const reader: LocalBot["reader"] = {};
  const started = await startServer({
    environment: {
      XIAREN_LOG_LEVEL: "error",
      ...(demo?.environment ?? environment),
      ...feishu.environment,
      XIAREN_HOME: home,
      XIAREN_OWNERS: OWNER,
      XIAREN_ALLOW_CHATS: "",
      XIAREN_ALLOW_USERS: "",
      XIAREN_API_TOKEN: apiToken,
      // No proxy can reach the stand-ins.
      no_proxy: [...(settings.proxy?.exceptions ?? []), "127.0.0.1"].join(),
      HOST: "127.0.0.1",
      PORT: "0",
    },
    catalogue: demo?.catalogue,
    logTo: "stderr",
    newcomersLanguage: () => reader.language,
  });
  if (!started.ok) {
    await close();
    return started;
  }
  server = started.value;
  feishu.deliverTo({ url: `${server.url}/webhook/feishu` });
  return ok({ feishu, server, settings, apiToken, reader, demo, close });
}
