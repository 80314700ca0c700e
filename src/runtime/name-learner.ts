// Names are asked for only when the cockpit is opened: Feishu meters the calls, and no answer needs them.
import type { Directory } from "../chat/directory.ts";
import type { PlatformFailure } from "../chat/platform.ts";
import type { Database } from "../store/database.ts";
import { exclusively } from "../store/exclusively.ts";
import { allNames, chatsDue, type LearnNames, type Name, namesIn, updateName, wantNames } from "../store/names.ts";
import { type Clock, DAY, MINUTE, SECOND, sleep, withDeadline } from "../support/clock.ts";
import type { Logger } from "../support/log.ts";
import { messageOf } from "../support/result.ts";

const KEPT_MS = 7 * DAY;
const AFTER_FAILURE_MS = MINUTE;
const PAGE_WAITS_MS = 2 * SECOND;
const PASS_LASTS_MS = 30 * SECOND;

// Two calls each, within the 50 that a Worker on the free plan may make for one request.
const CHATS_PER_PASS = 20;
const CHATS_AT_ONCE = 4;

export function nameLearner(parts: { db: Database; directory: Directory; clock: Clock; log: Logger }): LearnNames {
  const { db, directory, clock, log } = parts;
  let learning: Promise<void> | undefined;

  const learnt = (): Partial<Name> => ({ dueAt: clock.now() + KEPT_MS, problem: null });
  // A refusal means that the bot has left the chat, which needs no remedy and seldom changes.
  const failed = ({ kind, explanation }: PlatformFailure): Partial<Name> =>
    kind === "refused"
      ? { dueAt: clock.now() + DAY, problem: null }
      : { dueAt: clock.now() + AFTER_FAILURE_MS, problem: explanation };

  async function learnChat(chat: string, signal: AbortSignal): Promise<void> {
    const found = await directory.chat(chat, signal);
    updateName(db, chat, chat, found.ok ? { ...found.value, ...learnt() } : failed(found.error));
  }

  async function learnPeople(chat: string, people: string[], signal: AbortSignal): Promise<void> {
    const found = await directory.names(chat, people, signal);
    exclusively(db, () => {
      for (const id of people)
        updateName(db, chat, id, found.ok ? { name: found.value.get(id), ...learnt() } : failed(found.error));
    });
  }

  async function learnIn(chat: string, signal: AbortSignal): Promise<void> {
    const due = namesIn(db, chat).flatMap(({ id, dueAt }) => (dueAt <= clock.now() ? id : []));
    const people = due.filter((id) => id !== chat);
    await Promise.all([due.includes(chat) && learnChat(chat, signal), people[0] && learnPeople(chat, people, signal)]);
  }

  async function pass(signal: AbortSignal): Promise<void> {
    const chats = chatsDue(db, clock.now(), CHATS_PER_PASS);
    while (chats.length > 0 && !signal.aborted)
      await Promise.all(chats.splice(0, CHATS_AT_ONCE).map((chat) => learnIn(chat, signal)));
  }

  return async (also) => {
    if (also) exclusively(db, () => also.people.map((person) => wantNames(db, also.chat, person)));
    learning ??= withDeadline(clock, PASS_LASTS_MS, undefined, pass)
      .catch((error) => log.warn({ error: messageOf(error) }, "names were not stored"))
      .finally(() => {
        learning = undefined;
      });
    const waiting = new AbortController();
    await Promise.race([learning, sleep(clock, PAGE_WAITS_MS, waiting.signal)]);
    waiting.abort();
    return allNames(db);
  };
}
