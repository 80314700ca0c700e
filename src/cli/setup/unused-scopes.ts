import { z } from "zod";
import type { FeishuClient } from "../../feishu/client.ts";
import { GRANTED, grantsIn, SCOPES_PATH, scopeListing } from "../../surfaces/chat/commands/doctor/grants.ts";

/** What the app may do beyond the bot's needs. Feishu can ignore the request to leave its template's scopes out. */
export async function unusedScopes(client: FeishuClient, signal: AbortSignal): Promise<string[]> {
  const listed = await client.call({ method: "GET", path: SCOPES_PATH }, z.object({ data: scopeListing }), signal);
  // The check of the needed scopes reports this failure.
  if (!listed.ok) return [];
  const used = grantsIn(listed.value.data).map(({ held }) => held);
  const unused = listed.value.data.scopes.filter(
    (one) => one.grant_status === GRANTED && !used.includes(one.scope_name),
  );
  return [...new Set(unused.map((one) => one.scope_name))];
}
