import { readRequest } from "../../calls/read.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { refusedForBudget } from "../refuse.ts";
import { awaitWords } from "./await-words.ts";
import { ownVoiceIn, takeAsRequest } from "./voice.ts";

export async function read(work: PhaseWork): Promise<void> {
  if (work.state.awaitsWordsUntil !== undefined) return awaitWords(work, work.state.awaitsWordsUntil);
  if (await refusedForBudget(work)) return;
  const readings = [...(await readRequest(work)), ...work.state.readings];
  work.commit(() => {
    work.patch({ readings });
    const voice = ownVoiceIn(work, readings);
    if (voice?.text) takeAsRequest(work, voice);
    // Nothing of the question is known, so no model could help.
    if (voice && !work.task.request.text) work.end("failed");
    else work.goTo("draft");
  });
}
