import type { Model } from "../../models/model.ts";
import type { Availability } from "../../reasoning/availability.ts";
import type { TaskHandle } from "../task/handle.ts";

/** The advisors whose vendors could give a second opinion now. */
export const apiAdvisors = (availability: Availability[]): Availability[] =>
  availability.filter(({ transport, status }) => transport === "api" && status === "available");

export function secondModelOf({ draft, abilities }: TaskHandle, availability: Availability[]): Model | undefined {
  const providers = apiAdvisors(availability).map(({ provider }) => provider);
  return abilities.secondModel({ drafter: { provider: draft.provider, model: draft.model }, providers });
}

export function wantsSecondOpinion(handle: TaskHandle, availability: Availability[]): boolean {
  const { mode, secondOpinion } = handle.policy;
  if (!handle.draft.claim || !secondOpinion || mode === "fast" || mode === "ci") return false;
  return secondModelOf(handle, availability) !== undefined;
}
