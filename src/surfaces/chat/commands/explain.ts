import type { Block } from "../../../chat/view.ts";
import { taskOf } from "../../../reasoning/ids.ts";
import { isKind } from "../../../reasoning/records.ts";
import { byRound, type RoundRecords } from "../../../reasoning/rounds.ts";
import type { Language } from "../../../support/language.ts";
import { phraseOf } from "../../../support/language.ts";
import { explain } from "../../capabilities/table.ts";
import type { Command } from "../command.ts";
import { EXPLAIN_WORDING } from "./explain-wording.ts";
import { archiveOf, note, nothingRecorded, type ReadingParts, section } from "./reading-parts.ts";
import { Story } from "./story/story.ts";
import { STORY_WORDING } from "./story/wording.ts";

const EARLIER_SHOWN = 3;

function tell(round: RoundRecords, language: Language): ReturnType<typeof section> {
  const story = new Story(round, language);
  const { titles } = STORY_WORDING[language];
  const chapters = ["question", "doubt", "asking", "dispute", "conclusion", "review"] as const;
  return chapters.flatMap((chapter) => section(titles[chapter], story[chapter]()));
}

export const explainCommand = (parts: ReadingParts): Command => ({
  name: "explain",
  aliases: ["解释", "解釋", "依据", "依據"],
  summary: phraseOf(EXPLAIN_WORDING, (say) => say.summary),
  async run(invocation) {
    const { chat, task, argument, language } = invocation;
    if (!task) return nothingRecorded(invocation);
    const id = taskOf(argument) === task.id ? argument : task.id;
    const found = await explain.run({ archive: archiveOf(parts, chat) }, { id }, language);
    if (!found.ok) return nothingRecorded(id === task.id ? invocation : { argument, language });

    const groups = byRound(found.value.chain);
    const rounds = groups.filter(([first]) => isKind(first, "assessment"));
    // Attempts recorded before any assessment are shown with the first round of their task.
    const loose = groups.filter((group) => !rounds.includes(group)).flat();
    const firstOwn = rounds.find(([first]) => first?.task === task.id);
    const told = rounds.map((round) => (round === firstOwn ? [...round, ...loose] : round));
    const latest = told.pop() ?? loose;
    const say = EXPLAIN_WORDING[language];
    const omitted = Math.max(0, told.length - EARLIER_SHOWN);
    const earlier = told.slice(omitted).map(
      (round, index): Block => ({
        kind: "fold",
        title: say.earlier(omitted + index + 1),
        blocks: tell(round, language),
      }),
    );
    return {
      header: { title: say.title, tone: "blue" },
      blocks: [
        ...tell(latest, language),
        ...(omitted > 0 ? [note(say.omitted(omitted))] : []),
        ...earlier,
        note(say.source(task.id)),
      ],
    };
  },
});
