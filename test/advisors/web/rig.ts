import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Conversation, Turn } from "../../../src/advisors/transport.ts";
import { createWebModule } from "../../../src/advisors/web/module.ts";
import { startSites } from "../../../src/sandbox/sites/sites.ts";
import type { SiteId } from "../../../src/sandbox/sites/skins.ts";
import { parseSettings } from "../../../src/settings/settings.ts";
import type { Clock } from "../../../src/support/clock.ts";
import { silentLogger } from "../../../src/support/log.ts";
import type { Result } from "../../../src/support/result.ts";
import { question, recorder } from "../contract.ts";
import { shippedCatalogue } from "../shipped.ts";

export const SITES: SiteId[] = ["doubao-web", "qwen-web", "kimi-web", "deepseek-web"];

export const never = new AbortController().signal;

export function unwrap<Value>(result: Result<Value, unknown>) {
  if (!result.ok) throw new Error(JSON.stringify(result.error));
  return result.value;
}

/** A browser cannot run on virtual time. Here waits are a quarter as long, and `skip` moves the date on. */
export class HurriedClock implements Clock {
  #skipped = 0;
  readonly asked: number[] = [];
  now = () => Date.now() + this.#skipped;
  monotonic = () => performance.now() + this.#skipped;
  after = (ms: number, call: () => void) => {
    this.asked.push(ms);
    const timer = setTimeout(call, ms / 4);
    return () => clearTimeout(timer);
  };
  skip(ms: number) {
    this.#skipped += ms;
  }
}

/** The shipped site data, pointed at the local sites, in a real browser. `mend` is more catalogue for the one site. */
export async function startRig(id: SiteId, mend: object = {}, chunkMs = 200) {
  const clock = new HurriedClock();
  const home = mkdtempSync(join(tmpdir(), "xiaren-web-"));
  const script = {
    answer: (text: string, _history: Turn[]): string | Promise<string> => `回答：${text.length} 个字。`,
  };
  const sites = await startSites({ clock, chunkMs, answer: (_, text, history) => script.answer(text, history) });
  const site = sites.site(id);
  const catalogue = shippedCatalogue(JSON.stringify({ sites: [{ id, url: site.url, pace: 0, ...mend }] }));
  const environment = {
    PATH: process.env.PATH,
    HOME: home,
    XIAREN_HOME: home,
    XIAREN_ENABLE: id,
    XIAREN_OWNERS: "ou_owner",
  };
  const options = { settings: unwrap(parseSettings(environment)), catalogue, clock, log: silentLogger };
  const entry = catalogue.advisors.find((advisor) => advisor.id === id);
  if (!entry) throw new Error(`The catalogue has no advisor ${id}.`);
  const module = unwrap(createWebModule(options));
  const transport = await module.load(entry);

  async function ask(conversation: Conversation, ...asked: Parameters<typeof question>) {
    await conversation.ready?.(never);
    const heard = recorder();
    return { ...heard, result: await conversation.ask(question(...asked), heard.listener, never) };
  }

  return {
    ...options,
    home,
    site,
    script,
    transport,
    ask,
    answerTo: async (...asked: Parameters<typeof ask>) => unwrap((await ask(...asked)).result).text,
    async challengeOf(...asked: Parameters<typeof ask>) {
      const { result } = await ask(...asked);
      if (result.ok || !result.error.challenge) throw new Error(`No challenge: ${JSON.stringify(result)}`);
      return result.error.challenge;
    },
    async close() {
      await module.close();
      await sites.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
