import type { Block } from "../../chat/view.ts";
import { CHAT_TOOL_WORDING } from "../chat-tools/wording.ts";
import type { TaskHandle } from "../task/handle.ts";
import { buttons } from "./blocks.ts";

/** The notes that a task made, and those that wait for the asker. Shown whole: people confirm exactly what they see. */
export function chatNotes(handle: TaskHandle): Block[] {
  const { task, services } = handle;
  const say = handle.say(CHAT_TOOL_WORDING);
  return (task.state.chatNotes ?? []).flatMap(({ text, ...made }, index): Block[] => {
    const id = made.id ?? services.notes.ofChat(task.chat).find((note) => note.text === text)?.id;
    if (id) return [{ kind: "text", text: `📌 ${say.noted(id, text)}` }];
    const action = { command: "remember", argument: `${task.id}.${index}` };
    return [{ kind: "text", text: say.proposed(text) }, ...buttons([{ label: say.confirm, action }])];
  });
}
