import { sentence } from "../../../chat/view.ts";
import type { Availability } from "../../../reasoning/availability.ts";
import { REASONING_WORDING } from "../../../reasoning/wording.ts";
import type { Language } from "../../../support/language.ts";
import { phraseOf } from "../../../support/language.ts";
import { advisors } from "../../capabilities/table.ts";
import type { Command } from "../command.ts";
import { ADVISORS_WORDING } from "./advisors-wording.ts";
import { folded, note, type ReadingParts, section } from "./reading-parts.ts";

function lineOf({ title, status, reason }: Omit<Availability, "provider">, language: Language): string {
  const state = `${title} · ${REASONING_WORDING[language].availability[status]}`;
  return status === "available" ? state : `${state} · ${reason}`;
}

export const advisorsCommand = (parts: ReadingParts): Command => ({
  name: "advisors",
  aliases: ["顾问", "顧問"],
  summary: phraseOf(ADVISORS_WORDING, (say) => say.summary),
  async run({ chat, language }) {
    const listed = await advisors.run({ ...parts, policyFor: () => parts.policyFor(chat) }, {}, language);
    if (!listed.ok) return sentence(listed.error.message);
    const say = ADVISORS_WORDING[language];
    const all = listed.value.advisors;
    const off = all.filter(({ status }) => status === "not_configured" || status === "disabled");
    const on = all.filter((advisor) => !off.includes(advisor));
    const available = on.filter(({ status }) => status === "available").length;
    const lines = (some: typeof all): string[] => some.map((advisor) => lineOf(advisor, language));
    return {
      header: { title: say.title(available), tone: available > 0 ? "blue" : "orange" },
      blocks: [
        ...(available === 0 ? sentence(say.nobody).blocks : []),
        ...section(say.order, lines(on)),
        ...folded(say.off(off.length), lines(off)),
        note(say.mode(listed.value.mode)),
      ],
    };
  },
});
