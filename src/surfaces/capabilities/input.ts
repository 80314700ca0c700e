import { z } from "zod";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";

const bare = (field: z.core.$ZodType): z.core.$ZodType =>
  field instanceof z.ZodOptional || field instanceof z.ZodDefault ? bare(field.unwrap()) : field;

/** The values that a field, or each item of it, may take; empty if any value is allowed. */
export function choicesOf(field: z.core.$ZodType): string[] {
  const type = bare(field);
  if (type instanceof z.ZodArray) return choicesOf(type.element);
  return type instanceof z.ZodEnum ? type.options.map(String) : [];
}

export const isList = (field: z.core.$ZodType): boolean => bare(field) instanceof z.ZodArray;

/** Queries, flags and chat messages give only text, so lists are split at commas and an empty value counts as unset. */
function fromText(field: z.core.$ZodType, value: unknown): unknown {
  if (isList(field) && Array.isArray(value)) return value.flatMap((item) => fromText(field, item) ?? []);
  if (typeof value !== "string") return value ?? undefined;
  const text = choicesOf(field).length > 0 ? value.trim().toLowerCase() : value.trim();
  if (!text) return undefined;
  if (isList(field)) return text.split(/[,，\s]+/).filter(Boolean);
  return bare(field) instanceof z.ZodNumber && /^\d+$/.test(text) ? Number(text) : text;
}

function sentenceFor(issue: z.core.$ZodIssue, fields: string[]): string {
  const name = String(issue.path[0]);
  if (issue.code === "unrecognized_keys") {
    const remedy = fields.length > 0 ? `it takes only ${fields.join(", ")}` : "it takes no input";
    return `Leave out ${excerpt(issue.keys.join(", "), 100)}: ${remedy}.`;
  }
  if (issue.input === undefined) return `${name} is missing; add it.`;
  if (issue.code === "invalid_value") return `${name} must be one of ${issue.values.join(", ")}.`;
  if (issue.code === "invalid_type") return `${name} must be one ${issue.expected}.`;
  return `${name}: ${issue.message}.`;
}

/** On failure, the message says what to change. It never repeats a value, which could be a secret. */
export function parseInput<Input extends z.ZodObject>(schema: Input, given: unknown): Result<z.output<Input>, string> {
  const fields = new Map<string, z.core.$ZodType>(Object.entries(schema.shape));
  const names = [...fields.keys()];
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    return fail(`The input must be a JSON object with ${names.join(", ") || "no fields"}.`);
  }
  const entries = Object.entries(given).map(([name, value]) => {
    const field = fields.get(name);
    return [name, field ? fromText(field, value) : value];
  });
  const parsed = schema.safeParse(Object.fromEntries(entries), { reportInput: true });
  if (parsed.success) return ok(parsed.data);
  return fail([...new Set(parsed.error.issues.map((issue) => sentenceFor(issue, names)))].join(" "));
}
