import type { FiredTrigger } from "../../reasoning/records.ts";
import { excerpt } from "../../support/text.ts";
import type { Trigger } from "../../vocabulary/reasoning.ts";
import { furtherRounds } from "../rounds/open.ts";
import type { TaskHandle } from "../task/handle.ts";
import { CARD_WORDING } from "./wording.ts";

function reasonFor(handle: TaskHandle, { trigger, words = "" }: FiredTrigger): string {
  const say = handle.say(CARD_WORDING);
  const said = excerpt(words, 60);
  const { confidence, failure } = handle.draft;
  if (trigger === "low_confidence" && confidence !== undefined) return say.onlySure(Math.round(confidence * 100));
  if (trigger === "second_opinion") {
    const sameVendor = handle.rounds.at(-2)?.decision?.secondOpinion?.sameProvider;
    const because = sameVendor ? say.sameVendorDiffers : say.because.second_opinion;
    return said ? say.labelled(because, said) : because;
  }
  if (trigger === "high_stakes") return said ? say.labelled(say.because.high_stakes, said) : say.because.high_stakes;
  if (!said || (trigger === "cannot_solve" && failure)) return say.because[trigger];
  if (trigger === "needs_human") return say.askedForPerson(said);
  if (trigger === "explicit_request" || trigger === "user_challenge") return say.youSaid(said);
  return furtherRounds(handle) > 0 ? say.planFailed(said) : say.draftSays(said);
}

/** What the user said comes first, then what was found, then what the assistant merely felt. */
const WEIGHT: Record<Trigger, number> = {
  explicit_request: 9,
  user_challenge: 8,
  second_opinion: 7,
  cannot_solve: 6,
  alternative_offered: 5,
  manual_step: 4,
  high_stakes: 3,
  low_confidence: 2,
  needs_human: 1,
};

/** The one weightiest trigger, with the words that fired it. `/explain` has them all. */
export function why(handle: TaskHandle): string | undefined {
  const [weightiest] = handle.round.triggers.toSorted((a, b) => WEIGHT[b.trigger] - WEIGHT[a.trigger]);
  return weightiest && reasonFor(handle, weightiest);
}
