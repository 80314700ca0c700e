import { forgetTask } from "../../../assistant/actions/actions.ts";
import { TaskHandle } from "../../../assistant/task/handle.ts";
import type { Services } from "../../../assistant/task/services.ts";
import type { Block } from "../../../chat/view.ts";
import type { MemoryEntry } from "../../../store/memory.ts";
import { beijingDay } from "../../../support/clock.ts";
import type { Language, Phrase } from "../../../support/language.ts";
import { idIn } from "../aim.ts";
import type { Command } from "../command.ts";
import { changing, toast } from "./acting.ts";

const SHOWN = 8;

const KINDS: Record<MemoryEntry["kind"], Phrase> = {
  reply: { zh: "回复", en: "reply" },
  conclusion: { zh: "结论", en: "conclusion" },
  retrospective: { zh: "复盘", en: "retrospective" },
};

const show = ({ subject, snippet, source, kind, at, task }: MemoryEntry, language: Language): Block[] => [
  { kind: "lines", title: subject, lines: [[snippet]] },
  { kind: "text", style: "note", text: `${source} · ${KINDS[kind][language]} · ${beijingDay(at)} · ${task}` },
];

const memory = ({ memory }: Services): Command => ({
  name: "memory",
  aliases: ["记忆"],
  summary: { zh: "查看或搜索这个会话的记忆", en: "list or search this chat's memory" },
  run(invocation) {
    const { chat, argument, language } = invocation;
    const entries = argument ? memory.search(chat, argument, SHOWN) : memory.recent(chat, SHOWN);
    if (entries.length === 0)
      return toast("info", invocation, {
        zh: "这个会话里没有找到相关的记忆。",
        en: "Nothing was found in this chat's memory.",
      });
    return {
      header: { tone: "blue", title: { zh: "这个会话的记忆", en: "This chat's memory" }[language] },
      blocks: entries.flatMap((entry) => show(entry, language)),
    };
  },
});

function forget(services: Services, onForgotten: (task: string) => void): Command {
  const erase = (handle: TaskHandle): void => {
    forgetTask(handle);
    onForgotten(handle.task.id);
  };
  const forgetOne = changing(services, (handle, invocation) => {
    const { task } = handle;
    erase(handle);
    return toast("success", invocation, {
      zh: `已删除任务 ${task.id} 的消息、记录和记忆。`,
      en: `Task ${task.id} is deleted, with its messages, records and memory.`,
    });
  });
  return {
    name: "forget",
    aliases: ["忘记", "忘掉"],
    summary: {
      zh: "删除一个任务和它的记忆；/forget all 删除你在这里的全部任务",
      en: "delete a task and its memory; /forget all deletes all of yours here",
    },
    run(invocation) {
      const { chat, user, argument } = invocation;
      if (!argument || idIn(argument)) return forgetOne(invocation);
      if (!/^(all|全部)$/i.test(argument)) {
        return toast("warning", invocation, {
          zh: "什么都没有删除。请引用一张卡片发 /forget，或者写上任务编号（/memory 会列出），或者 all。",
          en: "Nothing was deleted. Quote a card with /forget, or give a task id (/memory lists them), or all.",
        });
      }
      const ids = services.tasks.idsIn(chat, user);
      for (const id of ids) {
        const task = services.tasks.get({ chat }, id);
        if (task) erase(new TaskHandle(services, task));
      }
      return toast("success", invocation, {
        zh: `已删除你在这里的 ${ids.length} 个任务。`,
        en: `Deleted your ${ids.length} tasks here.`,
      });
    },
  };
}

export const memoryCommands = (services: Services, onForgotten: (task: string) => void): Command[] => [
  memory(services),
  forget(services, onForgotten),
];
