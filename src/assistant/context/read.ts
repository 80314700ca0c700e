import type { Picture } from "../../models/model.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { attachmentsOf } from "./said.ts";

/** For models that can see. */
export async function picturesOf(work: PhaseWork): Promise<Picture[]> {
  const attachments = attachmentsOf(work.task);
  return attachments.length > 0 ? work.abilities.reader.pictures(attachments, work.signal) : [];
}
