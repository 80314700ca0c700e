import type { ChatSide } from "../../runtime/assistant.ts";
import type { Phrase } from "../../support/language.ts";
import { phraseOf } from "../../support/language.ts";
import { fail } from "../../support/result.ts";
import { DEFAULT_NAME } from "../../surfaces/chat/identity.ts";
import { EVALUATION_WORDING } from "./wording.ts";

const explanation = phraseOf(EVALUATION_WORDING, (say) => say.noFeishu);
const refuse = async () => fail({ kind: "setup" as const, explanation });

/** A chat side that sends nothing and reaches nobody. What would have alerted the owners goes to `alert`. */
export const noChat = (alert: (incident: string, message: Phrase) => void): ChatSide => ({
  alerts: { raise: alert, clear() {} },
  platform: {
    identify: refuse,
    fetchMessages: refuse,
    download: refuse,
    uploadImage: refuse,
    uploadFile: refuse,
    get: refuse,
    search: refuse,
  },
  outbox: { post() {}, revise() {}, redraw() {}, clicked: () => () => {}, forget() {}, postOf: () => undefined },
  handOff: { ask: async () => false, intercept: () => undefined, withheld: () => false, skip: () => explanation },
  botName: () => DEFAULT_NAME,
});
