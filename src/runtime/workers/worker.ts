import type { Hono } from "hono";
import type { Receive } from "../../chat/events.ts";
import { createWebhook } from "../../feishu/webhook.ts";
import { policyOf } from "../../settings/policy.ts";
import type { ChatReader } from "../../store/chat-reader.ts";
import { isAllowed } from "../../surfaces/chat/audience.ts";
import { createApp } from "../app.ts";
import { routedArchive } from "./archive.ts";
import { type Env, sharedStub } from "./bindings.ts";
import { remote } from "./calls.ts";
import { type Configuration, configure } from "./configuration.ts";
import { chatFor } from "./routing.ts";
import { SharedLink } from "./shared-link.ts";

export { ChatObject } from "./chat-object.ts";
export { SharedObject } from "./shared-object.ts";

/** Made for each request, because one request may not use the stubs and streams of another. */
function appFor(env: Env, configuration: Configuration): Hono {
  const { settings, catalogue } = configuration;
  const link = new SharedLink(env);
  const { sharedApi } = link;
  // A chat outside the allow-lists gets no object, and so no storage.
  const receive: Receive = async (event) =>
    isAllowed(event, settings)
      ? env.CHATS.getByName(await chatFor(event, settings.owners, link)).receive(event)
      : undefined;
  return createApp({
    ...configuration,
    shared: sharedApi,
    context: {
      archive: routedArchive(env, sharedApi),
      availability: sharedApi.availability,
      policyFor: () => policyOf(settings),
      catalogue,
    },
    // Every method takes its chat first.
    chats: remote<ChatReader>((call) => env.CHATS.getByName(String(call.input[0])).read(call)),
    names: sharedApi.names,
    webhook: createWebhook({ ...configuration, receive }),
    peer: async () => sharedStub(env),
    health: () => ({ ok: true, transport: "webhook" }),
  });
}

export default {
  async fetch(request: Request, env: Env): Promise<Response> {
    const configuration = configure(env);
    if (configuration.ok) return appFor(env, configuration.value).fetch(request);
    return Response.json({ error: { code: "bad_settings", message: configuration.error.join(" ") } }, { status: 500 });
  },
};
