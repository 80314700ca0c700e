import { mayValidate, validate } from "../../../assistant/actions/reconsider.ts";
import type { Services } from "../../../assistant/task/services.ts";
import { BUTTON_WORDING } from "../../../chat/button-wording.ts";
import { phraseOf } from "../../../support/language.ts";
import { idIn } from "../aim.ts";
import type { Command } from "../command.ts";
import { changing } from "./changing.ts";
import { VALIDATION_WORDING } from "./validation-wording.ts";

const validating = (services: Services, solved: boolean): Command["run"] =>
  changing(services, (handle, { id, user, argument, people, language }) => {
    const say = VALIDATION_WORDING[language];
    if (!mayValidate(handle)) return { tone: "info", text: say.nothingToValidate };
    const label = BUTTON_WORDING[handle.task.language][solved ? "solved" : "unsolved"];
    const remark = argument.slice(idIn(argument)?.length ?? 0).trim();
    const goesOn = validate(handle, solved, { id, sender: user, text: remark ? `${label}: ${remark}` : label }, people);
    if (solved) return { tone: "success", text: say.solved };
    return goesOn ? { tone: "info", text: say.anotherRound } : { tone: "warning", text: say.noMoreRounds };
  });

export const validationCommands = (services: Services): Command[] => [
  {
    name: "solved",
    aliases: ["已解决"],
    summary: phraseOf(VALIDATION_WORDING, (say) => say.solvedSummary),
    run: validating(services, true),
  },
  {
    name: "unsolved",
    aliases: ["没解决", "未解决"],
    summary: phraseOf(VALIDATION_WORDING, (say) => say.unsolvedSummary),
    run: validating(services, false),
  },
];
