import { bindsEveryChat, type Policy, type PolicyFor, policyOf } from "../settings/policy.ts";
import type { Scope } from "./database.ts";
import type { Facts } from "./facts.ts";

export interface Policies {
  /** The settings, then what the operator changed at run time, then the chat's own changes. */
  policyFor: PolicyFor;
  /** A field that is set to undefined goes back to the layer below. */
  change(scope: Scope, change: Partial<Policy>): void;
}

const keyOf = (scope: Scope): string => (scope === "operator" ? "policy" : `policy:${scope.chat}`);

export function createPolicies(settings: Policy, facts: Facts): Policies {
  const changesOf = (scope: Scope): Partial<Policy> => JSON.parse(facts.get(keyOf(scope)) ?? "{}");
  return {
    policyFor(chat) {
      const general = { ...policyOf(settings), ...changesOf("operator") };
      if (!chat) return general;
      return { ...general, ...changesOf({ chat }), ...(bindsEveryChat(general.mode) && { mode: general.mode }) };
    },
    change: (scope, change) => facts.set(keyOf(scope), JSON.stringify({ ...changesOf(scope), ...change })),
  };
}
