import type { TaskCount } from "../../store/task-search.ts";
import { CHATS_WORDING } from "./chats-wording.ts";
import { type Element, Empty, Notices } from "./layout.tsx";
import { countOf, grouped } from "./numbers.ts";
import { pathOfChat } from "./paths.ts";
import type { Reading } from "./reading.ts";

/** The chat that asked last comes first. */
export function ChatsPage({ counts, reading }: { counts: TaskCount[]; reading: Reading }): Element {
  const say = CHATS_WORDING[reading.language];
  const byChat = new Map<string | null, TaskCount[]>();
  for (const row of counts) byChat.set(row.chat, [...(byChat.get(row.chat) ?? []), row]);
  const chats = reading.chats
    .map((id) => ({ id, rows: byChat.get(id) ?? [] }))
    .map(({ id, rows }) => ({ id, tasks: countOf(rows), lastAt: Math.max(0, ...rows.map(({ lastAt }) => lastAt)) }))
    .sort((a, b) => b.lastAt - a.lastAt);
  return (
    <>
      <h1>{say.chats}</h1>
      <Notices texts={reading.notices} />
      <section class="card">
        {chats.length === 0 && <Empty>{say.noChats}</Empty>}
        <ul class="tasks">
          {chats.map(({ id, tasks, lastAt }) => (
            <li>
              <a class="words" href={pathOfChat(id)}>
                {reading.chat(id)}
              </a>
              <p class="facts soft">
                <span>{say.tasks(grouped(tasks))}</span>
                {tasks > 0 && <span>{say.lastAsked(reading.time(lastAt))}</span>}
              </p>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
