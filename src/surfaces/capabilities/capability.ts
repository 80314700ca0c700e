import type { z } from "zod";
import type { Catalogue } from "../../catalogue/schema.ts";
import type { Addressee, Availability } from "../../reasoning/availability.ts";
import type { PolicyFor } from "../../settings/policy.ts";
import type { Archive } from "../../store/archive.ts";
import type { Language } from "../../support/language.ts";
import { fail, type Result } from "../../support/result.ts";
import type { Mode } from "../../vocabulary/reasoning.ts";
import type { SourceFile } from "../check/sources.ts";
import { parseInput } from "./input.ts";

export interface ReasoningContext {
  archive: Archive;
  availability(language: Addressee, mode: Mode): Promise<Availability[]>;
  policyFor: PolicyFor;
  catalogue: Catalogue;
  /** Models in use whose calls the budget cannot count. */
  unpricedModels?: string[];
  /** For `check`. Absent, or resolving to undefined, where there are no sources. */
  sources?(): Promise<SourceFile[] | undefined>;
}

export interface Problem {
  code: "malformed" | "not_found" | "too_large" | "refused";
  /** Says what to change. */
  message: string;
}

interface Description {
  name: string;
  description: string;
  /** Below `/api/v1/reasoning`. */
  path: string;
  writes?: true;
  /** The field that the command line also takes without its flag. */
  positional?: string;
  output: z.ZodObject;
}

/** `Context` is only what this capability needs, so a chat command can pass in that chat's records and no others. */
export interface Capability<Output extends object = object, Context = ReasoningContext> extends Description {
  input: z.ZodObject;
  run(context: Context, input: unknown, language?: Language): Promise<Result<Output, Problem>>;
}

export function defineCapability<Input extends z.ZodObject, Output extends object, Context>(
  definition: Description & {
    input: Input;
    /** The schema shown to clients in place of `input`, when `input` leaves a field for the handler to validate. */
    published?: z.ZodObject;
    handle(context: Context, input: z.output<Input>, addressee: Addressee): Promise<Result<Output, Problem>>;
  },
): Capability<Output, Context> {
  const { input, published, handle, ...description } = definition;
  return {
    ...description,
    input: published ?? input,
    async run(context, given, language) {
      const parsed = parseInput(input, given);
      return parsed.ok
        ? handle(context, parsed.value, language ?? "program")
        : fail({ code: "malformed", message: parsed.error });
    },
  };
}
