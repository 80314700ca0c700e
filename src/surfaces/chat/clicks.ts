import { TaskHandle } from "../../assistant/task/handle.ts";
import type { Services } from "../../assistant/task/services.ts";
import type { ChatClick, Toast } from "../../chat/events.ts";
import type { Inbox } from "../../store/inbox.ts";
import { idIn } from "./aim.ts";
import type { Command } from "./command.ts";
import { reply } from "./replies.ts";
import { CHAT_WORDING } from "./wording.ts";

/** A click is never delivered again and must be answered in 3 seconds, so it is handled on the spot. */
export async function handleClick(
  services: Services,
  inbox: Inbox,
  commands: Command[],
  click: ChatClick,
): Promise<Toast | undefined> {
  const { db, tasks, clock, settings } = services;
  const { id, chat, sender: user, message, action } = click;
  const command = commands.find(({ name }) => name === action.command);
  if (!command) return undefined;
  const task = tasks.get({ chat }, idIn(action.argument) ?? "");
  const language = task?.language ?? "zh";
  const invocation = {
    id,
    chat,
    user,
    language,
    task,
    argument: action.argument,
    click: { input: click.input },
    conversation: user,
    isOwner: settings.owners.includes(user),
  };
  // The outcome may be a promise, which a transaction must not return, so it is wrapped in an object.
  const { outcome } = db.transaction(
    () => {
      const entry = inbox.add(click, clock.now());
      if (entry) inbox.settle(entry.seq);
      return { outcome: entry && command.run(invocation) };
    },
    { behavior: "immediate" },
  );
  const content = await outcome;
  if (!content || !("blocks" in content)) return content;
  // The same button on the same state of the card sends one reply, however often it is pressed.
  const state = task && `${task.state.stoppedAt}/${new TaskHandle(services, task).answer?.validation?.by}`;
  reply(
    services,
    { id: `click/${message}/${command.name}/${state}`, chat, to: { replyTo: message }, task: task?.id },
    content,
  );
  return { tone: "info", text: CHAT_WORDING[language].repliedBelow };
}
