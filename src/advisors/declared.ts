import type { AdvisorEntry } from "../catalogue/schema.ts";
import { createUnqueuedModel } from "../models/chat-model.ts";
import { vendorSlots } from "../models/concurrency.ts";
import { advisorEndpoint, isLocal, type ModelContext } from "../models/endpoint.ts";
import { orWithoutPictures } from "../models/fallback.ts";
import type { Clock } from "../support/clock.ts";
import type { Phrase } from "../support/language.ts";
import { phraseOf } from "../support/language.ts";
import { createApiTransport } from "./api.ts";
import { type Advisor, lazyTransport, type Presence, TRANSPORTS, type TransportModule } from "./module.ts";
import { ADVISOR_WORDING } from "./wording.ts";

export interface DeclaredContext extends ModelContext {
  /** By transport name, beside the built-in `api` and `peer`. */
  modules: Readonly<Record<string, TransportModule>>;
}

interface Hosting extends Pick<Advisor, "connection" | "local"> {
  sees: boolean;
  presence(): Presence;
}

function absent(status: "not_configured" | "unavailable", reason: Phrase, clock: Clock): Hosting {
  const connection = lazyTransport(() => Promise.reject(new Error(reason.en)), clock);
  return { connection, local: false, sees: false, presence: () => ({ status, reason }) };
}

function unlessEnabled({ id }: AdvisorEntry, { settings }: ModelContext): Presence | undefined {
  if (settings.enable.includes(id)) return undefined;
  const reason = phraseOf(ADVISOR_WORDING, (say) => say.offUntilEnabled(id));
  return { status: "disabled", reason };
}

function overApi(entry: AdvisorEntry, context: ModelContext): Hosting {
  const selfHosted = context.catalogue.providers.some(({ id, self_hosted }) => id === entry.provider && self_hosted);
  const off = selfHosted || entry.opt_in ? unlessEnabled(entry, context) : undefined;
  const endpoint = advisorEndpoint(entry, context.catalogue, context.settings);
  if (!endpoint.ok) {
    const reason = phraseOf(ADVISOR_WORDING, (say) => say.notSet(endpoint.error));
    return { ...absent("not_configured", reason, context.clock), ...(off && { presence: () => off }) };
  }
  const model = orWithoutPictures(createUnqueuedModel(endpoint.value, context));
  return {
    connection: createApiTransport(model, context.clock, vendorSlots(endpoint.value, context)),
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
      connection: lazyTransport(() => module.load(entry), context.clock),
      local: false,
      sees: false,
      presence: () => unlessEnabled(entry, context) ?? module.presence(entry),
    };
  }
  const isUnknown = transport === "peer" || !TRANSPORTS.includes(transport);
  const reason = phraseOf(ADVISOR_WORDING, (say) => (isUnknown ? say.unknownTransport : say.notHosted)(transport));
  return absent("unavailable", reason, context.clock);
}

/** Returns a function that gives the advisor as it stands at that moment. */
export function declaredAdvisor(entry: AdvisorEntry, context: DeclaredContext): () => Advisor {
  const { id, title, english_title, names, provider, transport, concurrency } = entry;
  const { connection, local, sees, presence } = hostingOf(entry, context);
  const capabilities: Advisor["capabilities"] = sees ? [...entry.capabilities, "vision"] : entry.capabilities;
  return () => ({
    id,
    title,
    translatedTitle: { en: english_title },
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
