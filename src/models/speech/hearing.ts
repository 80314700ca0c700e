// Which model transcribes speech.
import { providerSchema } from "../../catalogue/schema.ts";
import { phraseOf } from "../../support/language.ts";
import { fail, ok } from "../../support/result.ts";
import { baseUrlOf, isDormant, SPEECH_SETTINGS } from "../access.ts";
import { assistantEndpoint, type Endpoint, isLocal, modelEntry } from "../endpoint.ts";
import { accounts, type ModelChoice, sibling } from "../models.ts";
import { createSpeechModel } from "./speech-model.ts";
import type { Hearing } from "./transcriber.ts";
import { SPEECH_WORDING } from "./wording.ts";

type Configuration = Pick<ModelChoice, "catalogue" | "settings" | "mode">;

/** A vendor's model stays the vendor's at any address, so a proxy on this machine does not make it local. */
function namedEndpoint(context: Configuration): Endpoint | undefined {
  const { speech } = context.settings;
  const baseUrl = baseUrlOf(speech?.baseUrl)?.replace(/\/audio\/transcriptions$/, "");
  if (!speech || !baseUrl) return undefined;
  const { models, providers } = context.catalogue;
  const maker = models.find(({ id }) => id === speech.model)?.provider;
  const provider =
    providers.find(({ id }) => id === maker) ?? providerSchema.parse({ id: "speech", self_hosted: true });
  return {
    provider: { ...provider, settings: SPEECH_SETTINGS },
    model: modelEntry(context, provider.id, speech.model),
    baseUrl,
    apiKey: speech.apiKey,
    chosenBy: `${SPEECH_SETTINGS}_MODEL`,
  };
}

/** The model that the operator named, or else the first on a key that is there for chat. */
function speechEndpoint(context: Configuration): Endpoint | undefined {
  const named = namedEndpoint(context);
  if (named) return context.mode !== "offline" || isLocal(named) ? named : undefined;
  const assistant = assistantEndpoint(context.catalogue, context.settings);
  const keyed = [...accounts(context), ...(assistant ? [assistant] : [])];
  return keyed.flatMap((account) => sibling(account, "speech_model", context) ?? [])[0];
}

export function createHearing(context: ModelChoice): Hearing {
  const endpoint = speechEndpoint(context);
  if (endpoint) return ok(createSpeechModel(endpoint, context));
  const { catalogue, settings, mode } = context;
  const keys = catalogue.providers.flatMap((provider) =>
    provider.speech_model && provider.settings && !isDormant(provider, catalogue, settings)
      ? `${provider.settings}_API_KEY`
      : [],
  );
  return fail(phraseOf(SPEECH_WORDING, (say) => (mode === "offline" ? say.needsLocal : say.needsKey(keys))));
}
