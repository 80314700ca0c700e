// The services that the settings put to use, and the settings behind each.
import type { Phrase } from "../support/language.ts";
import { type Callee, findCallee, type Role } from "../vocabulary/calls.ts";
import { advisorEndpoint, assistantEndpoint, type Endpoint, nameOfEndpoint } from "./endpoint.ts";
import { accounts, type Configuration, fastEndpoints, sibling } from "./models.ts";
import { searchAccounts } from "./search/accounts.ts";

/** One that is reached over an API. It holds the names of settings, never their values. */
export interface ApiCallee extends Callee {
  model: string;
  key: string;
  address: string;
  chosenBy: string;
  /** The catalogue's own advice for a refusal. */
  remedy?: Phrase;
}

function calleeAt(role: Role, endpoint: Endpoint, name = nameOfEndpoint(endpoint)): ApiCallee {
  const { provider, model, chosenBy } = endpoint;
  const account = provider.settings ?? provider.id;
  return { role, name, model: model.id, key: `${account}_API_KEY`, address: `${account}_BASE_URL`, chosenBy };
}

function assistantEndpoints(context: Configuration): Endpoint[] {
  const named = assistantEndpoint(context.catalogue, context.settings);
  if (named) return [named];
  return accounts(context)
    .flatMap((account) => fastEndpoints(account, context))
    .filter(({ model }) => model.tools !== false);
}

/** Those of other vendors than the assistant's come first, in the advisors' order. */
function secondEndpoints(context: Configuration, drafters: Endpoint[]): Endpoint[] {
  const [drafter] = drafters;
  const rank = ({ provider }: Endpoint): number =>
    provider.id === drafter?.provider.id
      ? context.catalogue.advisors.length
      : context.catalogue.advisors.findIndex((advisor) => advisor.provider === provider.id);
  // With a stand-by for the assistant, its usual model may be the one that checks a draft.
  const isOnlyDrafter = ({ model }: Endpoint): boolean => drafters.length === 1 && model.id === drafter?.model.id;
  return accounts(context)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((account) => [...fastEndpoints(account, context), sibling(account, "second_model", context) ?? []].flat())
    .filter((endpoint) => !isOnlyDrafter(endpoint))
    .sort((a, b) => Number(a.model.id === drafter?.model.id) - Number(b.model.id === drafter?.model.id));
}

/** In each role the usual choice comes first. */
export function apiCallees(context: Configuration): ApiCallee[] {
  const { catalogue, settings, mode } = context;
  const drafters = assistantEndpoints(context);
  const all = [
    ...catalogue.advisors.flatMap((advisor) => {
      const endpoint = advisor.transport === "api" ? advisorEndpoint(advisor, catalogue, settings) : undefined;
      return endpoint?.ok ? calleeAt("advisor", endpoint.value, advisor.id) : [];
    }),
    ...drafters.map((endpoint) => calleeAt("assistant", endpoint)),
    ...secondEndpoints(context, drafters).map((endpoint) => calleeAt("second_model", endpoint)),
    ...(mode === "offline" ? [] : searchAccounts(catalogue, settings)).map((account) => ({
      ...calleeAt("search", account, account.entry.id),
      remedy: account.entry.remedy,
    })),
  ];
  return all.filter((one) => one === findCallee(all, one));
}
