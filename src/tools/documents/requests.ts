import { z } from "zod";
import type { Platform } from "../../chat/platform.ts";
import type { Language } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { failed, needsSetup, platformFailed } from "../define-tool.ts";
import type { ToolContext, ToolFailure } from "../tool.ts";
import { DOCUMENT_SCOPES } from "./scopes.ts";
import { DOCUMENT_WORDING } from "./wording.ts";

interface Call<Data> {
  path: string;
  query?: Record<string, string>;
  /** Makes it a POST. */
  body?: object;
  needs: keyof typeof DOCUMENT_SCOPES;
  data: z.ZodType<Data>;
}

export type Get = <Data>(call: Call<Data>) => Promise<Result<Data, ToolFailure>>;

/** Who wants to read, and where. */
export type Asking = Pick<ToolContext, "asker" | "chat" | "language" | "signal">;

export const MISSING_SCOPE = 99991672;
export const TOO_LARGE = "The platform's answer would be larger than its limit of 10 MB.";
const UNEXPECTED = "The platform's reply had an unexpected shape.";

export function lacksScope(needs: Call<unknown>["needs"], language: Language): Result<never, ToolFailure> {
  const { scope } = DOCUMENT_SCOPES[needs];
  return fail({ kind: "setup", message: DOCUMENT_WORDING[language].missingScope(scope), scope });
}

export function getterFor(platform: Platform, { language, signal }: Asking): Get {
  const say = DOCUMENT_WORDING[language];
  return async ({ path, query = {}, body, needs, data }) => {
    const reply = await (body ? platform.search(path, query, body, signal) : platform.get(path, query, signal));
    if (reply.ok) {
      const parsed = data.safeParse(reply.value);
      return parsed.success ? ok(parsed.data) : failed(UNEXPECTED);
    }
    const { code = 0 } = reply.error;
    if (code === MISSING_SCOPE) return lacksScope(needs, language);
    if ([41050, 40004, 40014].includes(code)) return needsSetup(say.notInDirectory);
    if (needs === "spaceMembers" && code === 131006) return needsSetup(`${say.notInSpace} ${say.notProven}`);
    if (needs === "chatMembers" && reply.error.kind === "refused")
      return needsSetup(`${say.notInChat} ${say.notProven}`);
    if ([131006, 1063002, 1063004, 1770032, 1310213, 91403, 1254302].includes(code)) {
      return needsSetup(needs === "collaborators" ? say.collaboratorsHidden(say.notShared) : say.notShared);
    }
    if ([131005, 1063001, 1063005, 1770002, 1770003, 1310214, 1310249, 91402, 1254003, 1254040].includes(code))
      return failed(say.notFound);
    if (code === 90221) return failed(TOO_LARGE);
    return platformFailed(reply.error, language);
  };
}

/** Each page is a metered call. Someone beyond the last page read is merely not confirmed. */
const PAGES = 20;

const page = z.looseObject({ has_more: z.boolean().nullish(), page_token: z.string().nullish() });

/** The items in `field` of every page of a list. */
export async function listAll<Item>(
  get: Get,
  { field, item, ...call }: Omit<Call<unknown>, "data"> & { field: string; item: z.ZodType<Item> },
): Promise<Result<Item[], ToolFailure>> {
  const all: Item[] = [];
  let query = call.query;
  for (let count = 0; count < PAGES; count++) {
    const reply = await get({ ...call, query, data: page });
    if (!reply.ok) return reply;
    const { has_more, page_token } = reply.value;
    const items = z.array(item).safeParse(reply.value[field] ?? []);
    if (!items.success) return failed(UNEXPECTED);
    all.push(...items.data);
    if (!has_more || !page_token) break;
    query = { ...query, page_token };
  }
  return ok(all);
}
