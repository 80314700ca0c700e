import type { Mode } from "../vocabulary/reasoning.ts";
import { createChatModel } from "./chat-model.ts";
import { createDrawingModel } from "./drawing-model.ts";
import {
  advisorEndpoint,
  assistantEndpoint,
  type Endpoint,
  isLocal,
  type ModelContext,
  modelEntry,
} from "./endpoint.ts";
import { firstThatAnswers, orIfUnknown, orWithoutPictures } from "./fallback.ts";
import type { ImageModel } from "./image-model.ts";
import type { Model } from "./model.ts";

export interface ModelChoice extends ModelContext {
  /** `offline` admits only models on this machine. */
  mode: Mode;
}

/**
 * One endpoint for each usable provider. Vendors are in reverse catalogue order, so that the assistant uses the last
 * and the first stays free to give an independent opinion. Enabled self-hosted models follow.
 */
export function accounts({ catalogue, settings, mode }: ModelChoice): Endpoint[] {
  const usable = catalogue.advisors.flatMap((advisor) => {
    const endpoint = advisor.transport === "api" ? advisorEndpoint(advisor, catalogue, settings) : undefined;
    if (!endpoint?.ok || (mode === "offline" && !isLocal(endpoint.value))) return [];
    const enabled = settings.enable.includes(advisor.id) && !settings.disable.includes(advisor.id);
    return enabled || !endpoint.value.provider.self_hosted ? [endpoint.value] : [];
  });
  const distinct = usable.filter((one) => one === usable.find((other) => other.provider === one.provider));
  return [
    ...distinct.filter(({ provider }) => !provider.self_hosted).reverse(),
    ...distinct.filter(({ provider }) => provider.self_hosted),
  ];
}

export function sibling(
  account: Endpoint,
  field: "fast_model" | "image_model",
  context: ModelChoice,
): Endpoint | undefined {
  const { id: provider, [field]: id } = account.provider;
  if (!id) return undefined;
  const endpoint = { ...account, model: modelEntry(context.catalogue, provider, id) };
  if (context.mode === "offline" && !isLocal(endpoint)) return undefined;
  return { ...endpoint, chosenBy: `providers[${provider}].${field} (XIAREN_HOME/catalogue)` };
}

/** One model for each account: its fast model, or else its advisor's. Endpoints that fail `fit` are left out. */
function fastModels(context: ModelChoice, fit: (endpoint: Endpoint) => boolean): Model[] {
  return accounts(context).flatMap((account) => {
    const fast = sibling(account, "fast_model", context);
    const choices = fast && fast.model.id !== account.model.id ? [fast, account] : [account];
    const [model, spare] = choices.filter(fit).map((endpoint) => createChatModel(endpoint, context));
    return model && spare ? orIfUnknown(model, spare) : (model ?? []);
  });
}

export function createAssistantModel(context: ModelChoice): Model | undefined {
  const named = assistantEndpoint(context.catalogue, context.settings);
  const candidates = named ? [createChatModel(named, context)] : fastModels(context, () => true);
  return firstThatAnswers(candidates.map(orWithoutPictures), context.clock);
}

export function createVisionModel(context: ModelChoice): Model | undefined {
  const named = assistantEndpoint(context.catalogue, context.settings);
  const own = named?.model.vision ? [createChatModel(named, context)] : [];
  return firstThatAnswers([...own, ...fastModels(context, ({ model }) => model.vision)], context.clock);
}

export function createImageModel(context: ModelChoice): ImageModel | undefined {
  const [endpoint] = accounts(context).flatMap((account) => sibling(account, "image_model", context) ?? []);
  return endpoint && createDrawingModel(endpoint, context);
}
