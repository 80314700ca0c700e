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

export type Configuration = Pick<ModelChoice, "catalogue" | "settings" | "mode">;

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
  field: "fast_model" | "second_model" | "image_model" | "speech_model",
  context: Configuration,
): Endpoint | undefined {
  const { id: provider, [field]: id } = account.provider;
  if (!id) return undefined;
  const endpoint = { ...account, model: modelEntry(context, provider, id) };
  if (context.mode === "offline" && !isLocal(endpoint)) return undefined;
  return { ...endpoint, chosenBy: `providers[${provider}].${field} (XIAREN_HOME/catalogue)` };
}

type Suits = (endpoint: Endpoint) => boolean;

/** The account's fast model, then its advisor's. */
export function fastEndpoints(account: Endpoint, context: Configuration): Endpoint[] {
  const fast = sibling(account, "fast_model", context);
  return fast && fast.model.id !== account.model.id ? [fast, account] : [account];
}

/** Endpoints that fail `suits` are left out. */
function fastModelOf(account: Endpoint, context: ModelChoice, suits: Suits): Model | undefined {
  const [model, spare] = fastEndpoints(account, context)
    .filter(suits)
    .map((endpoint) => createChatModel(endpoint, context));
  return model && spare ? orIfUnknown(model, spare) : model;
}

function secondModelOf(account: Endpoint, context: ModelChoice, suits: Suits): Model | undefined {
  const lastResort = sibling(account, "second_model", context);
  return (
    fastModelOf(account, context, suits) ??
    (lastResort && suits(lastResort) ? createChatModel(lastResort, context) : undefined)
  );
}

/** One model for each account. Those that refuse tools are only advisors. */
const fastModels = (context: ModelChoice, suits: Suits): Model[] =>
  accounts(context).flatMap(
    (account) => fastModelOf(account, context, (endpoint) => endpoint.model.tools !== false && suits(endpoint)) ?? [],
  );

export function createAssistantModel(context: ModelChoice): Model | undefined {
  const named = assistantEndpoint(context.catalogue, context.settings);
  const candidates = named ? [createChatModel(named, context)] : fastModels(context, () => true);
  return firstThatAnswers(candidates.map(orWithoutPictures), context.clock);
}

/** Who wrote a draft, and which providers may be asked now, in order of preference. */
export interface SecondModelChoice {
  drafter: { provider?: string; model?: string };
  providers: string[];
}

/** Other vendors' fast models. Only where there is none, the drafting vendor's other model. */
export function createSecondModels(context: ModelChoice): (choice: SecondModelChoice) => Model | undefined {
  const built = new Map<string, Model | undefined>();

  function build({ drafter, providers }: SecondModelChoice): Model | undefined {
    const rank = ({ provider }: Endpoint): number => providers.indexOf(provider.id);
    const usable = accounts(context).filter((account) => rank(account) >= 0);
    const others = usable.filter(({ provider }) => provider.id !== drafter.provider);
    const models = (others.length > 0 ? others : usable)
      .sort((a, b) => rank(a) - rank(b))
      .flatMap((account) => secondModelOf(account, context, ({ model }) => model.id !== drafter.model) ?? []);
    return firstThatAnswers(models.map(orWithoutPictures), context.clock);
  }

  // Kept, so that a model which has just failed goes last the next time too.
  return (choice) => {
    const key = JSON.stringify(choice);
    if (!built.has(key)) built.set(key, build(choice));
    return built.get(key);
  };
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
