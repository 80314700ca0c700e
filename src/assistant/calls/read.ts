import type { Attachment } from "../../chat/events.ts";
import type { Reading } from "../../store/task-state.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { budgetFor } from "./budget.ts";

export const readAttachments = (work: PhaseWork, attachments: Attachment[], quoted?: string): Promise<Reading[]> =>
  work.abilities.reader.read(
    {
      asker: work.asker,
      attachments,
      quoted,
      spend: work.spender("reading"),
      withinBudget: budgetFor(work, "answering"),
    },
    work.signal,
  );

/** What came with the question, and the message that it quotes. */
export async function readRequest(work: PhaseWork): Promise<Reading[]> {
  const { asker, conversation, request } = work.task;
  const readings = await readAttachments(work, request.attachments, request.quotedMessage);
  // A thread's root is only background, so failing to read it is no reason to consult nobody.
  const onlyRoot = conversation !== asker && request.attachments.length === 0;
  return onlyRoot ? readings.map((reading) => ({ ...reading, needsSetup: undefined })) : readings;
}
