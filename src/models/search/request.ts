import { parseJson } from "../../support/json.ts";
import { readCapped } from "../../support/read-capped.ts";
import { fail, ok, type Result, rootCause } from "../../support/result.ts";
import { classify, safeDetail } from "../classify.ts";
import type { ModelContext } from "../endpoint.ts";
import type { ModelFailure } from "../model.ts";
import type { SearchAccount } from "./accounts.ts";

const REPLY_BYTES = 4 * 1024 * 1024;

function filledRequest({ entry, model }: SearchAccount, query: string): Record<string, unknown> {
  const cut = [...query].slice(0, entry.query_length).join("");
  return JSON.parse(JSON.stringify(entry.request), (_, value: unknown) =>
    typeof value === "string"
      ? value.replace(/\{(query|model)\}/g, (name) => (name === "{query}" ? cut : model.id))
      : value,
  );
}

/** People give a base URL with or without its `/v1`, or paste the whole endpoint. */
function addressOf({ baseUrl, entry: { path } }: SearchAccount): URL {
  const overlap = [path, /^\/v\d+(?=\/)/.exec(path)?.[0]].find(
    (start) => start && new URL(baseUrl).pathname.endsWith(start),
  );
  return new URL(baseUrl + path.slice(overlap?.length));
}

function send(account: SearchAccount, query: string, { fetch }: ModelContext, signal: AbortSignal): Promise<Response> {
  const { method } = account.entry;
  const [url, fields] = [addressOf(account), filledRequest(account, query)];
  const headers = new Headers({ accept: "application/json" });
  if (account.apiKey) headers.set("authorization", `Bearer ${account.apiKey}`);
  if (method === "POST") headers.set("content-type", "application/json");
  else for (const [name, value] of Object.entries(fields)) url.searchParams.set(name, String(value));
  const body = method === "POST" ? JSON.stringify(fields) : undefined;
  // A redirect would take the query to a host that the operator did not name.
  return fetch(url.href, { method, headers, body, signal, redirect: "manual" });
}

/** Asks one provider once, and returns its JSON. */
export async function requestSearch(
  account: SearchAccount,
  query: string,
  context: ModelContext,
  signal: AbortSignal,
): Promise<Result<unknown, ModelFailure>> {
  try {
    const response = await send(account, query, context, signal);
    const bytes = await readCapped(response.body ?? [], REPLY_BYTES);
    if (!bytes) return fail({ kind: "too_large", detail: `a reply of more than ${REPLY_BYTES} bytes` });
    const json = parseJson(new TextDecoder().decode(bytes));
    const body = Object(json.ok ? json.value : undefined);
    if (response.ok && !body.error) {
      return json.ok ? ok(json.value) : fail({ kind: "incomplete", detail: "the reply is not JSON" });
    }
    const error = body.error ?? body.detail?.error ?? { code: body.code, message: body.message ?? body.msg };
    return fail(classify({ status: response.ok ? undefined : response.status, error }, account, context.clock.now()));
  } catch (error) {
    return fail({ kind: "unreachable", detail: safeDetail(`connection failed: ${rootCause(error)}`, account.apiKey) });
  }
}
