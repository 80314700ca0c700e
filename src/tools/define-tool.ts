import { z } from "zod";
import type { PlatformFailure } from "../chat/platform.ts";
import type { Language } from "../support/language.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import { clip } from "../support/text.ts";
import type { Tool, ToolContext, ToolFailure } from "./tool.ts";

export type ToolResult = Result<string, ToolFailure>;

/** The most that the model is shown of one tool run. */
export const OUTPUT_CHARACTERS = 16_000;

export const failed = (message: string): Result<never, ToolFailure> => fail({ kind: "failed", message });

export const badArguments = (message: string): Result<never, ToolFailure> => fail({ kind: "bad_arguments", message });

export const needsSetup = (message: string): Result<never, ToolFailure> => fail({ kind: "setup", message });

export const platformFailed = (failure: PlatformFailure, language: Language): Result<never, ToolFailure> =>
  (failure.kind === "setup" ? needsSetup : failed)(failure.explanation[language]);

/** Ensures that a tool run never rejects, and that its output is short enough for a prompt. */
export async function guarded(run: () => Promise<ToolResult>, characters = OUTPUT_CHARACTERS): Promise<ToolResult> {
  const result = await run().catch((error: unknown) => failed(messageOf(error)));
  const capped = (text: string): string =>
    text.length > characters ? `${clip(text, characters)}\n[Cut: the rest is not shown.]` : text;
  return result.ok ? ok(capped(result.value)) : fail({ ...result.error, message: capped(result.error.message) });
}

interface Definition<Input> extends Pick<Tool, "name" | "description" | "effect" | "resumes" | "returnsOpinions"> {
  input: z.ZodType<Input>;
  /** For a tool that may show the model more than the others do. */
  outputCharacters?: number;
  run(input: Input, context: ToolContext): Promise<ToolResult>;
}

/** Some tools are defined anew for each task, and writing a JSON Schema is slow. */
const written = new WeakMap<z.ZodType, Tool["parameters"]>();

function parametersOf(input: z.ZodType): Tool["parameters"] {
  const { $schema: _, ...parameters } = z.toJSONSchema(input, { io: "input" });
  written.set(input, parameters);
  return parameters;
}

export function defineTool<Input>(definition: Definition<Input>): Tool {
  const { name, description, effect, resumes, returnsOpinions, input, run, outputCharacters } = definition;
  return {
    name,
    description,
    effect,
    resumes,
    returnsOpinions,
    parameters: written.get(input) ?? parametersOf(input),
    run: (given, context) =>
      guarded(async () => {
        const parsed = input.safeParse(withoutNulls(given));
        return parsed.success ? run(parsed.data, context) : badArguments(z.prettifyError(parsed.error));
      }, outputCharacters),
  };
}

/** Models write `null` for an optional argument that they mean to leave out. */
function withoutNulls(given: unknown): unknown {
  if (typeof given !== "object" || given === null || Array.isArray(given)) return given;
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
}

export const offsetArgument = z
  .number()
  .min(0)
  .default(0)
  .describe("Where to go on reading a long text, as the previous result gave it");

const PAGE_CHARACTERS = OUTPUT_CHARACTERS - 1000;

/** One part of a long text, and how to get the next. */
export function pageOf(text: string, offset: number): ToolResult {
  if (offset > 0 && offset >= text.length) return badArguments(`The text has only ${text.length} characters.`);
  const page = text.slice(offset, offset + PAGE_CHARACTERS).replace(/(?<=.)[\ud800-\udbff]$/s, "");
  const end = offset + page.length;
  return ok(end < text.length ? `${page}\n[${text.length} characters in all; call again with offset ${end}.]` : page);
}
