import type { FiredTrigger } from "../../reasoning/records.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import { excerpt } from "../../support/text.ts";
import { furtherRounds } from "../rounds/open.ts";
import type { TaskHandle } from "../task/handle.ts";
import { CARD_WORDING } from "./wording.ts";

function reasonFor(handle: TaskHandle, { trigger, words = "" }: FiredTrigger): string {
  const say = handle.say(CARD_WORDING);
  const said = excerpt(words, 60);
  const { confidence, failure } = handle.draft;
  if (trigger === "low_confidence" && confidence !== undefined) return say.onlySure(Math.round(confidence * 100));
  if (!said || (trigger === "cannot_solve" && failure)) return say.because[trigger];
  if (trigger === "needs_human") return say.askedForPerson(said);
  if (trigger === "explicit_request" || trigger === "user_challenge") return say.youSaid(said);
  return furtherRounds(handle) > 0 ? say.planFailed(said) : say.draftSays(said);
}

/** Each trigger by name, with the words that fired it. */
export function why(handle: TaskHandle): string {
  const [say, names] = [handle.say(CARD_WORDING), handle.say(REASONING_WORDING).trigger];
  return handle.round.triggers.map((fired) => say.aside(reasonFor(handle, fired), names[fired.trigger])).join("\n");
}
