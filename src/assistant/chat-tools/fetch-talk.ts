// Fetches what was said where a task was asked.
import type { ChatHistory, HistoryQuery, PastMessage, PastMessages } from "../../chat/history.ts";
import type { PlatformFailure } from "../../chat/platform.ts";
import { ok, type Result } from "../../support/result.ts";
import type { PhaseWork } from "../task/phase-work.ts";

// Each is a metered call.
const THREADS = 10;

export interface Talk extends PastMessages {
  where: "chat" | "thread";
  /** Threads whose replies were not fetched. */
  threadsLeft: number;
}

export type Wanted = Omit<HistoryQuery, "of"> & { wholeChat: boolean };

type Fetch = (of: HistoryQuery["of"]) => Promise<Result<PastMessages, PlatformFailure>>;

async function withThreads(fetch: Fetch, listed: PastMessages): Promise<Talk> {
  const threads = [...new Set(listed.messages.flatMap(({ thread }) => thread ?? []))];
  const byId = new Map(listed.messages.map((message) => [message.id, message]));
  let { hasMore, failure } = listed;
  for (const thread of threads.slice(0, THREADS)) {
    const replies = await fetch({ thread });
    failure ??= replies.ok ? replies.value.failure : replies.error;
    if (!replies.ok) continue;
    hasMore ||= replies.value.hasMore;
    for (const reply of replies.value.messages) byId.set(reply.id, reply);
  }
  const messages = [...byId.values()].sort((a, b) => b.at - a.at);
  return { where: "chat", messages, hasMore, failure, threadsLeft: Math.max(0, threads.length - THREADS) };
}

/** The chat and the thread come from the task, never from the model. The question and its own card are left out. */
export async function fetchTalk(
  { task, services, signal }: PhaseWork,
  history: ChatHistory,
  { wholeChat, count, ...period }: Wanted,
): Promise<Result<Talk, PlatformFailure>> {
  const own = [task.originId, ...(task.request.joined ?? [])];
  const isOwn = ({ id, fromThisBot }: PastMessage): boolean =>
    own.includes(id) || (fromThisBot && services.outbox.postOf(task.chat, id)?.task === task.id);
  const fetch: Fetch = (of) => history.messages({ of, ...period, count: count + own.length + 1 }, signal);
  const trimmed = (talk: Talk): Talk => {
    const said = talk.messages.filter((message) => !isOwn(message) && (message.chat ?? task.chat) === task.chat);
    return { ...talk, messages: said.slice(0, count), hasMore: talk.hasMore || said.length > count };
  };

  if (!wholeChat && !task.request.originKind && task.conversation !== task.asker) {
    const thread = await fetch({ thread: task.conversation });
    if (!thread.ok) return thread;
    const talk = trimmed({ ...thread.value, where: "thread", threadsLeft: 0 });
    // In a topic group every question opens a thread, and "the discussion above" is then the chat's.
    if (talk.messages.length > 0) return ok(talk);
  }
  const listed = await fetch({ chat: task.chat });
  return listed.ok ? ok(trimmed(await withThreads(fetch, listed.value))) : listed;
}
