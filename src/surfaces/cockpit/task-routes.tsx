import { Hono } from "hono";
import { parseRecordId, taskOf } from "../../reasoning/ids.ts";
import { NotFound } from "./notices.tsx";
import { type CockpitParts, type Env, notFound, page, readingFor } from "./page.tsx";
import { pathOf } from "./paths.ts";
import { TaskPage } from "./task-page.tsx";
import { searchIn } from "./task-query.ts";
import { TasksPage } from "./tasks-page.tsx";
import { TASKS_WORDING } from "./tasks-wording.ts";

export function taskRoutes(parts: CockpitParts): Hono<Env> {
  const { archive, shared, chats, availability, policyFor, timeZone } = parts;
  const app = new Hono<Env>();

  app.get("/", async (c) => {
    const { language, text } = c.var;
    const say = TASKS_WORDING[language];
    const id = c.req.query("id")?.trim();
    if (id) return c.redirect(pathOf(id), 303);
    const parsed = searchIn(c.req.query(), timeZone, say);
    if (!parsed.ok)
      return page(c, say.badSearch, <NotFound text={text} title={say.badSearch} hint={parsed.error} />, 400);
    const search = parsed.value;
    const { q = "" } = search.query;
    if (parseRecordId(q) && (await archive.chain(q))) return c.redirect(pathOf(q), 303);
    const reading = await readingFor(c, parts);
    const [found, counts] = await Promise.all([
      shared.findTasks(search.filter, search.place),
      shared.countTasks({ ...search.filter, outcome: undefined }),
    ]);
    return page(c, text.tasks, <TasksPage {...{ search, found, counts, reading }} />);
  });

  app.get("/:id", async (c) => {
    const aimed = c.req.param("id");
    const id = taskOf(aimed);
    const reading = await readingFor(c, parts);
    const [explanation, listed] = await Promise.all([archive.chain(aimed), shared.listedTask(id)]);
    if (!explanation && !(listed && aimed === id)) return notFound(c);
    const [texts, usage, advisors] = await Promise.all([
      listed?.chat ? chats.texts(listed.chat, id) : undefined,
      shared.usageOfTask(id),
      availability(c.var.language, policyFor().mode),
    ]);
    const titles = new Map(advisors.map(({ id, title }) => [id, title]));
    return page(c, id, <TaskPage {...{ id, listed, texts, explanation, usage, titles, reading }} />);
  });

  return app;
}
