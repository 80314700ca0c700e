import { z } from "zod";
import {
  CAPABILITIES,
  CONFIDENCES,
  CONSULTATION_STATUSES,
  EVIDENCE_KINDS,
  MATERIALITIES,
  STANCES,
  TRIGGERS,
  type Verdict,
} from "../vocabulary/reasoning.ts";
import type { Availability } from "./availability.ts";
import type { Plan } from "./plan-schema.ts";

/**
 * `subject` is an assessment's subject; `line` an id, an evidence reference or a trigger's words; `text` every other
 * string; `items` the length of a list. The result of `clip(text, cap)` fits, ellipsis included.
 */
export const CAPS = { subject: 500, line: 2000, text: 50_000, items: 100 } as const;

const upTo = (cap: number): z.ZodString => z.string().max(cap + 1, `must be at most ${cap} characters; shorten it`);
const filled = (cap: number): z.ZodString =>
  upTo(cap).refine((value) => /[^\s\p{C}]/u.test(value), "must not be blank");
const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).max(CAPS.items);

const id = filled(CAPS.line);
const text = filled(CAPS.text);
const remark = upTo(CAPS.text).optional();
const texts = listOf(text).optional();
const tokens = z.int().min(0).optional();

const usage = z.strictObject({ input_tokens: tokens, output_tokens: tokens }).optional();

const evidenceItem = z.strictObject({ kind: z.enum(EVIDENCE_KINDS), reference: filled(CAPS.line), note: remark });
const evidence = listOf(evidenceItem);

const firedTrigger = z.strictObject({
  trigger: z.enum(TRIGGERS),
  by: z.enum(["rule", "model"]).optional(),
  words: upTo(CAPS.line).optional(),
});

export type Evidence = z.output<typeof evidenceItem>;
export type FiredTrigger = z.output<typeof firedTrigger>;

const assessment = z.strictObject({
  kind: z.literal("assessment"),
  subject: filled(CAPS.subject),
  materiality: z.enum(MATERIALITIES).default("low"),
  confidence: z.enum(CONFIDENCES).default("medium"),
  confidence_score: z.number().min(0).max(1).optional(),
  triggers: listOf(
    z
      .union([z.enum(TRIGGERS), firedTrigger], `must be one of ${TRIGGERS.join(", ")}, or {trigger, by?, words?}`)
      .transform((fired): FiredTrigger => (typeof fired === "string" ? { trigger: fired } : fired)),
  ).optional(),
  hypothesis: remark,
  evidence: evidence.optional(),
  capabilities: listOf(z.enum(CAPABILITIES)).optional(),
  prefer: z
    .union([id, listOf(id)], "must be an advisor's id or a list of them")
    .transform((named) => [named].flat())
    .optional(),
  new_evidence: z
    .union([z.boolean(), upTo(CAPS.text), listOf(z.union([evidenceItem, text]))], "must be true or false")
    .transform((given) => (Array.isArray(given) ? given.length > 0 : !/^(false|no|none)?$/i.test(`${given}`.trim())))
    .optional(),
  follows: id.optional(),
});

const plan = z.strictObject({ kind: z.literal("plan"), assessment: id });

const consultation = z.strictObject({
  kind: z.literal("consultation"),
  plan: id,
  advisor: id,
  status: z.enum(CONSULTATION_STATUSES),
  conclusion: text.optional(),
  stance: z.enum(STANCES).optional(),
  risks: texts,
  actions: texts,
  usage,
  duration_ms: z.number().min(0).max(Number.MAX_SAFE_INTEGER).optional(),
  diagnostic: remark,
  retry_after_seconds: z.number().min(0).optional(),
});

const disagreement = z.strictObject({
  kind: z.literal("disagreement"),
  assessment: id,
  positions: listOf(z.strictObject({ source: id.describe("`primary` or a consultation's id"), position: text })),
  discriminating_question: text,
});

const resolution = z.strictObject({
  kind: z.literal("resolution"),
  disagreement: id,
  experiment: text,
  outcome: text,
  favours: id.describe("One of the disagreement's sources, or `neither`"),
  evidence,
});

const conclusion = z.strictObject({
  kind: z.literal("conclusion"),
  assessment: id,
  decision: text,
  rationale: text,
  evidence: evidence.optional(),
  consultations: listOf(id).optional(),
  disagreements: listOf(id).optional(),
  rejected: texts,
  risks: texts,
  validation_plan: texts,
  supersedes: id.optional(),
});

const validation = z.strictObject({
  kind: z.literal("validation"),
  conclusion: id,
  check: text,
  outcome: z.enum(["pass", "fail"]),
  evidence: evidence.optional(),
});

const attempt = z.strictObject({
  kind: z.literal("attempt"),
  attempt: text,
  observed_failure: text,
  assessment: id.optional(),
  assumption_invalidated: remark,
  updated_hypothesis: remark,
  evidence: evidence.optional(),
});

/** A second model's blind answer to a question that was already answered. It reviews nothing and validates nothing. */
const secondOpinion = z.strictObject({
  kind: z.literal("second_opinion"),
  conclusion: id,
  /** Who answered. Absent, with the answer, if nobody did. */
  by: z.strictObject({ advisor: id, title: id, provider: id, model: id }).optional(),
  answer: text.optional(),
  /** Null leaves the conclusion unchecked. */
  agree: z.boolean().nullable(),
  reason: remark,
  usage,
});

/** What the operator may write. */
export const recordInputSchema = z.discriminatedUnion("kind", [
  assessment,
  plan,
  consultation,
  disagreement,
  resolution,
  conclusion,
  validation,
  attempt,
]);

/** What the bot may write for a chat. */
export const botRecordSchema = z.discriminatedUnion("kind", [...recordInputSchema.options, secondOpinion]);

/** What a caller hands to the writer. */
export type RecordInput = z.input<typeof botRecordSchema>;
export type Kind = RecordInput["kind"];

/** A caller's record with its defaults filled in and its shorthands spelled out. */
export type Submitted<K extends Kind = Kind> = Extract<z.output<typeof botRecordSchema>, { kind: K }>;

/** What the writer adds, and no caller may supply. */
type Computed = {
  plan: { plan: Plan; availability: Availability[] };
  consultation: { provider: string };
  /** `reviewed_by` holds advisor ids; `drafted_by` is the provider that wrote the draft. */
  conclusion: { reviewed_by: string[]; independent_review_count: number; drafted_by?: string; verdict?: Verdict };
};

type Bodies = { [K in Kind]: Submitted<K> & (K extends keyof Computed ? Computed[K] : unknown) };

export type Body<K extends Kind = Kind> = Bodies[K];

export type StoredRecord<K extends Kind = Kind> = {
  /** `<task>:<n>`, counting from 1 within the task. */
  id: string;
  task: string;
  /** ISO 8601, in UTC. */
  recorded_at: string;
  /** The kinds of secret that were removed. */
  redacted: string[];
  body: Body<K>;
};

/** Describes a stored record to clients. The body is loose: redaction can take a text past its cap. */
export const storedRecordSchema = z.object({
  id: z.string(),
  task: z.string(),
  recorded_at: z.string(),
  redacted: z.array(z.string()),
  body: z.looseObject({ kind: z.enum(botRecordSchema.options.map((option) => option.shape.kind.value)) }),
});

export const isKind = <K extends Kind>(record: StoredRecord | undefined, kind: K): record is StoredRecord<K> =>
  record?.body.kind === kind;

export const ofKind = <K extends Kind>(records: readonly StoredRecord[], kind: K): StoredRecord<K>[] =>
  records.filter((record): record is StoredRecord<K> => record.body.kind === kind);
