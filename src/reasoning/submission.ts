import type { z } from "zod";
import { compiled } from "../support/compiled.ts";
import type { Redactor } from "../support/redact/redactor.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { clip } from "../support/text.ts";
import { taskNameSchema } from "./ids.ts";
import { type Body, botRecordSchema, recordInputSchema, type Submitted } from "./records.ts";

const COMPUTED = new Set([
  "plan",
  "availability",
  "provider",
  "reviewed_by",
  "independent_review_count",
  "drafted_by",
  "verdict",
]);
const SHOWN_ISSUES = 5;

const botRecordParser = compiled(botRecordSchema);

function sentenceFor(issue: z.core.$ZodIssue): string {
  const path = ["record", ...issue.path.map(String)].join(".");
  switch (issue.code) {
    case "unrecognized_keys": {
      const computed = issue.path.length === 0 && issue.keys.every((key) => COMPUTED.has(key));
      const why = computed ? "which the writer computes where it applies" : "which is not one of its fields";
      return `${path} has ${clip(issue.keys.join(", "), 200)}, ${why}; leave it out.`;
    }
    case "invalid_value":
      return `${path} must be one of ${issue.values.join(", ")}.`;
    case "invalid_type":
      return issue.input === undefined ? `${path} is missing.` : `${path} must be of type ${issue.expected}.`;
    default:
      if (path !== "record.kind") return `${path}: ${issue.message}.`;
      return `${path} must be one of ${recordInputSchema.options.map(({ shape }) => shape.kind.value).join(", ")}.`;
  }
}

/** On failure, returns a message that says what to change. */
export function parseSubmission(
  input: { task?: string; record: unknown },
  redact: Redactor,
  writer: "bot" | "operator",
): Result<Submitted, string> {
  if (input.task !== undefined) {
    const name = taskNameSchema.safeParse(input.task);
    if (!name.success) return fail(`task ${name.error.issues[0]?.message}.`);
    if (redact(name.data).shapes.length > 0) return fail("task looks like a secret; choose another name.");
  }
  const schema = writer === "bot" ? botRecordParser : recordInputSchema;
  const parsed = schema.safeParse(input.record, { reportInput: true });
  return parsed.success ? ok(parsed.data) : fail(parsed.error.issues.slice(0, SHOWN_ISSUES).map(sentenceFor).join(" "));
}

/**
 * Fields that are not redacted. They are checked against the store or set by the writer, so they hold no secret, and
 * redaction would damage an id such as `password:1234`.
 */
const VERIFIED = new Set([
  ...["assessment", "follows", "source", "disagreement", "favours", "consultations", "disagreements", "supersedes"],
  ...[
    "kind",
    "status",
    "id",
    "advisor",
    "prior",
    "selected",
    "capabilities",
    "transport",
    "local_review",
    "reviewed_by",
  ],
]);

/** For each kind of record or evidence, a field that holds an id in that kind only, and so is not redacted there. */
const VERIFIED_IN: Record<string, string> = {
  consultation: "plan",
  validation: "conclusion",
  second_opinion: "conclusion",
  record: "reference",
};

export function redactBody(body: Body, redact: Redactor): { body: Body; redacted: string[] } {
  const found = new Set<string>();
  const clean = (value: unknown): unknown => {
    if (typeof value === "string") {
      const { text, shapes } = redact(value);
      for (const shape of shapes) found.add(shape);
      return text;
    }
    if (Array.isArray(value)) return value.map(clean);
    if (typeof value !== "object" || value === null) return value;
    const alsoVerified = "kind" in value && VERIFIED_IN[String(value.kind)];
    const cleaned: Record<string, unknown> = {};
    for (const key in value) {
      const item = value[key as keyof object];
      if (item !== undefined) cleaned[key] = VERIFIED.has(key) || key === alsoVerified ? item : clean(item);
    }
    return cleaned;
  };
  return { body: clean(body) as Body, redacted: [...found].sort() };
}
