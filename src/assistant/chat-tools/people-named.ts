import type { Person } from "../../chat/events.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import { earlierTasks } from "../context/conversation.ts";
import type { TaskHandle } from "../task/handle.ts";
import { CHAT_TOOL_WORDING } from "./wording.ts";

const SELF = ["me", "我"];

const plain = (name: string): string => name.trim().replace(/^@/, "").toLowerCase();

/**
 * Ids come from the asker's own messages, the newest first, so the model can reach nobody else. No names mean the asker.
 * The failure is a sentence that says what to change.
 */
export function peopleNamed(handle: TaskHandle, names: string[]): Result<Person[], string> {
  const say = handle.say(CHAT_TOOL_WORDING);
  const asker = { id: handle.task.asker, name: say.you };
  const messages = [handle, ...earlierTasks(handle).reverse()]
    .filter(({ task }) => task.asker === asker.id)
    .map(({ task }) => (task.request.mentioned ?? []).filter(({ id }) => id));
  const people = new Map<string, Person>();
  for (const name of names) {
    const matches = messages.map((mentioned) => mentioned.filter((one) => plain(one.name) === plain(name)));
    const found = SELF.includes(plain(name)) ? [asker] : matches.find(({ length }) => length > 0);
    if (!found) return fail(say.notMentioned(excerpt(name, 40), [...new Set(messages.flat().map((one) => one.name))]));
    for (const person of found) people.set(person.id, person);
  }
  return ok(people.size > 0 ? [...people.values()] : [asker]);
}
