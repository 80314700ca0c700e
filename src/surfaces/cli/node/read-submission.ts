import { createReadStream } from "node:fs";
import { LIMITS } from "../../../support/limits.ts";
import { fail, ok, type Result } from "../../../support/result.ts";
import type { Problem } from "../../capabilities/capability.ts";
import { parseJsonBody } from "../../capabilities/json-body.ts";

const HOW = "Give the record as JSON, as the path of a JSON file, or on standard input.";

/** Stops reading once the size limit is passed. */
async function readCapped(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > LIMITS.apiBodyBytes) break;
  }
  return Buffer.concat(chunks);
}

async function readJson(source: string): Promise<Result<unknown, Problem>> {
  if (/^\s*[{[]/.test(source)) return parseJsonBody(Buffer.from(source));
  if (source === "-" && process.stdin.isTTY) return fail({ code: "malformed", message: HOW });
  try {
    return parseJsonBody(await readCapped(source === "-" ? process.stdin : createReadStream(source)));
  } catch (error) {
    // The error's own message is not shown: it repeats the argument, which may be a whole record and not a path.
    const { code } = error as NodeJS.ErrnoException;
    return fail({ code: "malformed", message: `The argument is neither JSON nor a readable file (${code}). ${HOW}` });
  }
}

/** Takes a bare record, or the `{task, record}` that the HTTP API takes. `--task` wins over the latter's. */
export async function readSubmission(flags: { task?: string; record?: string }): Promise<Result<unknown, Problem>> {
  const { record: source = "-", ...named } = flags;
  const read = await readJson(source);
  if (!read.ok) return read;
  const { value } = read;
  const isWrapped = typeof value === "object" && value !== null && "record" in value && !("kind" in value);
  return ok({ ...(isWrapped ? value : { record: value }), ...named });
}
