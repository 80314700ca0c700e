import type { View } from "../../chat/view.ts";
import { clip } from "../../support/text.ts";
import type { TaskHandle } from "../task/handle.ts";
import { note } from "./blocks.ts";
import { inert } from "./inert.ts";
import { CARD_WORDING } from "./wording.ts";

/** About five minutes of Chinese. */
const HEARD_CHARACTERS = 1500;

/** Opens the card with what was heard in voice messages, so that a misheard word can be noticed. */
export function withHeard(handle: TaskHandle, view: View): View {
  const say = handle.say(CARD_WORDING);
  const { request } = handle.task;
  const { heard = request.spoken && request.text, readings } = handle.state;
  const quoted = readings.flatMap(({ attachment, text }) => (attachment?.kind === "voice" ? text : []));
  const notes = [heard, ...quoted].flatMap((text) =>
    note(text && say.labelled(say.heard, clip(text, HEARD_CHARACTERS))),
  );
  return notes.length > 0 ? { ...view, blocks: [...notes.map(inert), ...view.blocks] } : view;
}
