import { sentence } from "../../../chat/view.ts";
import type { Question } from "../../../reasoning/plan.ts";
import { REASONING_WORDING } from "../../../reasoning/wording.ts";
import { phraseOf } from "../../../support/language.ts";
import type { Capability } from "../../../vocabulary/reasoning.ts";
import { plan } from "../../capabilities/table.ts";
import type { Command } from "../command.ts";
import { PLAN_COMMAND_WORDING } from "./plan-wording.ts";
import { folded, note, type ReadingParts, section } from "./reading-parts.ts";

const nameOf = <Name extends string>(chinese: Record<Name, string>, typed: string): Name | undefined =>
  (Object.keys(chinese) as Name[]).find((name) => name === typed || chinese[name] === typed);

/** Accepts `high low vision`, `很重要 低` and `--confidence=low`. Undefined if a word is not recognised. */
function questionOf(argument: string): Question | undefined {
  const given: Partial<Question> = {};
  const capabilities: Capability[] = [];
  let field: string | undefined;
  for (const word of argument
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}_]+/gu) ?? []) {
    if (Object.hasOwn(plan.input.shape, word)) {
      field = word;
      continue;
    }
    const capability = nameOf(REASONING_WORDING.zh.capability, word);
    const materiality = word === "高" ? "high" : nameOf(REASONING_WORDING.zh.materiality, word);
    const confidence = nameOf(REASONING_WORDING.zh.confidence, word);
    if (capability) capabilities.push(capability);
    else if (materiality && !given.materiality && field !== "confidence") given.materiality = materiality;
    else if (confidence && !given.confidence && field !== "materiality") given.confidence = confidence;
    else return undefined;
    field = undefined;
  }
  // The defaults are the lowest ratings that a fired trigger gives, since people ask what happens when the bot is
  // unsure.
  return { materiality: "material", confidence: "medium", capabilities, ...given };
}

export const planCommand = (parts: ReadingParts): Command => ({
  name: "plan",
  aliases: ["计划", "計劃", "計畫"],
  summary: phraseOf(PLAN_COMMAND_WORDING, (say) => say.summary),
  async run({ chat, argument, language }) {
    const say = PLAN_COMMAND_WORDING[language];
    const question = questionOf(argument);
    if (!question) return sentence(say.usage);
    const policy = parts.policyFor(chat);
    const advisors = await parts.availability(language, policy.mode);
    const planned = await plan.run({ policyFor: () => policy, availability: async () => advisors }, question, language);
    if (!planned.ok) return sentence(say.usage);
    const { outcome, reason, selected, excluded, local_review } = planned.value;
    const about = (advisor: string, text: string): string =>
      `${advisors.find(({ id }) => id === advisor)?.title} · ${text}`;
    const terms = say.given(
      REASONING_WORDING[language].materiality[question.materiality],
      REASONING_WORDING[language].confidence[question.confidence],
    );
    return {
      header: { title: say.title(REASONING_WORDING[language].outcome[outcome]), tone: "blue" },
      blocks: [
        ...section(terms, [reason]),
        ...section(
          say.selected,
          selected.map(({ advisor, why }) => about(advisor, why)),
        ),
        ...section(say.review, local_review),
        ...folded(
          say.excluded,
          excluded.map(({ advisor, reason }) => about(advisor, reason)),
        ),
        note(say.hint),
      ],
    };
  },
});
