import {
  askOthers,
  decide,
  isOpen,
  mayAskOthers,
  mayValidate,
  stopTask,
  validate,
} from "../../../assistant/actions/actions.ts";
import { startAfresh } from "../../../assistant/context/conversation.ts";
import { awaitedRun } from "../../../assistant/loop/approval.ts";
import { TaskHandle } from "../../../assistant/task/handle.ts";
import type { Services } from "../../../assistant/task/services.ts";
import type { Toast } from "../../../chat/events.ts";
import type { Phrase } from "../../../support/language.ts";
import { LIMITS } from "../../../support/limits.ts";
import { idIn } from "../aim.ts";
import type { Command, Invocation } from "../command.ts";

export const toast = (tone: Toast["tone"], { language }: Invocation, text: Phrase): Toast => ({
  tone,
  text: text[language],
});

/** Runs `change` on the task that the command aims at, if it is there and is this person's to change. */
export function changing(
  services: Services,
  change: (handle: TaskHandle, invocation: Invocation) => Toast,
): Command["run"] {
  return (invocation) => {
    const task = invocation.task && services.tasks.get({ chat: invocation.chat }, invocation.task.id);
    if (!task)
      return toast("warning", invocation, {
        zh: "在这个会话里没有找到这个任务。",
        en: "No such task was found in this chat.",
      });
    if (task.asker !== invocation.user && !invocation.isOwner) {
      return toast("warning", invocation, {
        zh: "只有提问的人或管理员可以这样做。",
        en: "Only the asker or an owner can do that.",
      });
    }
    return change(new TaskHandle(services, task), invocation);
  };
}

const stop = (services: Services): Command => ({
  name: "stop",
  aliases: ["停止", "停"],
  summary: { zh: "停止正在进行的任务", en: "stop the task in progress" },
  run: changing(services, (handle, invocation) => {
    if (!isOpen(handle.task))
      return toast("info", invocation, { zh: "这个任务已经结束了。", en: "That task has already ended." });
    stopTask(handle);
    return toast("success", invocation, { zh: "已停止。", en: "Stopped." });
  }),
});

/** The button. Typed, `/ask` is a question, and gets a card of its own. */
const ask = (services: Services): Command => ({
  name: "ask",
  aliases: ["请教", "问"],
  summary: {
    zh: "请教其他 AI：后面跟问题，不跟就是复核上一个回答",
    en: "consult other AIs on a question, or on the last answer",
  },
  run: changing(services, (handle, invocation) => {
    if (!mayAskOthers(handle.task))
      return toast("info", invocation, { zh: "已经请教过了。", en: "That has been asked already." });
    askOthers(handle, {
      id: invocation.id,
      sender: invocation.user,
      text: handle.say({ zh: "问问其他AI", en: "Ask other AIs" }),
    });
    return toast("success", invocation, { zh: "好的，这就去请教。", en: "Asking now." });
  }),
});

const judging = (services: Services, solved: boolean): Command["run"] =>
  changing(services, (handle, invocation) => {
    if (!mayValidate(handle.task)) {
      return toast("info", invocation, {
        zh: "这个任务还没有结论，或者已经记下了。",
        en: "That task has no conclusion yet, or your word is already noted.",
      });
    }
    const verdict = handle.say(solved ? { zh: "已解决", en: "Solved" } : { zh: "没解决", en: "Not solved" });
    const remark = invocation.argument.slice(idIn(invocation.argument)?.length ?? 0).trim();
    const said = { id: invocation.id, sender: invocation.user, text: remark ? `${verdict}: ${remark}` : verdict };
    const goesOn = validate(handle, solved, said, invocation.people);
    if (solved) return toast("success", invocation, { zh: "太好了，已记下。", en: "Good; noted." });
    if (goesOn)
      return toast("info", invocation, {
        zh: "收到，我再请教一轮，进展见原卡片。",
        en: "Noted. Another round begins in the same card.",
      });
    return toast("warning", invocation, {
      zh: `已记下。一个任务最多再请教 ${LIMITS.furtherRounds} 轮，请补充新的信息后重新提问。`,
      en: `Noted. A task gets ${LIMITS.furtherRounds} further rounds at most; please ask again with more detail.`,
    });
  });

/** Owners decide from their direct chat too, so a run is found by its full id in any chat. */
const deciding =
  (services: Services, approved: boolean): Command["run"] =>
  (invocation) => {
    if (!invocation.isOwner)
      return toast("warning", invocation, {
        zh: "只有管理员可以批准或拒绝。",
        en: "Only an owner can approve or deny.",
      });
    const { argument, user } = invocation;
    const id = idIn(argument) ?? invocation.task?.id;
    const task = id === undefined ? undefined : services.tasks.get("operator", id);
    const handle = task?.status === "waiting_user" ? new TaskHandle(services, task) : undefined;
    const run = handle && awaitedRun(handle);
    if (!handle || !run || (argument && argument !== run.id)) {
      return toast("info", invocation, {
        zh: "没有这个等待批准的操作。",
        en: "Nothing like that is waiting for approval.",
      });
    }
    decide(handle, run, approved, user);
    return toast(
      "success",
      invocation,
      approved ? { zh: "已批准。", en: "Approved." } : { zh: "已拒绝。", en: "Denied." },
    );
  };

const APPROVE = { name: "approve", aliases: ["批准"] };
const DENY = { name: "deny", aliases: ["拒绝"] };

/** The only commands that may aim at another chat's task. */
export const DECISION_NAMES: string[] = [APPROVE, DENY].flatMap(({ name, aliases }) => [name, ...aliases]);

export const actingCommands = (services: Services): Command[] => [
  ask(services),
  stop(services),
  {
    name: "new",
    aliases: ["新对话", "新建", "重置"],
    summary: { zh: "开始新对话，不再带上之前的内容", en: "start afresh, without the earlier exchanges" },
    run(invocation) {
      startAfresh(services, invocation.chat, invocation.conversation);
      return toast("success", invocation, { zh: "好的，我们重新开始。", en: "Starting afresh." });
    },
  },
  {
    name: "solved",
    aliases: ["已解决"],
    summary: { zh: "确认回答解决了问题", en: "say that the answer worked" },
    run: judging(services, true),
  },
  {
    name: "unsolved",
    aliases: ["没解决", "未解决"],
    summary: { zh: "回答没用，再请教一轮；后面可以写原因", en: "say that it did not, and why, to start another round" },
    run: judging(services, false),
  },
  {
    ...APPROVE,
    summary: { zh: "批准一个操作（管理员）", en: "approve a tool run (owners)" },
    run: deciding(services, true),
  },
  {
    ...DENY,
    summary: { zh: "拒绝一个操作（管理员）", en: "deny a tool run (owners)" },
    run: deciding(services, false),
  },
  {
    name: "skip",
    aliases: ["跳过"],
    summary: { zh: "跳过验证码，改问下一位顾问", en: "skip a captcha and go to the next advisor" },
    run: (invocation) => toast("info", invocation, services.handOff.skip(invocation.chat, invocation.user)),
  },
];
