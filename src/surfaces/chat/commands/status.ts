import { BUTTON_WORDING } from "../../../chat/button-wording.ts";
import type { Button } from "../../../chat/view.ts";
import { isKind } from "../../../reasoning/records.ts";
import { byRound } from "../../../reasoning/rounds.ts";
import { REASONING_WORDING } from "../../../reasoning/wording.ts";
import { phraseOf } from "../../../support/language.ts";
import { excerpt } from "../../../support/text.ts";
import { status } from "../../capabilities/table.ts";
import type { Command } from "../command.ts";
import { archiveOf, note, nothingRecorded, type ReadingParts, section } from "./reading-parts.ts";
import { STATUS_WORDING } from "./status-wording.ts";
import { Story } from "./story/story.ts";

export const statusCommand = (parts: ReadingParts): Command => ({
  name: "status",
  aliases: ["状态", "狀態"],
  summary: phraseOf(STATUS_WORDING, (say) => say.summary),
  async run(invocation) {
    const { chat, task, language } = invocation;
    if (!task) return nothingRecorded(invocation);
    const found = await status.run({ archive: archiveOf(parts, chat) }, { task: task.id }, language);
    const assessment = found.ok ? found.value.state.assessments.at(-1) : undefined;
    if (!found.ok || !assessment) return nothingRecorded(invocation);

    const say = STATUS_WORDING[language];
    const stories = byRound(found.value.state.timeline)
      .filter(([first]) => isKind(first, "assessment"))
      .map((round) => new Story(round, language));
    const isRunning = task.status === "running";
    const button = (command: "explain" | "stop"): Button => ({
      label: BUTTON_WORDING[language][command],
      action: { command, argument: task.id },
    });
    const names = REASONING_WORDING[language];
    const state = [names.task[task.status], names.standing[assessment.standing]];
    const latest = stories.at(-1);
    const outlook = assessment.standing === "disputed" ? latest?.dispute() : latest?.review();
    return {
      header: { title: say.title(state.join(" · ")), tone: isRunning ? "blue" : "grey" },
      blocks: [
        { kind: "text", text: excerpt(assessment.body.subject, 200), style: "strong" },
        ...section(
          say.advisors,
          stories.flatMap((story) => story.replies()),
        ),
        ...(outlook?.length ? [{ kind: "lines" as const, lines: outlook.map((line) => [line]) }] : []),
        note(say.footer(task.id, await parts.shared.usageOfTask(task.id))),
        { kind: "buttons", buttons: isRunning ? [button("explain"), button("stop")] : [button("explain")] },
      ],
    };
  },
});
