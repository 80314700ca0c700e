import { createClient } from "../../../src/feishu/client.ts";
import { createPlatform } from "../../../src/feishu/platform.ts";
import type { Model, ModelRequest } from "../../../src/models/model.ts";
import { APP, LocalFeishu, type Saying } from "../../../src/sandbox/feishu/local-feishu.ts";
import { createMemory } from "../../../src/store/memory.ts";
import { silentLogger as log } from "../../../src/support/log.ts";
import { createToolbox, type ToolboxParts } from "../../../src/tools/toolbox.ts";
import { VirtualClock } from "../../support/clock.ts";
import { memoryDatabase } from "../../support/database.ts";
import { contextOf, never } from "./harness.ts";

export const SPEND = { provider: "scripted", model: "scripted", inputTokens: 9, outputTokens: 3 };

/** The real platform client on the local Feishu. */
export function chatRig() {
  const clock = new VirtualClock();
  const feishu = new LocalFeishu({ clock });
  const settings = { appId: APP.id, appSecret: APP.secret, baseUrl: feishu.url, transport: "webhook" as const };
  const client = createClient({ feishu: settings, fetch: feishu.fetch, clock, log });
  const platform = createPlatform({ client, appId: APP.id });
  const memory = createMemory({ db: memoryDatabase(), clock });
  const toolbox = (parts: Partial<ToolboxParts> = {}) =>
    createToolbox({ platform, memory, recall: { correctionOf: () => undefined }, offline: false, clock, ...parts })(
      never,
    );

  return {
    clock,
    feishu,
    platform,
    memory,
    toolbox,

    async run(name: string, input: unknown, context = contextOf(), parts: Partial<ToolboxParts> = {}) {
      return (await toolbox(parts)).find((tool) => tool.name === name).run(input, context);
    },

    async attach(saying: Saying) {
      const fetched = await platform.fetchMessages(feishu.say(saying).id, never);
      return fetched.value[0].attachments;
    },
  };
}

/** Gives `reply` to everything, or fails with `failure`. */
export function scriptedVision(reply: string, failure?: string) {
  const requests: ModelRequest[] = [];
  const model: Model = {
    sees: true,
    quote: () => 0,
    async complete(request) {
      requests.push(request);
      request.onSpend(SPEND);
      if (failure) return { ok: false, error: { kind: failure, detail: "scripted" } };
      return { ok: true, value: { provider: "scripted", message: { role: "assistant", content: reply } } };
    },
  };
  return { ...model, requests };
}
