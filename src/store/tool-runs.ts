import { and, asc, eq } from "drizzle-orm";
import type { AssistantMessage } from "../models/model.ts";
import type { Database } from "./database.ts";
import { given, prepared } from "./prepared.ts";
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

const task = given("task");
const runsOf = prepared((db) => db.select().from(toolRuns).where(eq(toolRuns.task, task)).orderBy(asc(toolRuns.seq)));
const stepsOf = prepared((db) =>
  db
    .select()
    .from(loopSteps)
    .where(and(eq(loopSteps.task, task), eq(loopSteps.loop, given("loop"))))
    .orderBy(asc(loopSteps.step)),
);
const dropSteps = prepared((db) => db.delete(loopSteps).where(eq(loopSteps.task, task)));

export function createToolRuns(db: Database): ToolRuns {
  return {
    create: (run) => db.insert(toolRuns).values(run).returning().get(),
    update: (id, change) => void db.update(toolRuns).set(change).where(eq(toolRuns.id, id)).run(),
    ofTask: (task) => runsOf(db).all({ task }),
    addStep: (task, loop, step, message) => void db.insert(loopSteps).values({ task, loop, step, message }).run(),
    stepsOf: (task, loop) =>
      stepsOf(db)
        .all({ task, loop })
        .map((row) => row.message),
    dropSteps: (task) => void dropSteps(db).run({ task }),
  };
}
