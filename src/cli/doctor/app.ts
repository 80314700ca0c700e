import { z } from "zod";
import type { FeishuClient } from "../../feishu/client.ts";
import { explain } from "../../feishu/failures.ts";
import type { FeishuSettings, Settings } from "../../settings/settings.ts";
import {
  consoleOf,
  grantLink,
  grantsIn,
  SCOPES_PATH,
  scopeListing,
} from "../../surfaces/chat/commands/doctor/grants.ts";
import { CALLBACKS, EVENTS, SCOPES } from "../../surfaces/chat/commands/doctor/permissions.ts";
import { type Finding, finding } from "./finding.ts";

const ACTIVE = 2;

const botAnswer = z.object({
  bot: z.object({ open_id: z.string().min(1), app_name: z.string(), activate_status: z.number().default(ACTIVE) }),
});

/** Checks the credentials and, if they work, that the app has a bot. */
export async function checkIdentity(
  client: FeishuClient,
  feishu: FeishuSettings,
  signal: AbortSignal,
): Promise<[credentials: Finding, bot?: Finding]> {
  const answer = await client.call({ method: "GET", path: "/open-apis/bot/v3/info" }, botAnswer, signal);
  const accepted = finding("ok", "credentials", `${feishu.baseUrl} accepts ${feishu.appId}.`);
  const publish = `Add the Bot capability and publish a version at ${consoleOf(feishu)}; an administrator may have to approve it.`;
  if (answer.ok) {
    const { app_name: name, open_id: id, activate_status: status } = answer.value.bot;
    if (status === ACTIVE) return [accepted, { ...finding("ok", "bot", `${name} (${id}).`), publicText: "Enabled." }];
    return [accepted, finding("fail", "bot", `The bot is not enabled in this organisation. ${publish}`)];
  }
  const { kind, explanation } = explain(answer.error);
  const remedies: Partial<Record<typeof kind, string>> = {
    outage: ` If that lasts, check FEISHU_DOMAIN and that this machine reaches ${feishu.baseUrl}.`,
    refused: ` ${publish}`,
  };
  const text = explanation.en + (remedies[kind] ?? "");
  return answer.error.noToken ? [finding("fail", "credentials", text)] : [accepted, finding("fail", "bot", text)];
}

/** A finding for each scope, or one that says why none was checked. */
export async function checkScopes(client: FeishuClient, signal: AbortSignal): Promise<Finding[]> {
  const answer = await client.call({ method: "GET", path: SCOPES_PATH }, z.object({ data: scopeListing }), signal);
  if (!answer.ok) {
    const wanted = SCOPES.map(({ scope }) => scope).join(", ");
    const text = `Not checked. ${explain(answer.error).explanation.en} Look for these in the console: ${wanted}.`;
    return [finding("warn", "scopes", text)];
  }
  return grantsIn(answer.value.data).map(({ scope, held, isPending, without, essential }) => {
    if (held) return finding("ok", scope, held === scope ? "Granted." : `Covered by ${held}.`);
    const state = isPending ? "Asked for, not yet approved" : "Missing";
    return finding(essential ? "fail" : "warn", scope, `${state}. ${without}`);
  });
}

/** One remedy for all the scopes that `checkScopes` missed. */
export function grantScopes(scopes: Finding[], feishu: FeishuSettings): Finding[] {
  const lacking = scopes.filter(({ verdict, subject }) => verdict !== "ok" && subject !== "scopes");
  if (lacking.length === 0) return [];
  const link = grantLink(
    feishu,
    lacking.map(({ subject }) => subject),
  );
  return [finding("warn", "scopes", `Grant them, publish a new version, and have it approved: ${link}`)];
}

/** An app cannot read its own subscriptions without a further scope, and only a real event proves them. */
export function howToSubscribe(feishu: FeishuSettings): string {
  const mode =
    feishu.transport === "websocket"
      ? "the long connection (the console saves that only while the bot runs)"
      : "https://YOUR-HOST/webhook/feishu";
  return `If mentions or buttons get no answer, open Events & Callbacks at ${consoleOf(feishu)}: both must use ${mode}, with ${EVENTS.join(", ")} and the callback ${CALLBACKS.join(", ")}. Then publish a version.`;
}

export function checkOwners({ owners }: Settings): Finding {
  if (owners.length > 0)
    return { ...finding("ok", "owners", `${owners.join(", ")}.`), publicText: `${owners.length}.` };
  return finding(
    "warn",
    "owners",
    "None, so nobody gets alerts or can approve a tool. Run `xiaren setup` in a terminal, or set XIAREN_OWNERS to your open id.",
  );
}
