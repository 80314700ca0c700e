import type { ChatReader } from "../../store/chat-reader.ts";
import type { Shared } from "../../store/shared.ts";
import type { StaleTask } from "../../store/shared-tasks.ts";
import { type Clock, SECOND, sleep } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import { messageOf } from "../../support/result.ts";

const TASKS_AT_ONCE = 100;
const LONGEST_MS = 3 * SECOND;

// With the last batch, well within the 1,000 calls to objects that a Worker may make for one request.
const MOST_CALLS = 600;

/**
 * Asks the chats about the tasks whose rows in the index may be out of date, newest first: an earlier version's, the
 * open ones, and those rated since they ended. False if some are left for the next request.
 */
export async function catchUp(parts: {
  shared: Shared;
  chats: ChatReader;
  clock: Clock;
  log: Logger;
}): Promise<boolean> {
  const { shared, chats, clock, log } = parts;
  const deadline = clock.monotonic() + LONGEST_MS;
  let [calls, isWhole] = [0, true];

  async function refresh(chat: string, stale: StaleTask[]): Promise<void> {
    calls += 2;
    try {
      const ids = stale.map(({ task }) => task);
      await shared.refreshTasks(stale, await chats.entries(chat, ids));
    } catch (error) {
      log.warn({ chat, error: messageOf(error) }, "index not updated");
      isWhole = false;
    }
  }

  let cursor: number | undefined;
  while (clock.monotonic() < deadline && calls++ < MOST_CALLS) {
    const stale = await shared.staleTasks({ cursor, limit: TASKS_AT_ONCE });
    const ofChat = (chat: string): StaleTask[] => stale.filter((task) => task.chat === chat);
    await Promise.all([...new Set(stale.map(({ chat }) => chat))].map((chat) => refresh(chat, ofChat(chat))));
    if (stale.length < TASKS_AT_ONCE) return isWhole;
    cursor = stale.at(-1)?.seq;
    await sleep(clock, 0);
  }
  return false;
}
