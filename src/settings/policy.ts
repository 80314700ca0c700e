import type { Mode } from "../vocabulary/reasoning.ts";

/** How the bot works in one chat. A task stores it, and takes from the present one any field that it lacks. */
export interface Policy {
  mode: Mode;
  confidenceThreshold: number;
  secondOpinion: boolean;
  dailyBudgetYuan: number;
}

/** With no chat, the policy of the operator's own surfaces. */
export type PolicyFor = (chat?: string) => Policy;

/** The part of the settings that a chat's policy starts from. */
export const policyOf = ({ mode, confidenceThreshold, secondOpinion, dailyBudgetYuan }: Policy): Policy => ({
  mode,
  confidenceThreshold,
  secondOpinion,
  dailyBudgetYuan,
});
