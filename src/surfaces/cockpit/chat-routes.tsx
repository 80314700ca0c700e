import { Hono } from "hono";
import { ChatPage } from "./chat-page.tsx";
import { ChatsPage } from "./chats-page.tsx";
import { CHATS_WORDING } from "./chats-wording.ts";
import { type CockpitParts, type Env, notFound, page, readingFor } from "./page.tsx";

const RECENT_TASKS = 5;

export function chatRoutes(parts: CockpitParts): Hono<Env> {
  const { shared, chats } = parts;
  const app = new Hono<Env>();

  app.get("/", async (c) => {
    const reading = await readingFor(c, parts);
    const counts = await shared.countTasks({});
    return page(c, CHATS_WORDING[c.var.language].chats, <ChatsPage counts={counts} reading={reading} />);
  });

  // On Workers any name opens an object, so only what can be a chat's id gets that far.
  app.get("/:chat{[\\w-]{1,64}}", async (c) => {
    const chat = c.req.param("chat");
    const profile = await chats.profile(chat);
    const people = [
      ...[...profile.notes, ...profile.schedules].map(({ author }) => author),
      ...profile.knowledge.map(({ addedBy }) => addedBy),
    ];
    const reading = await readingFor(c, parts, { chat, people });
    const [{ tasks }, counts] = await Promise.all([
      shared.findTasks({ chat }, { limit: RECENT_TASKS }),
      shared.countTasks({ chat }),
    ]);
    if (!reading.chats.includes(chat) && tasks.length === 0 && profile.ownKeys.length === 0) return notFound(c);
    return page(c, reading.chat(chat), <ChatPage {...{ chat, profile, tasks, counts, reading }} />);
  });

  return app;
}
