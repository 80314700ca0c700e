import { type Phrase, phraseOf } from "../support/language.ts";
import type { Failure } from "../vocabulary/exchanges.ts";
import { MODEL_WORDING } from "./wording.ts";

/** A clause for the asker. The vendor's own words stay in `detail`, for records and logs. */
export const explainFailure = ({ kind, retryAfterSeconds: seconds }: Failure): Phrase =>
  phraseOf(MODEL_WORDING, (say) => (seconds ? say.withWait(say.reasons[kind], seconds) : say.reasons[kind]));
