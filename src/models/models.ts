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

type Configuration = Pick<ModelChoice, "catalogue" | "settings" | "mode">;

/**
 * One endpoint for each usable provider. Vendors are in reverse catalogue order, so that the assistant uses the last
 * and the first stays free to give an independent opinion. Enabled self-hosted models follow.
 */
export function accounts({ catalogue, settings, mode }: Configuration): Endpoint[] {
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
  context: Configuration,
): Endpoint | undefined {
  const { id: provider, [field]: id } = account.provider;
  if (!id) return undefined;
  const endpoint = { ...account, model: modelEntry(context, provider, id) };
  if (context.mode === "offline" && !isLocal(endpoint)) return undefined;
  return { ...endpoint, chosenBy: `providers[${provider}].${field} (XIAREN_HOME/catalogue)` };
}

/** One model for each account: its fast model, or else its advisor's. It must take tools and pass `suits`. */
function fastModels(context: ModelChoice, suits: (endpoint: Endpoint) => boolean): Model[] {
  return accounts(context).flatMap((account) => {
    const fast = sibling(account, "fast_model", context);
    const choices = fast && fast.model.id !== account.model.id ? [fast, account] : [account];
    const [model, spare] = choices
      .filter((endpoint) => endpoint.model.tools !== false && suits(endpoint))
      .map((endpoint) => createChatModel(endpoint, context));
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

/** The ids of the chat models in use whose calls the budget cannot count. A local model costs nothing. */
export function unpricedModels(context: Configuration): string[] {
  const { catalogue, settings, mode } = context;
  const named = assistantEndpoint(catalogue, settings);
  const drafting = accounts(context).flatMap((account) => sibling(account, "fast_model", context) ?? account);
  const advising = catalogue.advisors.flatMap((advisor) => {
    if (advisor.transport !== "api" || mode === "offline" || settings.disable.includes(advisor.id)) return [];
    const endpoint = advisorEndpoint(advisor, catalogue, settings);
    const isOn = endpoint.ok && (!endpoint.value.provider.self_hosted || settings.enable.includes(advisor.id));
    return isOn ? endpoint.value : [];
  });
  const unpriced = [...(named ? [named] : drafting), ...advising].filter((one) => !one.model.price && !isLocal(one));
  return [...new Set(unpriced.map(({ model }) => model.id))];
}
