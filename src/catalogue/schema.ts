import { z } from "zod";
import { REFUSAL_KINDS } from "../vocabulary/exchanges.ts";
import { CAPABILITIES } from "../vocabulary/reasoning.ts";
import { searchFields } from "./search.ts";
import { siteSchema } from "./site.ts";

const id = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/, "expected lower-case letters, digits and hyphens");
const text = z.string().trim().min(1);
const baseUrl = z.url({ protocol: /^https?$/, error: "expected an http:// or https:// address" });
const yuan = z.number().nonnegative();

/** Request fields in the vendor's own words. */
const fields = z.record(z.string(), z.json());

const thinking = z.strictObject({ off: fields, brief: fields, full: fields }).partial();

/** Every condition that is given must hold. */
const errorRule = z
  .strictObject({
    kind: z.enum(REFUSAL_KINDS),
    status: z.int().min(400).max(599).optional(),
    /** Any of these, as part of the error's `code` or `type`, in any case, with or without underscores and dots. */
    codes: z.array(text).min(1).optional(),
    /** Any of these, as part of the error's message, in any case. */
    words: z.array(text).min(1).optional(),
  })
  .refine((rule) => rule.status ?? rule.codes ?? rule.words, "expected a status, codes or words to match");

export const providerSchema = z.strictObject({
  id,
  /** The prefix of its `_API_KEY`, `_BASE_URL` and `_MODEL` settings. */
  settings: z
    .string()
    .regex(/^[A-Z][A-Z0-9_]*$/, "expected capital letters, digits and underscores")
    .optional(),
  base_url: baseUrl.optional(),
  /** Where keys from outside mainland China work. Setup tries it for a key that `base_url` refuses. */
  international_url: baseUrl.optional(),
  /** Domains under which the provider's other addresses lie, such as those of other regions. */
  domains: z.array(text).default([]),
  /** The operator runs it: it needs no key, is off until enabled, and is local if its address is this machine. */
  self_hosted: z.boolean().default(false),
  /** Endings of model ids that a self-hosted server passes on to another machine. */
  remote_models: z.array(text).default([]),
  fast_model: text.optional(),
  /** Gives second opinions on this vendor's own drafts, where its fast model is also its advisor. */
  second_model: text.optional(),
  image_model: text.optional(),
  speech_model: text.optional(),
  /** The default for models that have no `thinking` of their own. */
  thinking: thinking.default({}),
  /** Sent with every chat request. */
  fields: fields.default({}),
  /** Never sent, whatever else asks for them. */
  omit: z.array(text).default([]),
  /** Reasoning fields of an answer that must be sent back with it, in a tool loop or a follow-up: texts or lists. */
  replay: z.array(text).default([]),
  /** Sent in place of a missing `replay` field, for a vendor that refuses a tool loop without one. */
  replay_filler: z.string().optional(),
  /** Takes `response_format: json_object`. */
  json_mode: z.boolean().default(true),
  /** The first match wins; without one, the HTTP status decides. */
  errors: z.array(errorRule).default([]),
});

/** How a model transcribes. */
export const speechSchema = z.strictObject({
  /** `chat` takes the audio as a part of a chat message; `transcriptions` as a file at `/audio/transcriptions`. */
  route: z.enum(["chat", "transcriptions"]).default("transcriptions"),
  /** The most that it takes in one call. */
  seconds: z.int().positive().default(600),
  megabytes: z.number().positive().default(25),
  /** Yuan for a second. */
  price: yuan.optional(),
});

const modelSchema = z.strictObject({
  id: text,
  provider: id,
  vision: z.boolean().default(false),
  /** False if it refuses function tools. It then only advises. */
  tools: z.boolean().optional(),
  /** Yuan for a million tokens. */
  price: z.strictObject({ input: yuan, cached: yuan.optional(), output: yuan }).optional(),
  /** Yuan for one picture. */
  image_price: yuan.optional(),
  speech: speechSchema.optional(),
  thinking: thinking.optional(),
  /** Sent with every request for this model. */
  fields: fields.default({}),
});

const command = z.strictObject({
  executable: text,
  arguments: z.array(z.string()).default([]),
  /** Variables that it may see, beside the few that any program needs. */
  environment: z.array(text).default([]),
  /** Dotted paths into the JSON that it prints. Without them, all that it prints is the answer. */
  output: z
    .strictObject({
      answer: text,
      failed: text.optional(),
      input_tokens: text.optional(),
      output_tokens: text.optional(),
    })
    .optional(),
});

const advisorSchema = z.strictObject({
  id,
  title: text.normalize(),
  english_title: text.normalize().optional(),
  /** What users call it, beside its id and title. */
  names: z.array(text.normalize()).default([]),
  provider: id,
  transport: id,
  /** Its key alone does not turn it on: until it is enabled, its provider's settings are not even read. */
  opt_in: z.boolean().default(false),
  /** `vision` is not listed here: it follows from the model. */
  capabilities: z.array(z.enum(CAPABILITIES).exclude(["vision"])).default(["independent_reasoning"]),
  /** How many consultations it may have at once. Over an API, also how many requests of any kind. */
  concurrency: z.int().min(1).default(1),
  model: text.optional(),
  command: command.optional(),
});

const searchSchema = z.strictObject({
  ...providerSchema.pick({ id: true, settings: true, base_url: true, errors: true }).shape,
  /** Whose key and address it uses, in place of `settings` and `base_url`. */
  provider: id.optional(),
  ...searchFields,
});

export type SearchEntry = z.infer<typeof searchSchema>;
export type ProviderEntry = z.infer<typeof providerSchema>;
export type ModelEntry = z.infer<typeof modelSchema>;
export type AdvisorEntry = z.infer<typeof advisorSchema>;
export type CommandEntry = z.infer<typeof command>;
export type ErrorRule = z.infer<typeof errorRule>;

export const catalogueSchema = z.strictObject({
  providers: z.array(providerSchema),
  models: z.array(modelSchema),
  /** In order of priority. */
  advisors: z.array(advisorSchema),
  /** A web advisor's site has the advisor's id. */
  sites: z.array(siteSchema),
  /** In order of priority. */
  search: z.array(searchSchema),
});

export type Catalogue = z.infer<typeof catalogueSchema>;

export interface CatalogueFile {
  name: string;
  text: string;
}
