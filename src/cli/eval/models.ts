// Which models an evaluation uses, and what they are likely to cost.
import { assistantEndpoint, type Endpoint } from "../../models/endpoint.ts";
import { accounts, type ModelChoice, sibling, unpricedModels } from "../../models/models.ts";
import { rounded } from "../../support/share.ts";

export interface Cast {
  drafter: Endpoint;
  /** One for each vendor, in the order in which they are consulted. */
  advisors: Endpoint[];
  /** In order of preference. */
  markers: Endpoint[];
  /** The ids of the models whose calls the cap cannot count. */
  unpriced: string[];
}

/** Undefined when no model is configured that this mode may use. */
export function castOf(context: ModelChoice): Cast | undefined {
  const vendors = accounts(context);
  const [first] = vendors;
  const own = first && (sibling(first, "fast_model", context) ?? first);
  const drafter = assistantEndpoint(context.catalogue, context.settings) ?? own;
  if (!drafter) return undefined;
  const isDrafters = ({ provider }: Endpoint): boolean => provider.id === drafter.provider.id;
  const allowed = vendors.filter(({ provider }) =>
    context.catalogue.advisors.some(
      ({ id, provider: maker, transport }) =>
        maker === provider.id && transport === "api" && !context.settings.disable.includes(id),
    ),
  );
  // A model favours its own answers. The vendors come last-consulted first, and the drafter's after them all.
  const markers = [...allowed.filter((one) => !isDrafters(one)), ...allowed.filter(isDrafters), drafter];
  return { drafter, advisors: allowed.toReversed(), markers, unpriced: unpricedModels(context) };
}

type Tokens = [input: number, output: number];

/** Guesses for a short question, thinking included. The report gives what was really spent. */
const TOKENS = {
  draftAndCheck: [5000, 1500],
  marking: [2000, 200],
  advising: [6000, 3000],
  gradingAndConcluding: [12_000, 2000],
} satisfies Record<string, Tokens>;

const SHARE_CONSULTED = 1 / 5;

function priceOf(endpoint: Endpoint | undefined, [input, output]: Tokens): number {
  const price = endpoint?.model.price;
  return price ? (input * price.input + output * price.output) / 1_000_000 : 0;
}

export interface Estimate {
  likely_yuan: number;
  /** If every question is consulted on. */
  high_yuan: number;
}

export function estimateOf({ drafter, advisors, markers }: Cast, toAsk: number, toMark: number): Estimate {
  const plain = toAsk * priceOf(drafter, TOKENS.draftAndCheck) + toMark * priceOf(markers[0], TOKENS.marking);
  const consulting = toAsk * (priceOf(advisors[0], TOKENS.advising) + priceOf(drafter, TOKENS.gradingAndConcluding));
  return { likely_yuan: rounded(plain + consulting * SHARE_CONSULTED), high_yuan: rounded(plain + consulting) };
}
