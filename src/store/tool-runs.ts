import { and, asc, eq, sql } from "drizzle-orm";
import type { AssistantMessage } from "../models/model.ts";
import type { Database } from "./database.ts";
import { loopSteps, toolRuns } from "./schema/tool-runs.ts";

export type ToolRun = typeof toolRuns.$inferSelect;

/** Reached only through a task, which its caller has already found in its own chat. */
export interface ToolRuns {
  create(run: typeof toolRuns.$inferInsert): ToolRun;
  update(id: string, change: Partial<Pick<ToolRun, "status" | "output" | "decidedBy">>): void;
  ofTask(task: string): ToolRun[];
  addStep(task: string, loop: string, step: number, message: AssistantMessage): void;
  stepsOf(task: string, loop: string): AssistantMessage[];
  dropSteps(task: string): void;
}

export function createToolRuns(db: Database): ToolRuns {
  const task = sql.placeholder("task");
  const runsOf = db.select().from(toolRuns).where(eq(toolRuns.task, task)).orderBy(asc(toolRuns.seq)).prepare();
  const stepsOf = db
    .select()
    .from(loopSteps)
    .where(and(eq(loopSteps.task, task), eq(loopSteps.loop, sql.placeholder("loop"))))
    .orderBy(asc(loopSteps.step))
    .prepare();
  const dropSteps = db.delete(loopSteps).where(eq(loopSteps.task, task)).prepare();
  return {
    create: (run) => db.insert(toolRuns).values(run).returning().get(),
    update: (id, change) => void db.update(toolRuns).set(change).where(eq(toolRuns.id, id)).run(),
    ofTask: (task) => runsOf.all({ task }),
    addStep: (task, loop, step, message) => void db.insert(loopSteps).values({ task, loop, step, message }).run(),
    stepsOf: (task, loop) => stepsOf.all({ task, loop }).map((row) => row.message),
    dropSteps: (task) => void dropSteps.run({ task }),
  };
}
