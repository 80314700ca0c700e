// Opens files and pictures that were sent to the chat, as if they had come with the question.
import type { Attachment } from "../../chat/events.ts";
import type { Reading } from "../../store/task-state.ts";
import { abridge } from "../../support/abridge.ts";
import { HOUR } from "../../support/clock.ts";
import { isPicture } from "../../tools/reading/pictures.ts";
import { readAttachments } from "../calls/read.ts";
import { attachmentsOf } from "../context/said.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import type { Line } from "./lines.ts";
import { tagOf } from "./transcript.ts";

const JUST_SENT = { messages: 5, ms: HOUR, files: 3 };

export const filesIn = (lines: Line[]): Attachment[] =>
  lines.flatMap(({ attachments }) => attachments).filter(({ unreadable }) => !unreadable);

/** By tag or by name. Of several with one name, the newest. */
export const fileCalled = (files: Attachment[], called: string): Attachment | undefined =>
  files.findLast((file) => file.name === called || tagOf(file) === `#${called.replace(/^#/, "")}`);

/** For when the model has named none: those whose name is in the question, else those just sent. */
export function likelyMeant({ task }: PhaseWork, lines: Line[]): Attachment[] {
  const files = filesIn(lines);
  const asked = task.request.text.toLowerCase();
  const byName = files.filter(
    (file) => file.name && asked.includes(file.name.toLowerCase()) && file === fileCalled(files, file.name),
  );
  const recent = lines.slice(-JUST_SENT.messages).filter(({ at }) => task.createdAt - at < JUST_SENT.ms);
  return byName.length > 0 ? byName : filesIn(recent).slice(-JUST_SENT.files);
}

const readingOf = ({ state }: PhaseWork, file: Attachment): Reading | undefined =>
  state.readings.find(({ attachment }) => attachment?.message === file.message && attachment.key === file.key);

/** Adds them to the task's readings, unless they are there. Returns what to tell the model, in about `characters`. */
export async function openFiles(work: PhaseWork, files: Attachment[], characters: number): Promise<string[]> {
  const unread = [...new Set(files)].filter((file) => !readingOf(work, file));
  const fresh = unread.length > 0 ? await readAttachments(work, unread) : [];
  const added = fresh.map((reading): Reading => ({ ...reading, byTool: true }));
  if (added.length > 0) work.commit(() => work.patch({ readings: [...work.state.readings, ...added] }));
  const pictures = attachmentsOf(work.task).filter(isPicture);
  return files.map((file) => {
    const reading = readingOf(work, file);
    if (!reading) return `${tagOf(file)} was not opened: too many at once.`;
    const number = reading.attachment ? pictures.indexOf(reading.attachment) + 1 : 0;
    const heading = `Opened ${tagOf(file)}, ${reading.label}${number ? `, picture ${number} for read_image` : ""}:`;
    return [heading, abridge(reading.text, characters / files.length), reading.problem].filter(Boolean).join("\n");
  });
}
