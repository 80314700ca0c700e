import { isOpen, stopTask } from "../../../assistant/actions/end.ts";
import { askOthers, mayAskOthers } from "../../../assistant/actions/reconsider.ts";
import { startAfresh } from "../../../assistant/context/conversation.ts";
import type { Services } from "../../../assistant/task/services.ts";
import { BUTTON_WORDING } from "../../../chat/button-wording.ts";
import { phraseOf } from "../../../support/language.ts";
import type { Command } from "../command.ts";
import { changing } from "./changing.ts";
import { CONTROL_WORDING } from "./control-wording.ts";

export const stopCommand = (services: Services): Command => ({
  name: "stop",
  aliases: ["停止", "停"],
  summary: phraseOf(CONTROL_WORDING, (say) => say.stopSummary),
  run: changing(services, (handle, { language }) => {
    const say = CONTROL_WORDING[language];
    if (!isOpen(handle.task)) return { tone: "info", text: say.alreadyEnded };
    stopTask(handle);
    return { tone: "success", text: say.stopped };
  }),
});

/** Runs only for the button. A typed `/ask` starts a task with a card of its own. */
export const askCommand = (services: Services): Command => ({
  name: "ask",
  aliases: ["请教", "问"],
  summary: phraseOf(CONTROL_WORDING, (say) => say.askSummary),
  run: changing(services, (handle, { id, user, language }) => {
    const say = CONTROL_WORDING[language];
    if (!mayAskOthers(handle)) return { tone: "info", text: say.alreadyAsked };
    askOthers(handle, { id, sender: user, text: BUTTON_WORDING[handle.task.language].askOthers });
    return { tone: "success", text: say.asking };
  }),
});

export const newCommand = (services: Services): Command => ({
  name: "new",
  aliases: ["新对话", "新建", "重置"],
  summary: phraseOf(CONTROL_WORDING, (say) => say.newSummary),
  run({ chat, conversation, language }) {
    startAfresh(services, chat, conversation);
    return { tone: "success", text: CONTROL_WORDING[language].startingAfresh };
  },
});

export const skipCommand = (services: Services): Command => ({
  name: "skip",
  aliases: ["跳过"],
  summary: phraseOf(CONTROL_WORDING, (say) => say.skipSummary),
  run: ({ chat, user, language }) => ({ tone: "info", text: services.handOff.skip(chat, user)[language] }),
});
