import { BUTTON_WORDING } from "../../../chat/button-wording.ts";
import type { Button } from "../../../chat/view.ts";
import { project } from "../../../reasoning/projection.ts";
import { REASONING_WORDING } from "../../../reasoning/wording.ts";
import { phraseOf } from "../../../support/language.ts";
import { excerpt } from "../../../support/text.ts";
import type { Command } from "../command.ts";
import { note, nothingRecorded, type ReadingParts, section } from "./reading-parts.ts";
import { STATUS_WORDING } from "./status-wording.ts";
import { Story } from "./story/story.ts";

export const statusCommand = (parts: ReadingParts): Command => ({
  name: "status",
  aliases: ["状态", "狀態"],
  summary: phraseOf(STATUS_WORDING, (say) => say.summary),
  async run(invocation) {
    const { chat, task, language } = invocation;
    if (!task) return nothingRecorded(invocation);
    const rounds = project(parts.book.ofTask({ chat }, task.id));
    const round = rounds.at(-1);
    if (!round) return nothingRecorded(invocation);

    const say = STATUS_WORDING[language];
    const stories = rounds.map((one) => new Story(one, language));
    const isRunning = task.status === "running";
    const button = (command: "explain" | "stop"): Button => ({
      label: BUTTON_WORDING[language][command],
      action: { command, argument: task.id },
    });
    const names = REASONING_WORDING[language];
    const state = [names.task[task.status], names.standing[round.standing]];
    const latest = stories.at(-1);
    const outlook = round.standing === "disputed" ? latest?.dispute() : latest?.review();
    return {
      header: { title: say.title(state.join(" · ")), tone: isRunning ? "blue" : "grey" },
      blocks: [
        { kind: "text", text: excerpt(round.assessment.body.subject, 200), style: "strong" },
        ...parts.progressOf(chat, task.id),
        ...section(
          say.advisors,
          stories.flatMap((story) => story.replies({ withOpen: !isRunning })),
        ),
        ...(outlook?.length ? [{ kind: "lines" as const, lines: outlook.map((line) => [line]) }] : []),
        note(say.footer(task.id, await parts.shared.usageOfTask(task.id))),
        { kind: "buttons", buttons: isRunning ? [button("explain"), button("stop")] : [button("explain")] },
      ],
    };
  },
});
