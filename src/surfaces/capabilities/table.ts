import { z } from "zod";
import { availabilitySchema, capacityOf, languageFor } from "../../reasoning/availability.ts";
import { explanationSchema } from "../../reasoning/explain.ts";
import { taskOf } from "../../reasoning/ids.ts";
import { planFor } from "../../reasoning/plan.ts";
import { planSchema } from "../../reasoning/plan-schema.ts";
import { recordInputSchema, storedRecordSchema } from "../../reasoning/records.ts";
import { type Status, statusOf, statusSchema } from "../../reasoning/status.ts";
import type { Archive } from "../../store/archive.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import { CAPABILITIES, CONFIDENCES, MATERIALITIES, MODES } from "../../vocabulary/reasoning.ts";
import { checkReportSchema } from "../check/report.ts";
import { type Capability, defineCapability, type Problem, type ReasoningContext } from "./capability.ts";

type Advising = Pick<ReasoningContext, "availability" | "policyFor">;
type Reading<Method extends keyof Archive> = { archive: Pick<Archive, Method> };

const TASKS_PER_PAGE = 20;

const notFound = (id: string): Result<never, Problem> =>
  fail({
    code: "not_found",
    message: `Nothing is recorded under ${excerpt(id, 80)}. Check the id; the status of task "all" lists them.`,
  });

export const advisors = defineCapability({
  name: "advisors",
  description: "List the advisors in order of priority, each with its status and the reason for it.",
  path: "/advisors",
  input: z.strictObject({}),
  output: z.object({
    operational: z.literal(true).describe("Reasoning works with any number of advisors, even none"),
    mode: z.enum(MODES),
    advisors: z.array(availabilitySchema.omit({ provider: true })),
    capacity: z.array(z.object({ capability: z.enum(CAPABILITIES), available: z.int() })),
  }),
  async handle({ availability, policyFor }: Advising, _input, addressee) {
    const { mode } = policyFor();
    const all = await availability(addressee, mode);
    const listed = all.map(({ provider: _provider, ...advisor }) => advisor);
    return ok({ operational: true, mode, advisors: listed, capacity: capacityOf(all) });
  },
});

export const plan = defineCapability({
  name: "plan",
  description: "Show who would be consulted about a question, and why not the others. Records nothing.",
  path: "/plan",
  input: z.strictObject({
    materiality: z.enum(MATERIALITIES).default("low").describe("How much a wrong answer costs; low by default"),
    confidence: z.enum(CONFIDENCES).default("medium").describe("How sure the asker is; medium by default"),
    capabilities: z.array(z.enum(CAPABILITIES)).optional().describe("What the advisors should cover"),
  }),
  output: planSchema,
  async handle({ availability, policyFor }: Advising, question, addressee) {
    const { mode } = policyFor();
    return ok(
      planFor({ mode, availability: await availability(addressee, mode), question, language: languageFor(addressee) }),
    );
  },
});

const submission = z.strictObject({
  task: z.string().optional().describe("The task's name; by default that of the record referred to, else `default`"),
  // Left to the record writer to validate, so that callers and the bot itself get the same error messages.
  record: z.unknown().optional(),
});

export const record = defineCapability({
  name: "record",
  description:
    "Append one record to a task. Begin with an assessment, then a plan for it, a consultation for each advisor that " +
    "the plan selected, and a conclusion. A record that claims more than the others show is refused, with the reason.",
  path: "/records",
  writes: true,
  positional: "record",
  input: submission,
  published: submission.extend({ record: recordInputSchema.describe("The record, as JSON") }),
  output: z.object({ record: storedRecordSchema }),
  async handle({ archive, availability, policyFor }: ReasoningContext, input, addressee) {
    const isPlan = z.object({ kind: z.literal("plan") }).safeParse(input.record).success;
    const written = await archive.write(
      { task: input.task, record: input.record },
      isPlan ? await availability(addressee, policyFor().mode) : [],
    );
    return written.ok
      ? ok({ record: written.value })
      : fail({ code: written.error.kind, message: written.error.message });
  },
});

export const status = defineCapability({
  name: "status",
  description: "Show where a task stands: its records, and a Markdown report to hand it over with.",
  path: "",
  positional: "task",
  input: z.strictObject({
    task: z.string().optional().describe("A task's id, or `all`; by default the one last written to"),
    cursor: z.int().min(0).optional().describe("With `all`: the `next` of the page before"),
  }),
  output: statusSchema.extend({ next: z.int().optional().describe("With `all`: the cursor of the next page, if any") }),
  async handle(
    { archive }: Reading<"ofTask" | "latestTask" | "tasks">,
    { task, cursor },
  ): Promise<Result<Status & { next?: number }, Problem>> {
    if (task === "all") {
      const { tasks, next } = await archive.tasks({ cursor, limit: TASKS_PER_PAGE });
      const records = await Promise.all(tasks.map((summary) => archive.ofTask(summary.task)));
      return ok({ ...statusOf(records.flat()), next });
    }
    if (cursor !== undefined) return fail({ code: "malformed", message: "cursor pages through all; set task to all." });
    const id = task ?? (await archive.latestTask());
    const records = id === undefined ? [] : await archive.ofTask(taskOf(id));
    return task !== undefined && records.length === 0 ? notFound(task) : ok(statusOf(records));
  },
});

export const explain = defineCapability({
  name: "explain",
  description: "Trace a decision: every record of its assessment, and of those that it follows, in order.",
  path: "/explain",
  positional: "id",
  input: z.strictObject({ id: z.string().describe("A record's or a task's id") }),
  output: explanationSchema,
  async handle({ archive }: Reading<"chain">, { id }) {
    const explanation = await archive.chain(id);
    return explanation ? ok(explanation) : notFound(id);
  },
});

export const check = defineCapability({
  name: "check",
  description: "Verify the catalogue, the sources and the stored records against the project's rules.",
  path: "/check",
  input: z.strictObject({}),
  output: checkReportSchema,
  async handle(context: Reading<"audit"> & Pick<ReasoningContext, "catalogue" | "sources">, _input, addressee) {
    const { runChecks } = await import("../check/run-checks.ts");
    const [files, audit] = await Promise.all([context.sources?.(), context.archive.audit()]);
    return ok(runChecks({ catalogue: context.catalogue, files, audit }, languageFor(addressee)));
  },
});

export const CAPABILITY_TABLE: readonly Capability[] = [advisors, plan, record, status, explain, check];
