import { phraseOf } from "../../../../support/language.ts";
import type { Command } from "../../command.ts";
import type { Request } from "./checkup.ts";
import type { Checkups } from "./checkups.ts";
import { DOCTOR_WORDING } from "./wording.ts";

const REQUESTS: [Request, RegExp][] = [
  ["click", /^(click|点击|點擊)$/i],
  ["entry", /^(entry\b|填写|填寫)/i],
];

export const doctorCommand = (checkups: Checkups): Command => ({
  name: "doctor",
  aliases: ["体检", "體檢"],
  summary: phraseOf(DOCTOR_WORDING, (say) => say.summary),
  run({ id, chat, user, isOwner, language, argument, click }) {
    const open = checkups.inChat(chat);
    // A click has no language of its own.
    const say = DOCTOR_WORDING[click && open ? open.language : language].replies;
    if (!isOwner) return { tone: "warning", text: say.ownersOnly };
    if (!argument && !click) return void checkups.begin({ id, chat, user, language });
    const [request] = REQUESTS.find(([, words]) => words.test(argument)) ?? [];
    if (!request) return { tone: "warning", text: say.usage };
    if (!open) return { tone: "info", text: say.noneOpen };
    if (request === "entry" && click && !click.input) return { tone: "error", text: say.emptyEntry };
    checkups.answer(open, request, click ? "callback" : "typed");
    return { tone: "success", text: click ? say.arrived[request] : say.typed };
  },
});
