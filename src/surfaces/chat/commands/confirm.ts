import { confirmProposal, isConfirmed } from "../../../assistant/actions/confirm.ts";
import { TaskHandle } from "../../../assistant/task/handle.ts";
import type { Services } from "../../../assistant/task/services.ts";
import { phraseOf } from "../../../support/language.ts";
import type { Command } from "../command.ts";
import { APPROVAL_WORDING } from "./approval-wording.ts";

/** What is made is made in the asker's name, so not even an owner confirms for them. */
export const confirmCommand = (services: Services): Command => ({
  name: "confirm",
  aliases: ["确认"],
  summary: phraseOf(APPROVAL_WORDING, (say) => say.confirmSummary),
  run({ id, chat, user, argument, language, click, task: aim }) {
    const say = APPROVAL_WORDING[language];
    const task = aim && services.tasks.get({ chat }, aim.id);
    const handle = task && new TaskHandle(services, task);
    const [proposal, ...others] = (handle?.state.proposals ?? []).filter(
      (one) => handle && !isConfirmed(handle, one) && ["", one.run, handle.task.id].includes(argument),
    );
    if (!handle || !proposal) return { tone: "info", text: say.nothingToConfirm };
    if (handle.task.asker !== user) return { tone: "warning", text: say.askerOnly };
    if (others.length > 0) return { tone: "warning", text: say.confirmWhich(proposal.run) };
    confirmProposal(handle, proposal, id, click ? undefined : { replyTo: id });
    // The new task's card answers a typed command.
    return click && { tone: "success", text: say.confirmed };
  },
});
