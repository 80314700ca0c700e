import type { View } from "../../chat/view.ts";
import { phraseOf } from "../../support/language.ts";
import { CHAT_WORDING } from "./wording.ts";

/** Posted on joining a chat, in both languages because nobody has written yet. */
export function greeting(name: string): View {
  const { zh, en } = phraseOf(CHAT_WORDING, (say) => say.greeting(say.introduction(name)));
  return {
    blocks: [
      { kind: "text", text: zh },
      { kind: "text", style: "note", text: en },
    ],
  };
}
