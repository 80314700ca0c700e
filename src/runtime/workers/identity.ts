import type { BotIdentity, Platform } from "../../chat/platform.ts";
import { createClient } from "../../feishu/client.ts";
import { createPlatform } from "../../feishu/platform.ts";
import type { Facts } from "../../store/facts.ts";
import { ok } from "../../support/result.ts";
import type { Configuration } from "./configuration.ts";

type Answer = ReturnType<Platform["identify"]>;

/** Fetches the bot's identity once for each deployment: the call counts against a quota, and objects wake often. */
export function identifyOnce(configuration: Configuration, facts: Facts, version: string): () => Answer {
  const { appId } = configuration.feishu;
  const key = `identity:${appId}`;
  const platform = createPlatform({ client: createClient(configuration), appId });
  let asking: Answer | undefined;

  async function ask(): Answer {
    const found = await platform.identify(new AbortController().signal);
    if (found.ok) facts.set(key, JSON.stringify({ version, identity: found.value }));
    return found;
  }

  return async () => {
    const stored = JSON.parse(facts.get(key) ?? "null") as { version: string; identity: BotIdentity } | null;
    if (stored?.version === version) return ok(stored.identity);
    asking ??= ask().finally(() => {
      asking = undefined;
    });
    const found = await asking;
    return found.ok || !stored ? found : ok(stored.identity);
  };
}
