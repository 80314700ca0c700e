import { CAPS, type Evidence } from "../../reasoning/records.ts";
import { abridge } from "../../support/abridge.ts";
import type { TaskHandle } from "../task/handle.ts";
import { recordable } from "./recordable.ts";
import { ROUND_WORDING } from "./wording.ts";

/** The user says that an answer did not work. Both ends of their words are kept, as an error is often at the end. */
export function recordFailedFix(handle: TaskHandle, fix: string, words: string, evidence: Evidence[]): void {
  handle.record({
    kind: "attempt",
    assessment: handle.round.assessment.id,
    attempt: recordable(abridge(fix, CAPS.line)),
    observed_failure: recordable(handle.say(ROUND_WORDING).userSaid(abridge(words, CAPS.line))),
    evidence,
  });
}
