import type { Reading } from "../../../store/task-state.ts";
import { languageOf } from "../../../support/language.ts";
import type { TaskHandle } from "../../task/handle.ts";

const TRANSCRIBED =
  "The user spoke this message and a model transcribed it, so a word may stand for one that sounds like it.";

/** The reading of the asker's own voice message. One that they quote is material, like any quoted message. */
export const ownVoiceIn = ({ task }: TaskHandle, readings: Reading[]): Reading | undefined =>
  readings.find(
    ({ attachment }) =>
      attachment?.kind === "voice" && task.request.attachments.some(({ key }) => key === attachment.key),
  );

/** From here on the task is as if its words had been typed, for the rules, the advisors and the records alike. */
export function takeAsRequest(handle: TaskHandle, voice: Reading): void {
  const { request, language, state } = handle.task;
  handle.update({
    language: languageOf(voice.text, language),
    request: {
      ...request,
      text: [voice.text, request.text].filter(Boolean).join("\n"),
      attachments: request.attachments.filter(({ key }) => key !== voice.attachment?.key),
    },
    state: {
      ...state,
      heard: voice.text,
      readings: state.readings.map((reading) =>
        reading === voice ? { label: voice.label, text: TRANSCRIBED } : reading,
      ),
    },
  });
}
