import { type AdvisorProfile, deriveAvailability } from "../../src/reasoning/availability.ts";
import { createArchive } from "../../src/store/archive.ts";
import type { Database } from "../../src/store/database.ts";
import { createRecordBook, type WriteContext } from "../../src/store/records.ts";
import { createShared } from "../../src/store/shared.ts";
import { silentLogger } from "../../src/support/log.ts";
import { redact } from "../../src/support/redact/redactor.ts";
import type { Mode } from "../../src/vocabulary/reasoning.ts";
import { VirtualClock } from "../support/clock.ts";
import { memoryDatabase } from "../support/database.ts";

export const profile = (id: string, more: Partial<AdvisorProfile> = {}): AdvisorProfile => ({
  id,
  title: id.toUpperCase(),
  provider: id,
  transport: "api",
  capabilities: ["independent_reasoning"],
  local: false,
  presence: { status: "present" },
  ...more,
});

export const available = (profiles: AdvisorProfile[], mode: Mode = "standard") =>
  deriveAvailability({ profiles, health: [], mode, now: 0, language: "en" });

export const ADVISORS = ["ash", "birch", "cedar", "elm"].map((id) => profile(id));
export const EVIDENCE = [{ kind: "test", reference: "cache.test.ts" }];
export const CHAT = { chat: "oc_one" };

type Fields = Record<string, unknown>;
type Options = Partial<WriteContext> & { task?: string };

/** A real writer on a real database, with a shorthand for each kind of record. Those that return one expect success. */
export function openDesk({
  mode = "standard" as Mode,
  db = memoryDatabase() as Database,
  clock = new VirtualClock(),
} = {}) {
  const shared = createShared({ db, clock });
  const book = createRecordBook({ db, clock, policyFor: () => ({ mode }), redact, shared, log: silentLogger });
  const archive = createArchive({ book, shared, db, clock });
  const offer = (record: unknown, { task, ...context }: Options = {}) =>
    book.write({ task, record }, { scope: CHAT, language: "en", availability: available(ADVISORS, mode), ...context });

  function write(record: Fields, options?: Options) {
    const result = offer(record, options);
    if (!result.ok) throw new Error(result.error.message);
    // biome-ignore lint/suspicious/noExplicitAny: tests read the fields of whichever kind they wrote
    return result.value as typeof result.value & { body: any };
  }

  const assess = (more: Fields = {}, options?: Options) =>
    write(
      { kind: "assessment", subject: "cache lifetime", materiality: "high", evidence: EVIDENCE, ...more },
      { task: "t-1", ...options },
    ).id;
  const plan = (assessment: string, options?: Options) => write({ kind: "plan", assessment }, options);
  const consult = (plan: string, advisor: string, status = "completed", more: Fields = {}, options?: Options) => {
    const answer = status === "completed" && { conclusion: `${advisor} says so`, stance: "supports" };
    return write({ kind: "consultation", plan, advisor, status, ...answer, ...more }, options).id;
  };
  const conclude = (assessment: string, more: Fields = {}, options?: Options) =>
    write(conclusionOf(assessment, more), options);
  const validate = (conclusion: string, outcome = "pass") =>
    write({ kind: "validation", conclusion, check: "suite", outcome }).id;

  return { db, clock, shared, book, archive, offer, write, assess, plan, consult, conclude, validate };
}

export type Desk = ReturnType<typeof openDesk>;

export const conclusionOf = (assessment: string, more: Fields = {}) => ({
  kind: "conclusion",
  assessment,
  decision: "drop it",
  rationale: "never hit",
  evidence: EVIDENCE,
  validation_plan: ["run the suite"],
  ...more,
});

export const disagreementOf = (assessment: string, ...sources: string[]) => ({
  kind: "disagreement",
  assessment,
  positions: sources.map((source) => ({ source, position: `the view of ${source}` })),
  discriminating_question: "is it ever hit?",
});

export const resolutionOf = (disagreement: string, favours: string, evidence: unknown[] = EVIDENCE) => ({
  kind: "resolution",
  disagreement,
  experiment: "count hits",
  outcome: "none",
  favours,
  evidence,
});
