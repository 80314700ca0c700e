import type { Button } from "../../../chat/view.ts";
import { isKind } from "../../../reasoning/records.ts";
import { byRound } from "../../../reasoning/rounds.ts";
import { WORDS } from "../../../reasoning/words.ts";
import type { Usage } from "../../../store/shared.ts";
import type { Phrase } from "../../../support/language.ts";
import { excerpt, yuan } from "../../../support/text.ts";
import { status } from "../../capabilities/table.ts";
import type { Command } from "../command.ts";
import { archiveOf, note, nothingRecorded, type ReadingParts, section } from "./reading-parts.ts";
import { Story } from "./story/story.ts";

// A model with no price in the catalogue is not free.
const costOf = (usage: Usage): string => (usage.yuan > 0 ? ` · ${yuan(usage.yuan)}` : "");

const WORDING = {
  zh: {
    title: (state: string): string => `任务状态：${state}`,
    advisors: "顾问",
    footer: (task: string, usage: Usage): string =>
      `任务 ${task} · ${usage.inputTokens + usage.outputTokens} tokens${costOf(usage)}`,
    explain: "查看依据",
    stop: "停止",
  },
  en: {
    title: (state: string): string => `Status: ${state}`,
    advisors: "Advisors",
    footer: (task: string, usage: Usage): string =>
      `Task ${task} · ${usage.inputTokens + usage.outputTokens} tokens${costOf(usage)}`,
    explain: "See why",
    stop: "Stop",
  },
};

const TASK_WORDS: Record<string, Phrase> = WORDS.task;

export const statusCommand = (parts: ReadingParts): Command => ({
  name: "status",
  aliases: ["状态", "狀態"],
  summary: { zh: "一个问题处理到哪一步了", en: "where a question stands" },
  async run(invocation) {
    const { chat, task, language } = invocation;
    if (!task) return nothingRecorded(invocation);
    const found = await status.run({ archive: archiveOf(parts, chat) }, { task: task.id }, language);
    const assessment = found.ok ? found.value.state.assessments.at(-1) : undefined;
    if (!found.ok || !assessment) return nothingRecorded(invocation);

    const say = WORDING[language];
    const stories = byRound(found.value.state.timeline)
      .filter(([first]) => isKind(first, "assessment"))
      .map((thread) => new Story(thread, language));
    const isRunning = task.status === "running";
    const button = (command: "explain" | "stop"): Button => ({
      label: say[command],
      action: { command, argument: task.id },
    });
    const state = [TASK_WORDS[task.status], WORDS.standing[assessment.standing]].flatMap(
      (word) => word?.[language] ?? [],
    );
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
