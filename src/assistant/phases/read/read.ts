import { overBudget } from "../../calls/budget.ts";
import type { PhaseWork } from "../../task/phase-work.ts";

/** Says so and ends the task if today's budget allows no more answers. */
export async function refusedForBudget(work: PhaseWork): Promise<boolean> {
  const refusal = await overBudget(work, "answering");
  if (!refusal) return false;
  work.commit(() => {
    work.note(work.say(refusal));
    work.rest("failed");
  });
  return true;
}

export async function read(work: PhaseWork): Promise<void> {
  if (await refusedForBudget(work)) return;
  const { asker, conversation, request } = work.task;
  const source = {
    asker: work.asker,
    attachments: request.attachments,
    quoted: request.quotedMessage,
    spend: work.spender("reading"),
  };
  const items = await work.services.reader.read(source, work.signal);
  // A thread's root is only background, so failing to read it is no reason to consult nobody.
  const onlyRoot = conversation !== asker && request.attachments.length === 0;
  work.commit(() => {
    work.patch({ readings: onlyRoot ? items.map((item) => ({ ...item, needsSetup: undefined })) : items });
    work.goTo("draft");
  });
}
