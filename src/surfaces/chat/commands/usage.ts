import { PRICE_WORDING } from "../../../models/price-wording.ts";
import { personalBudget, reachedLimit } from "../../../settings/budget.ts";
import { sumOf } from "../../../store/shared-spend.ts";
import { phraseOf } from "../../../support/language.ts";
import { zoneInWords } from "../../../support/time-zone.ts";
import type { Command } from "../command.ts";
import { folded, note, type ReadingParts, section } from "./reading-parts.ts";
import { USAGE_WORDING } from "./usage-wording.ts";

export const usageCommand = ({ shared, policyFor, timeZone, unpricedModels = [] }: ReadingParts): Command => ({
  name: "usage",
  aliases: ["用量", "花费", "花費"],
  summary: phraseOf(USAGE_WORDING, (say) => say.summary),
  async run({ chat, user, isOwner, language }) {
    const say = USAGE_WORDING[language];
    const [spent, models] = await Promise.all([shared.spentToday(user), shared.usage({ chat }, 1)]);
    const policy = policyFor(chat);
    const [budget, share] = [policy.dailyBudgetYuan, personalBudget(policy)];
    const consults = reachedLimit(policy, spent, "consulting") ? "answersOnly" : "open";
    const state = reachedLimit(policy, spent, "answering") ? "closed" : consults;
    const here = sumOf(models);
    return {
      header: { title: say.title, tone: state === "open" ? "blue" : "orange" },
      blocks: [
        ...section(say.you, [say.against(spent.user, share), say.state[state]]),
        ...section(say.chat, [
          say.calls(here),
          ...(here.estimatedCalls > 0 ? [say.estimated(here.estimatedCalls)] : []),
          ...(here.unpricedCalls > 0 ? [say.unpriced(here.unpricedCalls)] : []),
        ]),
        ...section(say.everyone, isOwner ? [say.against(spent.total, budget)] : []),
        ...section(
          say.notCounted,
          unpricedModels.length > 0 ? [PRICE_WORDING[language].budgetIsBlind(unpricedModels)] : [],
        ),
        ...folded(
          say.byModel,
          models.map((usage) => `${usage.model} · ${say.calls(usage)}`),
        ),
        note(say.rules(budget, zoneInWords(timeZone, language))),
      ],
    };
  },
});
