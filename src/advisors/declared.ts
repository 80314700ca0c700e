import type { AdvisorEntry } from "../catalogue/schema.ts";
import { createChatModel } from "../models/chat-model.ts";
import { advisorEndpoint, isLocal, type ModelContext } from "../models/endpoint.ts";
import { orWithoutPictures } from "../models/fallback.ts";
import type { Phrase } from "../support/language.ts";
import { createApiTransport } from "./api.ts";
import { type Advisor, lazyTransport, type Presence, TRANSPORTS, type TransportModule } from "./module.ts";

export interface DeclaredContext extends ModelContext {
  /** By transport name, beside the built-in `api` and `peer`. */
  modules: Readonly<Record<string, TransportModule>>;
}

interface Hosting extends Pick<Advisor, "connection" | "local"> {
  sees: boolean;
  presence(): Presence;
}

function absent(status: "not_configured" | "unavailable", reason: Phrase): Hosting {
  const connection = lazyTransport(() => Promise.reject(new Error(reason.en)));
  return { connection, local: false, sees: false, presence: () => ({ status, reason }) };
}

function unlessEnabled({ id }: AdvisorEntry, { settings }: ModelContext): Presence | undefined {
  if (settings.enable.includes(id)) return undefined;
  const reason = {
    zh: `默认关闭；把 ${id} 加入 XIAREN_ENABLE 即可启用。`,
    en: `Off until ${id} is added to XIAREN_ENABLE.`,
  };
  return { status: "disabled", reason };
}

function overApi(entry: AdvisorEntry, context: ModelContext): Hosting {
  const selfHosted = context.catalogue.providers.some(({ id, self_hosted }) => id === entry.provider && self_hosted);
  const off = selfHosted ? unlessEnabled(entry, context) : undefined;
  const endpoint = advisorEndpoint(entry, context.catalogue, context.settings);
  if (!endpoint.ok) {
    const reason = { zh: `未设置 ${endpoint.error.join("、")}。`, en: `Not set: ${endpoint.error.join(", ")}.` };
    return { ...absent("not_configured", reason), ...(off && { presence: () => off }) };
  }
  return {
    connection: createApiTransport(orWithoutPictures(createChatModel(endpoint.value, context)), context.clock),
    local: isLocal(endpoint.value),
    sees: endpoint.value.model.vision,
    presence: () => off ?? { status: "present" },
  };
}

function hostingOf(entry: AdvisorEntry, context: DeclaredContext): Hosting {
  const { transport } = entry;
  if (transport === "api") return overApi(entry, context);
  const module = Object.hasOwn(context.modules, transport) ? context.modules[transport] : undefined;
  if (module) {
    return {
      connection: lazyTransport(() => module.load(entry)),
      local: false,
      sees: false,
      presence: () => unlessEnabled(entry, context) ?? module.presence(entry),
    };
  }
  if (transport === "peer" || !TRANSPORTS.includes(transport)) {
    return absent("unavailable", {
      zh: `目录里不能使用传输方式 ${transport}；请改为 api、web 或 cli。`,
      en: `The catalogue cannot use the transport ${transport}; make it api, web or cli.`,
    });
  }
  return absent("unavailable", {
    zh: `当前运行环境无法承载 ${transport} 顾问；可以在一台电脑上运行另一个实例，再用 XIAREN_PEERS 连接。`,
    en: `This runtime cannot host ${transport} advisors; a peer can, linked through XIAREN_PEERS.`,
  });
}

/** Returns a function that gives the advisor as it stands at that moment. */
export function declaredAdvisor(entry: AdvisorEntry, context: DeclaredContext): () => Advisor {
  const { id, title, names, provider, transport, concurrency } = entry;
  const { connection, local, sees, presence } = hostingOf(entry, context);
  const capabilities: Advisor["capabilities"] = sees ? [...entry.capabilities, "vision"] : entry.capabilities;
  return () => ({
    id,
    title,
    names,
    provider,
    transport,
    capabilities,
    local,
    concurrency,
    connection,
    presence: presence(),
  });
}
