import { z } from "zod";
import { DAY, MINUTE, SECOND } from "../../../support/clock.ts";
import { fields, Refusal, type Route } from "../route.ts";
import type { Tenant } from "../tenant.ts";
import { limit } from "./documents.ts";

const TOKEN_MS = 5 * MINUTE;

const due = z
  .object({ timestamp: z.string().regex(/^\d+$/), is_all_day: z.boolean().default(false) })
  // A day is cut off in UTC, whatever the caller's zone.
  .transform(({ timestamp, is_all_day: allDay }) => ({
    at: Number(timestamp) - (Number(timestamp) % (allDay ? DAY : SECOND)),
    allDay,
  }));

const request = z.object({
  summary: z.string().min(1).max(3000),
  description: z.string().max(3000).optional(),
  due: due.optional(),
  members: z
    .array(z.object({ id: z.string().max(100), role: z.enum(["assignee", "follower"]) }))
    .max(50)
    .default([]),
  client_token: z.string().min(10).max(100).optional(),
});

export type MadeTask = z.infer<typeof request> & { createdAt: number };

export const taskRoutes = (tenant: Tenant, tasks: Map<string, MadeTask>): Route[] => [
  {
    name: "task.create",
    method: "POST",
    path: "/open-apis/task/v2/tasks",
    scopes: ["task:task:write", "task:task:writeonly"],
    handle({ body, origin }) {
      limit(tenant, "task.create", 10);
      const task = { ...fields(request, body, 1470400), createdAt: tenant.clock.now() };
      if (task.members.some(({ id }) => !tenant.people.has(id))) throw new Refusal(1470500, "internal error", 500);
      const isRepeat = ({ client_token: token, createdAt }: MadeTask): boolean =>
        token !== undefined && token === task.client_token && task.createdAt - createdAt < TOKEN_MS;
      const [guid = tenant.newId("task")] = [...tasks].find(([, earlier]) => isRepeat(earlier)) ?? [];
      if (!tasks.has(guid)) tasks.set(guid, task);
      return { task: { guid, summary: task.summary, url: `${origin}/todo/${guid}` } };
    },
  },
];
