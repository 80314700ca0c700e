import type { Block } from "../../chat/view.ts";
import { isConfirmed } from "../actions/confirm.ts";
import { CHAT_TOOL_WORDING } from "../chat-tools/wording.ts";
import type { TaskHandle } from "../task/handle.ts";
import { buttons, note } from "./blocks.ts";

/** What the model wanted to make, and the asker may not have asked for. */
export function proposals(handle: TaskHandle): Block[] {
  const say = handle.say(CHAT_TOOL_WORDING);
  return (handle.state.proposals ?? []).flatMap((proposal): Block[] => {
    const { run, title, details } = proposal;
    if (isConfirmed(handle, proposal)) return note(say.confirmed(title));
    return [
      { kind: "text", style: "strong", text: say.unconfirmed(title) },
      ...(details ? [{ kind: "text", text: details } as const] : []),
      ...buttons([{ label: say.goAhead, action: { command: "confirm", argument: run }, style: "primary" }]),
      ...note(say.orType(`/confirm ${run}`)),
    ];
  });
}
