import type { Mode } from "../vocabulary/reasoning.ts";

/** How the bot works in one chat. A task stores it, and takes from the present one any field that it lacks. */
export interface Policy {
  mode: Mode;
  confidenceThreshold: number;
  secondOpinion: boolean;
  dailyBudgetYuan: number;
  /** A persona, or how to answer. Only a chat has them. */
  instructions?: string;
}

/** The operator chose these modes to keep questions from going out, so no chat's own mode overrides them. */
export const bindsEveryChat = (mode: Mode): boolean => mode === "offline" || mode === "ci";

/** What a task stores. Instructions are long and may be taken back, so a task always reads the present ones. */
export const storedPartOf = ({ instructions: _, ...stored }: Policy): Policy => stored;

/** With no chat, the policy of the operator's own surfaces. */
export type PolicyFor = (chat?: string) => Policy;

/** The part of the settings that a chat's policy starts from. */
export const policyOf = ({ mode, confidenceThreshold, secondOpinion, dailyBudgetYuan }: Policy): Policy => ({
  mode,
  confidenceThreshold,
  secondOpinion,
  dailyBudgetYuan,
});
