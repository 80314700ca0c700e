import type { Block } from "../../../chat/view.ts";
import { taskOf } from "../../../reasoning/ids.ts";
import { project, type Round } from "../../../reasoning/projection.ts";
import { ofKind } from "../../../reasoning/records.ts";
import type { Language } from "../../../support/language.ts";
import { phraseOf } from "../../../support/language.ts";
import { explain } from "../../capabilities/table.ts";
import type { Command } from "../command.ts";
import { EXPLAIN_WORDING } from "./explain-wording.ts";
import { archiveOf, note, nothingRecorded, type ReadingParts, section } from "./reading-parts.ts";
import { attemptLines, Story } from "./story/story.ts";
import { STORY_WORDING } from "./story/wording.ts";

const EARLIER_SHOWN = 3;

function tell(round: Round, language: Language): ReturnType<typeof section> {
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

    const rounds = project(found.value.chain);
    // Attempts recorded before any assessment are shown with the first round of their task.
    const loose = ofKind(found.value.chain, "attempt").filter(({ body }) => !body.assessment);
    const firstOwn = rounds.find(({ assessment }) => assessment.task === task.id);
    const told = rounds.map((round) =>
      round === firstOwn ? { ...round, failedAttempts: [...round.failedAttempts, ...loose] } : round,
    );
    const latest = told.pop();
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
        ...(latest
          ? tell(latest, language)
          : section(STORY_WORDING[language].titles.question, attemptLines(loose, language))),
        ...(omitted > 0 ? [note(say.omitted(omitted))] : []),
        ...earlier,
        note(say.source(task.id)),
      ],
    };
  },
});
