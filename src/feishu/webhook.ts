import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Receive } from "../chat/events.ts";
import type { FeishuSettings } from "../settings/settings.ts";
import { compiled } from "../support/compiled.ts";
import { parseJson } from "../support/json.ts";
import { LIMITS } from "../support/limits.ts";
import type { Logger } from "../support/log.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import { readBody } from "./body.ts";
import { answerOf, parseEvent } from "./events.ts";
import { type Primitives, sameSecret, webPrimitives } from "./primitives.ts";

interface Refusal {
  status: 400 | 401 | 403 | 413 | 503;
  code: string;
  message: string;
}

const CLOSED: Refusal = {
  status: 403,
  code: "webhook_closed",
  message: "The webhook is closed. Set FEISHU_ENCRYPT_KEY or FEISHU_VERIFICATION_TOKEN to open it.",
};
const TOO_LARGE: Refusal = { status: 413, code: "too_large", message: "The body is over the limit of 1 MiB." };
// Every failed check gets the same answer. If they differed, an attacker could use unsigned challenges as a padding
// oracle to decrypt captured events.
const FORGED: Refusal = {
  status: 401,
  code: "unauthorized",
  message:
    "The request is not from this Feishu app. Check that FEISHU_ENCRYPT_KEY, FEISHU_VERIFICATION_TOKEN and FEISHU_APP_ID match the developer console.",
};
const NOT_STORED: Refusal = {
  status: 503,
  code: "not_stored",
  message: "The event could not be stored; send it again.",
};
const malformed = (message: string): Refusal => ({ status: 400, code: "malformed", message });

const credentials = z.object({
  encrypt: z.string().optional(),
  type: z.string().optional(),
  challenge: z.string().optional(),
  token: z.string().optional(),
  header: z.object({ token: z.string().optional(), app_id: z.string().optional() }).optional(),
});

const credentialsParser = compiled(credentials);

interface Payload {
  fields: z.infer<typeof credentials>;
  envelope: unknown;
}

const decoder = new TextDecoder();

function parsePayload(text: string): Result<Payload, Refusal> {
  const json = parseJson(text);
  if (!json.ok) return fail(malformed(json.error));
  const parsed = credentialsParser.safeParse(json.value);
  return parsed.success
    ? ok({ fields: parsed.data, envelope: json.value })
    : fail(malformed("This is not a Feishu event."));
}

async function bodyOf(context: Context, declaredLength?: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const limit = LIMITS.webhookBodyBytes;
  // The server enforces a declared length, so a small body can be read at once, which spares Node a web stream.
  if (!(Number(declaredLength) <= limit)) return readBody(context.req.raw, limit);
  return new Uint8Array(await context.req.arrayBuffer());
}

interface WebhookOptions {
  feishu: FeishuSettings;
  receive: Receive;
  log: Logger;
  primitives?: Primitives;
}

/** Events and card callbacks, at the path where this is mounted. The answer waits for `receive` to commit. */
export function createWebhook({ feishu, receive, log, primitives = webPrimitives }: WebhookOptions): Hono {
  const { appId, encryptKey, verificationToken } = feishu;
  const decrypt = encryptKey ? primitives.decrypter(encryptKey) : undefined;

  async function unseal(sealed: string): Promise<Payload | undefined> {
    try {
      const payload = decrypt && parsePayload(await decrypt(sealed));
      return payload?.ok ? payload.value : undefined;
    } catch {
      return undefined;
    }
  }

  async function verify(context: Context, body: Uint8Array<ArrayBuffer>): Promise<Result<Payload, Refusal>> {
    const header = (name: string): string => primitives.header(context, name) ?? "";
    const signature = encryptKey ? header("x-lark-signature") : "";
    if (signature) {
      const expected = await primitives.sha256(
        header("x-lark-request-timestamp") + header("x-lark-request-nonce") + encryptKey,
        body,
      );
      if (!sameSecret(signature, expected)) return fail(FORGED);
    }
    const outer = parsePayload(decoder.decode(body));
    if (!outer.ok) return outer;
    const { encrypt } = outer.value.fields;
    const payload = encrypt === undefined ? outer.value : await unseal(encrypt);
    if (!payload) return fail(FORGED);
    const { type, token, header: sender } = payload.fields;
    // Feishu signs everything but the challenge, which proves itself by its token or by being encrypted.
    const isProvenChallenge = type === "url_verification" && (verificationToken || encrypt);
    if (encryptKey && !signature && !isProvenChallenge) return fail(FORGED);
    if (verificationToken && !sameSecret(sender?.token ?? token, verificationToken)) return fail(FORGED);
    if (sender && !sameSecret(sender.app_id, appId)) return fail(FORGED);
    return ok(payload);
  }

  async function answer(context: Context): Promise<Result<object, Refusal>> {
    if (!encryptKey && !verificationToken) return fail(CLOSED);
    const body = await bodyOf(context, primitives.header(context, "content-length")).catch(() => null);
    if (body === null) return fail(malformed("The body ended early."));
    if (!body) return fail(TOO_LARGE);
    const payload = await verify(context, body);
    if (!payload.ok) return payload;
    const { type, challenge } = payload.value.fields;
    if (type === "url_verification")
      return challenge ? ok({ challenge }) : fail(malformed("The challenge is missing."));
    const event = parseEvent(payload.value.envelope);
    if (!event.ok) return fail(malformed(event.error));
    try {
      return ok(answerOf(event.value && (await receive(event.value))));
    } catch (error) {
      log.error({ error: messageOf(error) }, "an event could not be stored");
      return fail(NOT_STORED);
    }
  }

  return new Hono().post("/", async (context) => {
    const result = await answer(context);
    if (result.ok) return primitives.acknowledge(context, result.value);
    const { status, ...error } = result.error;
    log.warn({ status, reason: error.message }, "refused a webhook request");
    return context.json({ error }, status);
  });
}
