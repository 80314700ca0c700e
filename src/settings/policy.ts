import type { Mode } from "../vocabulary/reasoning.ts";

/** How the bot works in one chat. Tasks store it, so a field that is added has to be optional there. */
export interface Policy {
  mode: Mode;
  confidenceThreshold: number;
  dailyBudgetYuan: number;
}

/** With no chat, the policy of the operator's own surfaces. */
export type PolicyFor = (chat?: string) => Policy;

/** The part of the settings that a chat's policy starts from. */
export const policyOf = ({ mode, confidenceThreshold, dailyBudgetYuan }: Policy): Policy => ({
  mode,
  confidenceThreshold,
  dailyBudgetYuan,
});
