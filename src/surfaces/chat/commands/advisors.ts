import { sentence } from "../../../chat/view.ts";
import { type Availability, isOff, offUnlessEnabled } from "../../../reasoning/availability.ts";
import { REASONING_WORDING } from "../../../reasoning/wording.ts";
import { reachedLimit } from "../../../settings/budget.ts";
import type { Language } from "../../../support/language.ts";
import { phraseOf } from "../../../support/language.ts";
import { advisors } from "../../capabilities/table.ts";
import { causeOf, type Trouble, troubleOf } from "../../trouble.ts";
import type { Command } from "../command.ts";
import { ADVISORS_WORDING } from "./advisors-wording.ts";
import { folded, note, type ReadingParts, section } from "./reading-parts.ts";

type Listed = Omit<Availability, "provider">;

/** The vendor's own words stay out: they may quote another chat's question. */
function lineOf({ title, status, reason }: Listed, trouble: Trouble | undefined, language: Language): string {
  if (trouble) return [title, trouble.state, causeOf(trouble.fault, language), trouble.outlook].join(" · ");
  const state = `${title} · ${REASONING_WORDING[language].availability[status]}`;
  return status === "available" ? state : `${state} · ${reason}`;
}

export const advisorsCommand = (parts: ReadingParts): Command => ({
  name: "advisors",
  aliases: ["顾问", "顧問"],
  summary: phraseOf(ADVISORS_WORDING, (say) => say.summary),
  async run({ chat, user, language }) {
    const { shared, clock, timeZone } = parts;
    const policy = parts.policyFor(chat);
    const [listed, faults, health, spent] = await Promise.all([
      advisors.run({ ...parts, policyFor: () => policy }, {}, language),
      shared.lastFaults(),
      shared.health(),
      shared.spentToday(user),
    ]);
    if (!listed.ok) return sentence(listed.error.message);
    const say = ADVISORS_WORDING[language];
    const troubleWith = (advisor: Listed): Trouble | undefined =>
      troubleOf(advisor, { faults, health, now: clock.now() }, { language, timeZone });
    const all = listed.value.advisors.map((advisor) => offUnlessEnabled(advisor, parts.enable));
    const [on, off] = [all.filter((advisor) => !isOff(advisor)), all.filter(isOff)];
    const available = on.filter(({ status }) => status === "available");
    const failing = available.filter(troubleWith).length;
    const hindrance = available.length === 0 ? say.nobody : reachedLimit(policy, spent, "consulting") && say.noBudget;
    const lines = (some: Listed[]): string[] => some.map((advisor) => lineOf(advisor, troubleWith(advisor), language));
    return {
      header: {
        title: say.title(available.length, failing),
        tone: hindrance || failing === available.length ? "orange" : "blue",
      },
      blocks: [
        ...(hindrance ? sentence(hindrance).blocks : []),
        ...section(say.order, lines(on)),
        ...folded(say.off(off.length), lines(off)),
        note(say.mode(listed.value.mode)),
      ],
    };
  },
});
