import type { z } from "zod";
import { fail, ok, type Result } from "../support/result.ts";
import { type Catalogue, type CatalogueFile, catalogueSchema } from "./schema.ts";
import { type Path, readSource, type Source } from "./source.ts";

type Fields = Record<string, unknown>;

interface Entry {
  fields: Fields;
  /** Where in the files this entry was defined or changed, latest first. */
  origins: { source: Source; path: Path }[];
}

type Sections = Map<string, Map<string, Entry>>;

const SECTIONS = Object.keys(catalogueSchema.shape);

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** JSON Merge Patch (RFC 7386): maps merge, null removes, and anything else, a list too, replaces. */
function patched(base: unknown, patch: Fields): Fields {
  const merged = new Map(Object.entries(isFields(base) ? base : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, isFields(value) ? patched(merged.get(key), value) : value);
  }
  return Object.fromEntries(merged);
}

/** The earlier fields of an advisor that a later entry outdates without naming them. */
const clearedBy = (fields: object): object => ({
  // An operator who declares a whole advisor wants it on, also after a release ships an opt-in one under that id.
  ...("transport" in fields && { opt_in: null }),
  ...("title" in fields && { english_title: null }),
});

/** Merges the list into `entries`. Returns problems with its structure, such as a missing or repeated id. */
function mergeList(entries: Map<string, Entry>, section: string, list: unknown, source: Source): string[] {
  if (list === null) return [];
  if (!Array.isArray(list)) {
    return [`${source.locate([section])}: ${section} must be a list. Start each entry with "- id: ".`];
  }
  const seen = new Set<string>();
  return list.flatMap((fields: unknown, index) => {
    const path = [section, index];
    if (!isFields(fields) || typeof fields.id !== "string") {
      return [`${source.locate(path)}: this entry of ${section} has no id. Start it with "- id: " and a name.`];
    }
    if (seen.has(fields.id)) return [`${source.locate(path)}: ${fields.id} is in this list twice. Join the two.`];
    seen.add(fields.id);
    const earlier = entries.get(fields.id);
    const origins = [{ source, path }, ...(earlier?.origins ?? [])];
    const patch = section === "advisors" ? { ...clearedBy(fields), ...fields } : fields;
    entries.set(fields.id, { fields: patched(earlier?.fields, patch), origins });
    return [];
  });
}

function mergeFile(sections: Sections, file: CatalogueFile): string[] {
  const read = readSource(file);
  if (!read.ok) return read.error;
  const source = read.value;
  if (source.data === null) return [];
  const expected = `Its top-level keys are any of ${SECTIONS.join(", ")}, each followed by a colon.`;
  if (!isFields(source.data)) return [`${source.locate([])}: this is not a catalogue. ${expected}`];
  return Object.entries(source.data).flatMap(([section, list]) => {
    const entries = sections.get(section);
    if (!entries) return [`${source.locate([section])}: a catalogue has no ${section}. ${expected}`];
    return mergeList(entries, section, list, source);
  });
}

function describe(issue: z.core.$ZodIssue, sections: Sections): string {
  const [section, index, ...within] = issue.path;
  const entry = [...(sections.get(String(section))?.values() ?? [])][Number(index)];
  const unknownKeys = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  const field = [...within, ...unknownKeys];
  const origin = entry?.origins.find(({ source, path }) => source.has([...path, ...field])) ?? entry?.origins[0];
  const where = `${origin?.source.locate([...origin.path, ...field])}: ${String(section)}[${entry?.fields.id}]`;
  const name = [where, ...field.map(String)].join(".");
  if (unknownKeys.length > 0) return `${name} is not a known field. Check its spelling and its indentation.`;
  if (issue.code === "invalid_type" && issue.expected === "number" && issue.input !== undefined) {
    return `${name}: expected a number. Write it in digits, with no quotes or unit.`;
  }
  if (issue.input !== undefined) return `${name}: ${issue.message.replace(/^Invalid \w+: /, "")}. Correct it.`;
  const isNew = entry?.origins.length === 1;
  return `${name} is missing. Add it${isNew ? ", or correct the id if you meant to change an entry" : ""}.`;
}

/** Entries are merged by id, field by field, later files winning. New ids go last. */
export function parseCatalogue(shipped: CatalogueFile[], overrides: CatalogueFile[]): Result<Catalogue, string[]> {
  const sections: Sections = new Map(SECTIONS.map((section) => [section, new Map()]));
  const problems = [...shipped, ...overrides].flatMap((file) => mergeFile(sections, file));
  if (problems.length > 0) return fail(problems);
  const merged = [...sections].map(([section, entries]) => [
    section,
    [...entries.values()].map(({ fields }) => fields),
  ]);
  // Compiling a parser costs more than it saves on data that is read once.
  const parsed = catalogueSchema.safeParse(Object.fromEntries(merged), { reportInput: true, jitless: true });
  return parsed.success ? ok(parsed.data) : fail(parsed.error.issues.map((issue) => describe(issue, sections)));
}
